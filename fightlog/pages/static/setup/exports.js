// The downloads.
import { h } from "../common/dom.js";
import { footer, openDialog } from "../forms/dialog.js";

const FOR_ANYONE = {
  recap: "Recap of the last fight",
  html: "Report with the replay",
  markdown: "Account for a wiki",
  csv: "Spreadsheet",
};
const FOR_THE_GM = { script: "Script", jsonl: "Lossless copy" };

export function openExports() {
  const link = (address, text) => h("a", { href: `/export/${address}`, download: true }, text);
  const row = ([format, title]) =>
    h(
      "tr",
      h("td", title),
      h("td", link(format, format)),
      h("td", format in FOR_ANYONE && link(`${format}?players`, `${format} for the players`)),
    );
  openDialog("Export", (dialog) => [
    h("table", h("tbody", Object.entries({ ...FOR_ANYONE, ...FOR_THE_GM }).map(row))),
    footer(dialog),
  ]);
}
