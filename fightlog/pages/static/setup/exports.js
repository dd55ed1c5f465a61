// The downloads.
import { h } from "../common/dom.js";
import { call } from "../common/server.js";
import { slowly, workView } from "../common/slow.js";
import { footer, openDialog } from "../forms/dialog.js";

const FOR_ANYONE = {
  recap: "Recap",
  html: "Report with the replay",
  markdown: "Account for a wiki",
  csv: "Spreadsheet",
};
const FOR_THE_GM = { script: "Script", jsonl: "Lossless copy" };
const REVIEWED = ["recap", "html"];
const KEPT_MS = 60_000; // for the browser to save it in

function save({ name, media_type: type, text }) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

const USUAL = "";
const TONIGHT = "tonight";

export function openExports() {
  let withReview = false;
  let part = USUAL;
  let fights = [];
  let making = null;

  function stop() {
    making?.request.abort();
    making = dialog.error = null;
  }

  // A plain download could show neither progress nor why it failed.
  async function make(url, doing) {
    stop();
    const mine = (making = { request: new AbortController(), done: 0, doing });
    dialog.redraw();
    const { answer, refusal, error } = await slowly(url, undefined, mine.request.signal, (done) => {
      mine.done = done;
      dialog.redraw();
    });
    if (making !== mine) return;
    [making, dialog.error] = [null, refusal ?? error];
    if (answer) save(answer);
    dialog.redraw();
  }

  function link(format, query, text) {
    const isReviewed = withReview && REVIEWED.includes(format);
    const chosen = format in FOR_ANYONE && part && (part === TONIGHT ? TONIGHT : `fight=${part}`);
    const asked = [query, chosen, isReviewed && "review"].filter(Boolean).join("&");
    const address = `export/${format}${asked && `?${asked}`}`;
    const onclick = (event) => {
      event.preventDefault();
      make(`/api/progress/${address}`, isReviewed ? "Reviewing…" : "Exporting…");
    };
    return h("a", { href: `/${address}`, download: true, onclick }, text);
  }

  function choice() {
    const parts = [
      [USUAL, "The last fight for the recap, and everything for the rest"],
      [TONIGHT, "Tonight: since the last break of six hours"],
      ["all", "Every fight"],
      ...fights.map((title, place) => [String(place + 1), title]).toReversed(),
    ];
    const onchange = ({ target }) => {
      part = target.value;
      dialog.redraw();
    };
    const options = parts.map(([value, title]) => h("option", { key: value, value }, title));
    return h("label", "What to export", h("select", { name: "part", value: part, onchange }, options));
  }

  const row = ([format, title]) =>
    h(
      "tr",
      h("td", title),
      h("td", link(format, "", format)),
      h("td", format in FOR_ANYONE && link(format, "players", `${format} for the players`)),
    );
  const onchange = ({ target }) => {
    withReview = target.checked;
    dialog.redraw();
  };
  const onStop = () => {
    stop();
    dialog.redraw();
  };
  const dialog = openDialog("Export", (self) => [
    choice(),
    h("table", h("tbody", Object.entries({ ...FOR_ANYONE, ...FOR_THE_GM }).map(row))),
    h(
      "label.inline",
      h("input", { type: "checkbox", onchange }),
      "Put the review in the recap and the report: the chance to win, round by round",
    ),
    footer(self, "", making && workView("review", making, onStop)),
  ]);
  dialog.closed.then(stop);
  call("/api/fight-names").then((names) => {
    fights = names.error ? [] : names;
    dialog.redraw();
  });
}
