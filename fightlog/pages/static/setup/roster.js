// Adding from a roster, to the board or to a prepared encounter, after a preview of its figures.
import { tick } from "../common/controls.js";
import { figure, h } from "../common/dom.js";
import { base64, call, newestOnly } from "../common/server.js";
import { footer, openSender } from "../forms/dialog.js";
import { post } from "../forms/sending.js";

const ENCODINGS = {
  "": "Automatic",
  "mac-roman": "Western, from an old Mac",
  cp850: "Western, from DOS",
  "windows-1250": "Central European, from Windows",
  "iso-8859-2": "Central European, ISO",
  "windows-1251": "Cyrillic, from Windows",
  "windows-1253": "Greek, from Windows",
  "windows-1254": "Turkish, from Windows",
  "windows-1257": "Baltic, from Windows",
  gb18030: "Chinese, simplified",
  big5: "Chinese, traditional",
  cp932: "Japanese",
  cp949: "Korean",
};

export function openRoster(encounter = "") {
  const newest = newestOnly();
  const given = { side: "", hidden: false, talents: true, fresh: false, encounter };
  let [upload, read, counts, pasted] = [{ source: "" }, null, {}, 0];

  async function preview(wanted, { keepCounts = false } = {}) {
    [upload, read] = [wanted, keepCounts ? read : null];
    dialog.redraw();
    const answer = await newest(call("/api/roster/preview", { ...upload, talents: given.talents, fresh: given.fresh }));
    if (!answer) return;
    [read, dialog.error] = [answer.error ? null : answer, answer.error];
    counts = Object.fromEntries(
      (read?.combatants ?? []).map(({ key, count }) => [key, (keepCounts && counts[key]) || String(count)]),
    );
    dialog.redraw();
  }

  const again = () => upload.source && preview(upload, { keepCounts: true });

  // The choice is forgotten, so that the same file can be chosen again once it is mended.
  async function onFiles({ target }) {
    const [first, ...more] = await Promise.all(
      [...target.files].map(async (file) => ({ source: file.name, data: await base64(file) })),
    );
    target.value = "";
    if (first) preview({ ...first, more, encoding: "" });
  }

  async function onPaste({ target }) {
    const mine = ++pasted;
    const data = await base64(new Blob([target.value]));
    if (mine === pasted) preview({ source: "The pasted text", data });
  }

  function work() {
    const numbers = Object.fromEntries(Object.entries(read ? counts : {}).map(([name, count]) => [name, Number(count) || 0]));
    return post("/api/roster", { ...upload, ...given, counts: numbers });
  }

  function savedEncounter(name) {
    async function onclick() {
      const { error, done } = await post("/api/library/encounter", { name });
      dialog.error = error;
      if (done) dialog.close();
      else dialog.redraw();
    }
    return h("button.once", { key: name, onclick }, name);
  }

  const candidate = ({ key, name, encounter: own, side, hp, ob, db, gear, notes }) =>
    h(
      "li",
      { key },
      h("input", {
        type: "number",
        min: 0,
        max: 500,
        "aria-label": `How many of ${key}`,
        value: counts[key],
        oninput: ({ target }) => (counts[key] = target.value),
      }),
      h(
        "div",
        h("b", name),
        " ",
        h("span.soft", side || "no side", own && `, for ${own}`),
        h("p.soft", gear.join(", ")),
        notes.map((note) => h("p.note", note)),
      ),
      h("p.candidate-figures", h("span", hp), h("span", `OB ${figure(ob)}`), h("span", `DB ${figure(db)}`)),
    );
  const text = (key, label, props) =>
    h(
      "label",
      h("span", label),
      h("input", { ...props, maxlength: 40, value: given[key], oninput: ({ target }) => (given[key] = target.value) }),
    );
  const box = (key, label, then) => {
    const onchange = ({ target }) => {
      given[key] = target.checked;
      then?.();
    };
    return tick(label, given[key], onchange);
  };
  const list = (id, options) =>
    h(
      "datalist",
      { id },
      options.map((value) => h("option", { value })),
    );

  const encodings = () =>
    h(
      "label",
      h("span", "Encoding"),
      h(
        "select",
        { value: upload.encoding, onchange: ({ target }) => preview({ ...upload, encoding: target.value }) },
        Object.entries(ENCODINGS).map(([value, label]) => h("option", { value }, label)),
      ),
    );
  // Those of another fight keep their own encounters.
  const areEncounters = () => Boolean(read?.combatants.every((each) => each.encounter));

  const view = (self) => [
    h(
      "div.line",
      h("button", { "data-first": true, onclick: () => preview({ source: "party" }) }, "Our party"),
      h("button", { onclick: () => preview({ source: "bestiary" }) }, "Our bestiary"),
      h("button", { onclick: () => preview({ source: "library" }) }, "Your library"),
      h(
        "label.button.file",
        "Choose a file…",
        h("input", { type: "file", multiple: true, "aria-label": "A roster file", onchange: onFiles }),
      ),
    ),
    h("textarea", {
      rows: 2,
      "aria-label": "Paste a roster",
      placeholder: "Or paste stat blocks, spreadsheet rows, TOML or JSON",
      oninput: onPaste,
    }),
    h(
      "div.fields",
      text("side", "Side", { list: "roster-sides", placeholder: "As given" }),
      !areEncounters() && text("encounter", "For a prepared encounter", { list: "roster-encounters", placeholder: "None" }),
      "encoding" in upload && !areEncounters() && encodings(),
      list("roster-sides", ["heroes", "allies", "foes"]),
      list("roster-encounters", read?.encounters ?? []),
    ),
    h(
      "div.line",
      box("talents", "Apply talents and traits", again),
      read?.is_hurt && box("fresh", "Fresh, without wounds or damage", again),
      box("hidden", "Hidden from the players"),
    ),
    read?.saved.length > 0 && h("div.line.small", h("span.soft", "Prepare a saved encounter:"), read.saved.map(savedEncounter)),
    read && [read.notes.map((note) => h("p.soft", note)), h("ul.candidates", read.combatants.map(candidate))],
    footer(self, areEncounters() ? "Prepare them" : "Add them"),
  ];
  const dialog = openSender(encounter ? "Prepare an encounter" : "Add from a roster", view, work, "wide");
}
