// Loading the GM's own attack and critical tables, after a preview of how they were understood.
import { h, prose } from "../common/dom.js";
import { call, newestOnly } from "../common/server.js";
import { footer, openSender } from "../forms/dialog.js";
import { post } from "../forms/sending.js";
import { onFile } from "./roster.js";

export function openTables(weapons) {
  const newest = newestOnly();
  const given = { kind: "weapon", name: "", sheet: "", encoding: "" };
  let [upload, read] = [null, null];
  const isNamed = () => given.kind !== "all";
  const request = () => ({
    ...upload,
    ...(isNamed() && { [given.kind]: given.name.trim() }),
    sheet: given.sheet.trim(),
    encoding: given.encoding.trim(),
  });

  async function preview() {
    [read, dialog.error] = [null, ""];
    dialog.redraw();
    const answer = await newest(upload && (given.name.trim() || !isNamed()) ? call("/api/table", request()) : null);
    if (!answer) return;
    [read, dialog.error] = [answer.error ? null : answer, answer.error];
    dialog.redraw();
  }

  const work = () => (upload ? post("/api/table", request()) : { error: "Choose a file first." });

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
  const optional = (key, label, placeholder) =>
    h("label", { key }, h("span", label), h("input", { placeholder, oninput: sets(key) }));
  const note = (text) => h("p.note", prose(text));
  const understood = (table) => [
    h("p", `Not loaded yet. It would be: ${table.text}`),
    h("p", h("b", table.summary)),
    table.notes.map(note),
    excerpt(table.excerpt),
  ];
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
            h("option", { value: "all" }, "All in the file, named for their sheets"),
          ),
        ),
        isNamed() &&
          h(
            "label",
            h("span", isAttack ? "For the weapon" : "Its name"),
            h("input", { list: "table-names", required: true, value: given.name, oninput: sets("name") }),
          ),
        optional("sheet", "Sheet of a workbook", "Optional"),
        optional("encoding", "Encoding", "Optional, as mac-roman"),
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
      read && [read.ignored.map(note), read.tables.map(understood)],
      footer(self, "Load it"),
    ];
  };
  const dialog = openSender("Load a table", view, work, "wide");
  return dialog.closed;
}
