// Loading one of the GM's own attack or critical tables, after a preview of how it was understood.
import { h } from "../common/dom.js";
import { call, newestOnly } from "../common/server.js";
import { footer, openSender } from "../forms/dialog.js";
import { post } from "../forms/sending.js";
import { onFile } from "./roster.js";

export function openTables(weapons) {
  const newest = newestOnly();
  const given = { kind: "weapon", name: "", sheet: "" };
  let [upload, read] = [null, null];
  const request = () => ({ ...upload, [given.kind]: given.name.trim(), sheet: given.sheet.trim() });

  async function preview() {
    [read, dialog.error] = [null, ""];
    dialog.redraw();
    const answer = await newest(upload && given.name.trim() ? call("/table", request()) : null);
    if (!answer) return;
    [read, dialog.error] = [answer.error ? null : answer, answer.error];
    dialog.redraw();
  }

  const work = () => (upload ? post("/table", request()) : { error: "Choose a file first." });

  const sets =
    (key) =>
    ({ target }) => {
      given[key] = target.value;
      preview();
    };
  const excerpt = ([headings, ...rows]) =>
    h(
      "div.scrolls",
      { tabindex: 0, role: "group", "aria-label": "Some of its rows" },
      h(
        "table",
        h(
          "thead",
          h(
            "tr",
            headings.map((cell) => h("th", cell)),
          ),
        ),
        h(
          "tbody",
          rows.map((row) =>
            h(
              "tr",
              row.map((cell) => h("td", cell)),
            ),
          ),
        ),
      ),
    );
  const view = (self) => {
    const isAttack = given.kind === "weapon";
    const onchange = onFile((file) => (upload = file) && preview());
    return [
      h(
        "div.fields",
        h(
          "label",
          h("span", "Kind"),
          h(
            "select",
            { onchange: sets("kind") },
            h("option", { value: "weapon" }, "An attack table"),
            h("option", { value: "critical" }, "A critical table"),
          ),
        ),
        h(
          "label",
          h("span", isAttack ? "For the weapon" : "Its name"),
          h("input", { list: "table-names", required: true, oninput: sets("name") }),
        ),
        h("label", h("span", "Sheet of a workbook"), h("input", { placeholder: "Optional", oninput: sets("sheet") })),
        h(
          "datalist",
          { id: "table-names" },
          (isAttack ? weapons : ["slash", "puncture", "crush"]).map((value) => h("option", { value })),
        ),
      ),
      h(
        "div.line",
        h("label.button.file", "Choose a file…", h("input", { type: "file", "aria-label": "A table's file", onchange })),
        upload?.source,
      ),
      read && [
        h("p", `Not loaded yet. It would be: ${read.text}`),
        read.notes.map((note) => h("p.note", note)),
        excerpt(read.excerpt),
      ],
      footer(self, "Load it"),
    ];
  };
  const dialog = openSender("Load a table", view, work, "wide");
  return dialog.closed;
}
