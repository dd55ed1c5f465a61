// The GM's own attack and critical tables: loading some after a preview, looking at one, and removing it.
import { counted, h, prose } from "../common/dom.js";
import { base64, call, newestOnly } from "../common/server.js";
import { afterLoading, footer, openSender } from "../forms/dialog.js";
import { page, post, send } from "../forms/sending.js";

const READABLE = /\.(csv|tsv|txt|md|json|xlsx|xlsm|ods)$/i;
const [MOST_FILES, MOST_MEGABYTES] = [200, 20];
const titleOf = ({ kind, name }) => (kind === "attack" ? `The ${name}'s attacks` : `The ${name} criticals`);
const note = (text) => h("p.note", prose(text));

function cellsView([headings, ...rows], label) {
  const row = (tag, cells) =>
    h(
      "tr",
      cells.map((cell) => h(tag, cell)),
    );
  return h(
    "div.scrolls",
    { tabindex: 0, role: "group", "aria-label": label },
    h(
      "table.table-cells",
      { class: headings[0] === "Severity" && "of-criticals" },
      h("thead", row("th", headings)),
      h(
        "tbody",
        rows.map((cells) => row("td", cells)),
      ),
    ),
  );
}

function openTable(own) {
  const remove = () => send({ verb: "untable", values: own });
  const open = ({ summary, rows }) => {
    const aside = h("p.soft.grow", "If you remove it, what was rolled on it stands, and Undo brings it back.");
    const view = (dialog) => [
      h("p", { tabindex: -1, "data-first": true }, summary),
      cellsView(rows, "Its rows"),
      footer(dialog, "", aside, h("button.danger", { type: "submit" }, "Remove this table")),
    ];
    return openSender(titleOf(own), view, remove, "wide tall table-in-full").closed;
  };
  return afterLoading(
    () => call(`/api/table?${new URLSearchParams(own)}`),
    (error) => page.say({ error }),
    open,
  );
}

// Of a folder, only the files that may hold a table are sent, and none from the folders within it.
async function uploadOf(chosen) {
  const visible = chosen.filter((file) => !/(^|\/)(\.|~\$)/.test(file.webkitRelativePath.replace(/^[^/]*/, "")));
  const isWanted = ({ name, webkitRelativePath: path }) => !path || (READABLE.test(name) && path.split("/").length === 2);
  const files = visible.filter(isWanted).sort((one, other) => one.name.localeCompare(other.name));
  const others = new Set(visible.filter((file) => !isWanted(file)).map((file) => file.webkitRelativePath.split("/")[1]));
  if (!files.length) return { error: "That folder has no spreadsheet, text or JSON file." };
  if (files.length > MOST_FILES || files.reduce((sum, file) => sum + file.size, 0) > MOST_MEGABYTES * 1e6)
    return { error: `That is past the limit of ${MOST_FILES} files or ${MOST_MEGABYTES} MB. Load them in parts.` };
  return { source: files.map((file) => file.name), data: await Promise.all(files.map(base64)), others: [...others] };
}

function understood(table, place, all) {
  const notes = table.notes.length > 0 && h("span.note", ` ${counted(table.notes.length, "note")}`);
  return h(
    "details.table-read",
    { key: place, open: all.length === 1 },
    h("summary", h("b", table.source), ` is taken for the ${table.taken_for}.`, notes),
    h("div.stack", h("p", table.summary), table.notes.map(note), cellsView(table.excerpt, `Some rows of ${table.source}`)),
  );
}

function openTables(weapons) {
  const newest = newestOnly();
  const given = { kind: "all", name: "", sheet: "", encoding: "" };
  let [upload, read] = [null, null];
  const isNamed = () => given.kind !== "all";
  const request = () => ({
    source: upload.source,
    data: upload.data,
    ...(isNamed() && { [given.kind]: given.name.trim() }),
    sheet: given.sheet.trim(),
    encoding: given.encoding.trim(),
  });

  async function preview() {
    [read, dialog.error] = [null, upload?.error ?? ""];
    dialog.redraw();
    const answer = await newest(upload?.data && (given.name.trim() || !isNamed()) ? call("/api/table", request()) : null);
    if (!answer) return;
    [read, dialog.error] = [answer.error ? null : answer, answer.error];
    dialog.redraw();
  }

  // The choice is forgotten, so that the same file can be chosen again once it is mended.
  async function onchange({ target }) {
    if (!target.files.length) return;
    upload = await uploadOf([...target.files]);
    target.value = "";
    preview();
  }

  const work = () => (upload?.data ? post("/api/table", request()) : { error: "Choose a file or a folder first." });
  const sets =
    (key) =>
    ({ target }) => {
      given[key] = target.value;
      preview();
    };
  const optional = (key, label, placeholder) =>
    h("label", { key }, h("span", label), h("input", { placeholder, oninput: sets(key) }));
  const chooser = (text, props) => h("label.button.file", text, h("input", { type: "file", onchange, ...props }));
  const view = (self) => {
    const isAttack = given.kind === "weapon";
    const count = read?.tables.length;
    return [
      h(
        "div.line",
        chooser("Choose files…", { "aria-label": "A table's file", multiple: true, "data-first": true }),
        chooser("Choose a folder…", { "aria-label": "A folder of tables", webkitdirectory: true }),
        upload?.source && (upload.source.length > 1 ? counted(upload.source.length, "file") : upload.source[0]),
      ),
      h(
        "div.fields",
        h(
          "label",
          h("span", "Kind"),
          h(
            "select",
            { onchange: sets("kind") },
            h("option", { value: "all" }, "By file name"),
            h("option", { value: "weapon" }, "An attack table"),
            h("option", { value: "critical" }, "A critical table"),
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
      read && [
        h("div.stack", read.tables.map(understood)),
        read.ignored.map(note),
        upload.others.length > 0 && note(`Not opened: ${upload.others.slice(0, 50).join(", ")}.`),
      ],
      footer(self, count > 1 ? `Load ${count} tables` : "Load it", read && h("p.soft", "Nothing is loaded yet.")),
    ];
  };
  const dialog = openSender("Load tables", view, work, "wide");
  return dialog.closed;
}

// `thenReload` wraps whatever may change the equipment.
export function tablesSection({ tables, weapons }, thenReload) {
  const item = (own) =>
    h("li", { key: titleOf(own) }, h("button.link", { onclick: thenReload(() => openTable(own)) }, titleOf(own)));
  return h(
    "section.stack",
    h(
      "div.line",
      h("h3.grow", "Your own tables"),
      h("button", { onclick: thenReload(() => openTables(weapons.map((each) => each.name))) }, "Load a table…"),
    ),
    tables.length
      ? h("ul.items", tables.map(item))
      : h("p.soft", "None is loaded, so the built-in rules and critical tables are used."),
  );
}
