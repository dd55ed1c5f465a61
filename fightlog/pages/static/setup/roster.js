// Adding from a roster, to the board or to a prepared encounter, after a preview of its figures.
import { figure, h } from "../common/dom.js";
import { base64, call, newestOnly } from "../common/server.js";
import { footer, openSender } from "../forms/dialog.js";
import { post } from "../forms/sending.js";

// Reads the file that was chosen, and forgets it, so that the same one can be chosen again once it is mended.
export const onFile =
  (use) =>
  async ({ target }) => {
    const [file] = target.files;
    const data = file && (await base64(file));
    target.value = "";
    if (file) use({ source: file.name, data });
  };

export function openRoster(encounter = "") {
  const newest = newestOnly();
  const given = { side: "", hidden: false, talents: true, encounter };
  let [upload, read, counts, pasted] = [{ source: "" }, null, {}, 0];

  async function preview(wanted, { keepCounts = false } = {}) {
    [upload, read] = [wanted, keepCounts ? read : null];
    dialog.redraw();
    const answer = await newest(call("/api/roster/preview", { ...upload, talents: given.talents }));
    if (!answer) return;
    [read, dialog.error] = [answer.error ? null : answer, answer.error];
    counts = Object.fromEntries(
      (read?.combatants ?? []).map(({ name, count }) => [name, keepCounts ? counts[name] : String(count)]),
    );
    dialog.redraw();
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

  const candidate = ({ name, side, hp, ob, db, gear, notes }) =>
    h(
      "li",
      { key: name },
      h("input", {
        type: "number",
        min: 0,
        max: 500,
        "aria-label": `How many of ${name}`,
        value: counts[name],
        oninput: ({ target }) => (counts[name] = target.value),
      }),
      h(
        "div",
        h("b", name),
        " ",
        h("span.soft", side || "no side"),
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
    return h("label.inline", h("input", { type: "checkbox", checked: given[key], onchange }), label);
  };
  const list = (id, options) =>
    h(
      "datalist",
      { id },
      options.map((value) => h("option", { value })),
    );

  const view = (self) => [
    h(
      "div.line",
      h("button", { "data-first": true, onclick: () => preview({ source: "party" }) }, "Our party"),
      h("button", { onclick: () => preview({ source: "bestiary" }) }, "Our bestiary"),
      h("button", { onclick: () => preview({ source: "library" }) }, "Your library"),
      h(
        "label.button.file",
        "Choose a file…",
        h("input", { type: "file", "aria-label": "A roster file", onchange: onFile(preview) }),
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
      text("encounter", "For a prepared encounter", {
        list: "roster-encounters",
        placeholder: "None",
      }),
      list("roster-sides", ["heroes", "allies", "foes"]),
      list("roster-encounters", read?.encounters ?? []),
    ),
    h(
      "div.line",
      box("talents", "Apply talents and traits", () => upload.source && preview(upload, { keepCounts: true })),
      box("hidden", "Hidden from the players"),
    ),
    read?.saved.length > 0 && h("div.line.small", h("span.soft", "Prepare a saved encounter:"), read.saved.map(savedEncounter)),
    read && [read.notes.map((note) => h("p.soft", note)), h("ul.candidates", read.combatants.map(candidate))],
    footer(self, "Add them"),
  ];
  const dialog = openSender(encounter ? "Prepare an encounter" : "Add from a roster", view, work, "wide");
}
