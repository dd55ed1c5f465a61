// The left of the screen: the board, and what can be done to those who are chosen on it.
import { board, closerLook, toggle } from "../common/board.js";
import { $, capital, counted, h } from "../common/dom.js";
import { call } from "../common/server.js";
import { formOf } from "../forms/abilities.js";
import { afterLoading, footer, openDialog, openExplanation } from "../forms/dialog.js";
import { libraryButton } from "../setup/library.js";
import { openForm } from "../forms/form.js";
import { act, page, post } from "../forms/sending.js";
import { pickVerb } from "../forms/verbs.js";
import { openRoster } from "../setup/roster.js";
import { pickTarget, targeted } from "./turn/draft.js";
import { refresh, table } from "./table.js";

const ON_ANYONE = ["damage", "heal", "mark", "stun", "injure"];
const LEDGERS = ["hp", "ob", "db"];

// On the board or on the field. With Ctrl or Shift they are added to those chosen, or taken out.
export function pick(names, event) {
  if (event?.ctrlKey || event?.metaKey || event?.shiftKey) return onChoose(names, !names.every((name) => table.chosen.has(name)));
  table.chosen = new Set(names);
  table.chosenZone = "";
  const isAimed = names.length === 1 && pickTarget(names[0]);
  table.redraw();
  if (isAimed) $("#roll").focus({ preventScroll: true });
}

function onChoose(names, isChosen) {
  for (const name of names) table.chosen[isChosen ? "add" : "delete"](name);
  table.redraw();
}

function onOpen(key) {
  toggle(table.opened, key);
  table.redraw();
}

function welcome() {
  async function sample() {
    const outcome = await post("/api/sample", {});
    if (outcome.error) page.say(outcome);
  }
  return h(
    "div.panel.empty",
    h("h2", "Who is fighting?"),
    h(
      "p",
      "Try five sample heroes against an ambush at a ford, bring in your own from a spreadsheet, a stat block or Foundry, or add them one by one.",
    ),
    h(
      "div.line",
      h("button.main.once", { onclick: sample }, "Use the sample party and encounter"),
      h("button", { onclick: () => openRoster() }, "Choose from a roster"),
      h("button", { onclick: () => openForm("add") }, "Add a combatant"),
    ),
  );
}

export function boardView() {
  const { rows, active, next, round, folded_away: bygones } = table.screen;
  if (!rows.length && !bygones) return welcome();
  const unfold = () => {
    table.everyone = !table.everyone;
    if (table.everyone) table.opened.add("fallen");
    refresh();
  };
  return [
    board(rows, {
      active,
      next,
      targeted: round > 0 && targeted(),
      chosen: table.chosen,
      opened: table.opened,
      onPick: (name, event) => pick([name], event),
      onChoose,
      onOpen,
    }),
    bygones &&
      h(
        "p.soft.folded",
        `${bygones} `,
        h("button.link", { "aria-expanded": table.everyone, onclick: unfold }, table.everyone ? "Fold them away" : "Show them"),
      ),
  ];
}

function explain(question) {
  afterLoading(
    () => call(`/api/why/${encodeURIComponent(question)}`),
    (error) => page.say({ error }),
    ({ explanation }) => openExplanation(explanation),
  );
}

function openSheet(name) {
  const ledger = (what) =>
    h("button.link", { onclick: () => explain(`${name}.${what}`) }, what === "hp" ? "hit points" : what.toUpperCase());
  const tags = table.screen.rows.find((row) => row.name === name)?.tags ?? [];
  const marks = tags.filter(([kind]) => kind === "mark").map(([, text, , gist]) => gist || text);
  const history = (mark) => h("button.link", { onclick: () => explain(`${name}.${mark}`) }, mark);
  const toLibrary = libraryButton({ combatant: name });
  const beside = (dialog, form) => [
    h(
      "p.line.soft",
      "Explain:",
      LEDGERS.map(ledger),
      marks.map(history),
      h("button.link", { onclick: () => explain(name) }, "the story so far"),
    ),
    h("p.line.small", toLibrary(dialog, JSON.stringify(form.values) !== JSON.stringify(form.spec.values))),
  ];
  openForm("edit", { of: [name], title: `${name}'s sheet, from now on`, beside });
}

function openAbilities(name) {
  const open = (abilities) => {
    const row = (dialog) => (each) => {
      const onclick = () => {
        dialog.close();
        openForm(each.verb, formOf(each));
      };
      const left = each.uses === null ? "" : ` (${each.uses} left)`;
      return h("li", h("button.link", { onclick }, capital(each.name)), left, " ", h("span.soft", each.summary));
    };
    const view = (dialog) => [h("ul.items", abilities.map(row(dialog))), footer(dialog)];
    return openDialog(`${name}'s abilities`, view).closed;
  };
  afterLoading(
    () => call(`/api/abilities/${encodeURIComponent(name)}`),
    (error) => page.say({ error }),
    open,
  );
}

async function anyVerb(names) {
  const choice = await pickVerb(`What about ${names.join(", ")}?`, { fits: (each) => each.subject });
  if (choice?.verb === "edit" && names.length === 1) openSheet(names[0]);
  else if (choice)
    openForm(choice.verb, {
      values: { ...choice.values, [choice.subject]: names.length > 1 ? names : names[0] },
      title: choice.title,
    });
}

export function chosenBar() {
  const rows = table.screen.rows.filter((row) => table.chosen.has(row.name));
  const names = rows.map((row) => row.name);
  if (!rows.length)
    return table.screen.rows.length > 0 && h("p.soft", "Choose a row, or tick several, to damage, heal, mark or edit them.");
  const name = names.length > 1 ? names : names[0];
  const those = (fits) => rows.filter(fits).map((row) => row.name);
  const [hidden, present, gone] = [
    those((row) => row.hidden),
    those((row) => !row.left),
    those((row) => row.left && row.health !== "dead"),
  ];
  return [
    rows.length === 1 && h("p.soft.closer", closerLook(rows[0])),
    h("b", names.length > 2 ? counted(names.length, "is chosen", "are chosen") : names.join(", ")),
    ON_ANYONE.map((verb) => h("button", { onclick: () => openForm(verb, { values: { name } }) }, capital(verb))),
    h("button", { onclick: () => openForm("check", { values: { actor: name } }) }, "Check"),
    hidden.length > 0 && h("button.once", { onclick: () => act({ verb: "reveal", values: { names: hidden } }) }, "Reveal"),
    present.length > 0 && h("button.once", { onclick: () => act({ verb: "leave", values: { names: present } }) }, "Leave"),
    gone.length > 0 && h("button.once", { onclick: () => act({ verb: "join", values: { name: gone } }) }, "Rejoin"),
    names.length === 1 && h("button", { onclick: () => openSheet(name) }, "Sheet"),
    names.length === 1 && rows[0].knows && h("button", { onclick: () => openAbilities(name) }, "Abilities"),
    h("button", { "aria-label": "More for those chosen", onclick: () => anyVerb(names) }, "More…"),
    h("button.quiet", { "aria-label": "Choose nobody", onclick: () => onChoose(names, false) }, "✕"),
  ];
}
