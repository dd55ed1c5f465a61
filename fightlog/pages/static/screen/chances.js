// What comes up by itself, in anyone's turn: an offer to resist, a counter-attack, an interception, moves to choose, a readied action,
// and the words of a critical from the GM's own table.
import { capital, counted, h, submitting } from "../common/dom.js";
import { openForm, refusalView } from "../forms/form.js";
import { offerFocus } from "../common/hands.js";
import { act, send } from "../forms/sending.js";
import { refresh, table } from "./table.js";

let drafts = new Map();
export const keyOf = ({ kind, name }) => `${kind}-${encodeURIComponent(name)}`;

function rolled(chance, { text, label, rollLabel, line }) {
  const draft = drafts.get(keyOf(chance));
  async function submit(more = {}) {
    if (draft.isSending) return;
    draft.isSending = true;
    draft.refusal = await send({ ...line, values: { ...line.values, roll: draft.roll, ...more } });
    draft.isSending = false;
    if (draft.refusal.done) draft.roll = "";
    table.redraw();
  }
  const openWhole = () => openForm(line.verb, { values: { ...line.values, roll: draft.roll } });
  const oninput = ({ target }) => (draft.roll = target.value);
  return h(
    "form.chance",
    { key: keyOf(chance), class: chance.kind, autocomplete: "off", onsubmit: submitting(() => submit()) },
    h(
      "div.line",
      h("p.grow", h("b", chance.name), text),
      h("input", {
        "aria-label": rollLabel,
        placeholder: "Or blank",
        inputmode: "decimal",
        "data-waits": "new",
        id: keyOf(chance),
        value: draft.roll,
        oninput,
      }),
      h("button.main", { type: "submit" }, label),
      h(
        "button.quiet",
        { "aria-label": `${label}: all options for ${chance.name}`, title: "All options", onclick: openWhole },
        "…",
      ),
    ),
    refusalView(draft.refusal, submit, chance.name),
  );
}

const offered = (chance, text, label, onclick) =>
  h("div.chance.line", { key: keyOf(chance) }, h("p.grow", h("b", chance.name), text), h("button", { onclick }, label));

async function actNow(name) {
  table.actor = name;
  await refresh();
  offerFocus(document.getElementById("roll"));
}

function moves(chance) {
  const button = (move) =>
    h(
      "button.once",
      { key: move, onclick: () => act({ verb: "choose", values: { actor: chance.name, moves: [move] } }) },
      capital(move),
    );
  const text = ` has ${counted(chance.count, "move")} to choose against ${chance.about}`;
  return h("div.chance.line", { key: keyOf(chance) }, h("p.grow", h("b", chance.name), text), chance.moves.map(button));
}

const KINDS = {
  resist: (chance) =>
    rolled(chance, {
      text: chance.about ? ` may resist. ${chance.about}` : " may resist",
      label: "Resist",
      rollLabel: `Roll for ${chance.name} to resist`,
      line: { verb: "resist", values: { name: chance.name } },
    }),
  counter: (chance) =>
    rolled(chance, {
      text: ` may strike back at ${chance.about}`,
      label: "Counter",
      rollLabel: `Roll for ${chance.name}'s counter-attack`,
      line: { verb: "attack", values: { actor: chance.name, target: chance.about, counter: "on" } },
    }),
  intercept: (chance) =>
    rolled(chance, {
      text: ` may intercept ${chance.about}`,
      label: "Intercept",
      rollLabel: `Roll for ${chance.name} to intercept`,
      line: { verb: "intercept", values: { actor: chance.name, target: chance.about } },
    }),
  choose: moves,
  readied: (chance) =>
    table.actor !== chance.name && offered(chance, ` is ready: ${chance.about}`, "Act now", () => actNow(chance.name)),
};

// Only the first of the injuries is called one, so that all the answers fit on a line.
const shortened = (label, [before] = [""]) => (before.startsWith("Injury ") ? label.replace("Injury ", "") : label);

function criticalCard({ name, cell, title, text, applied, doubt, answers }, place, all) {
  const values = { name, critical: cell };
  const settle = (effects) => () => act({ verb: "settle", values: { ...values, effects } });
  const about = `${title}, on ${name}`;
  return h(
    "div.chance.critical",
    { key: `critical-${place}-${cell}-${name}`, role: "group", "aria-label": about },
    h(
      "div.line.small",
      h("p.grow", h("b", name), all.length > 1 && h("span.soft", ` ${place + 1} of ${all.length} to read`)),
      h("button", { onclick: () => openForm("settle", { values, title: about, about: text }) }, "Other…"),
      h("button.once", { onclick: settle("none") }, "Nothing more"),
    ),
    text && h("p.words", text),
    h("p.soft", `${title}. Applied: ${applied}. ${doubt}`),
    h(
      "div.line.small",
      answers.map(([label, effects], at) =>
        h("button.once", { onclick: settle(effects), "aria-label": label }, shortened(label, answers[at - 1])),
      ),
    ),
  );
}

export function chancesView() {
  const { chances, criticals } = table.screen;
  drafts = new Map(chances.map((chance) => [keyOf(chance), drafts.get(keyOf(chance)) ?? { roll: "" }]));
  return [chances.map((chance) => KINDS[chance.kind](chance)), criticals.map(criticalCard)];
}
