// Taking one's own turn, and the rolls that come up out of it. All that is offered comes with the view.
import { $, capital, counted, h, prose, submitting } from "../common/dom.js";
import { call } from "../common/server.js";
import { sums } from "../common/working.js";
import { approach, approachView, moveLine } from "../field/ways.js";
import { abilitiesView, formOf } from "../forms/abilities.js";
import { errorLine } from "../forms/dialog.js";
import { openForm } from "../forms/form.js";
import { page, post, send } from "../forms/sending.js";
import { pickVerb } from "../forms/verbs.js";
import { phone } from "./seat.js";

const POSITIONS = ["flank", "rear", "surprised", "charge"];
const PRESSING = ["stand", "load", "abandon", "release", "move", "wield"];
const PARRY_STEP = 5;
const blank = () => ({ weapon: "", target: "", roll: "", crit: "", mod: "", positions: {}, parry: 0, rolls: {} });
let draft = blank();
let said = {}; // the answer to this phone's last request
let odds = {};

function set(changes) {
  Object.assign(draft, changes);
  phone.redraw();
}

export function followTurn({ table }) {
  const passageOf = (view) => JSON.stringify(view?.passages.find((each) => each.entry === said.number));
  if (passageOf(table) && passageOf(table) !== passageOf(phone.table)) said = {}; // it was undone or corrected
  if (table?.heading === phone.table.heading) return;
  draft = { ...blank(), target: draft.target };
  if (table && phone.table.active === phone.own.name) said = {};
}

// After a roll of their own, its working is shown at once.
export async function report(outcome) {
  const mine = (said = { number: outcome.number, error: outcome.error, text: outcome.waiting ? "" : outcome.text });
  if (phone.table) phone.redraw();
  if (!outcome.written) return;
  const { explanation } = await call(`/api/why/${outcome.number}`);
  mine.working = explanation?.sections.filter((section) => section.rows.length) ?? [];
  if (phone.table) phone.redraw();
}

async function act(lines, sent = {}) {
  const outcome = await send(lines);
  if (outcome.done) set(sent);
  else report(outcome);
}

const pendingParry = () => (draft.parry ? [{ verb: "parry", values: { amount: String(draft.parry) } }] : []);
const field = (label, value, onInput, props) =>
  h(
    "label",
    h("span", label),
    h("input", {
      inputmode: "decimal",
      placeholder: "Or blank",
      value,
      oninput: ({ target }) => onInput(target.value),
      ...props,
    }),
  );
const menu = (label, value, choices, onChange) =>
  h(
    "label.grow",
    h("span", label),
    h(
      "select",
      { "aria-label": label, value, onchange: ({ target }) => onChange(target.value) },
      choices.map((each) => h("option", { key: each }, each)),
    ),
  );

// Blank until they are those of this very attack.
function oddsOf(values) {
  const line = { verb: "attack", values: { ...values, mod: String((Number(values.mod) || 0) - draft.parry) } };
  const key = JSON.stringify([phone.table.seen, line]);
  if (key !== odds.key && !odds.isWorking) {
    odds = { isWorking: true };
    call("/api/odds", { line }).then(({ text }) => {
      odds = { key, text };
      phone.redraw();
    });
  }
  return key === odds.key && odds.text;
}

function aiming() {
  const { attacks } = phone.own.turn;
  const means = attacks.find((each) => each.weapon === draft.weapon) ?? attacks[0];
  const foes = means?.targets.filter((each) => each.is_foe) ?? [];
  return { means, foes, aim: foes.find((each) => each.name === draft.target && (each.stands || draft.isChosen)) ?? foes[0] };
}

export const targeted = () => aiming().aim?.name;
export const moveTo = (to) => act([...pendingParry(), moveLine(phone.own.turn, to)], { parry: 0 });

// With the weapon that is chosen, or else with the first that reaches.
export function aimAt(target) {
  const reaches = (means) => means?.targets.some((each) => each.name === target && each.is_foe);
  const means = [aiming().means, ...phone.own.turn.attacks].find(reaches);
  if (!means) return false;
  set({ weapon: means.weapon, target, isChosen: true });
  $("form[aria-label=Attack]")?.scrollIntoView({ block: "nearest" });
  return true;
}

function attackForm({ attacks }) {
  const { means, foes, aim } = aiming();
  if (!aim) return h("p.soft", `There is no foe in ${phone.table.zones?.length ? "reach" : "sight"}.`);
  const values = { ...approach(aim, draft.positions.charge), ...draft.positions, mod: draft.mod };
  const strike = () =>
    act([...pendingParry(), { verb: "attack", values: { ...values, roll: draft.roll, crit: draft.crit } }], {
      ...blank(),
      target: aim.name,
      isChosen: false,
    });
  const given = [aim.flank && "flank", aim.cover && `cover ${aim.cover}`].filter(Boolean);
  const position = (name) =>
    h(
      "label.inline",
      h("input", {
        type: "checkbox",
        checked: Boolean(draft.positions[name] || aim[name]),
        disabled: Boolean(aim[name]),
        onchange: ({ target }) => set({ positions: { ...draft.positions, [name]: target.checked ? "on" : "" } }),
      }),
      capital(name),
    );
  return h(
    "form",
    { "aria-label": "Attack", autocomplete: "off", onsubmit: submitting(strike) },
    attacks.length > 1 &&
      menu(
        "With",
        means.weapon,
        attacks.map((each) => each.weapon),
        (weapon) => set({ weapon }),
      ),
    h(
      "div.line.aim",
      menu(
        "Target",
        aim.name,
        foes.map((each) => each.name),
        (target) => set({ target, isChosen: true }),
      ),
      field("Roll", draft.roll, (roll) => (draft.roll = roll), { "data-waits": "" }),
      h("button.main", { type: "submit" }, "Attack"),
    ),
    aim.values.cost && h("p.note", `Hastened to the ${aim.values.cost} activity that is left.`),
    approachView(aim, draft.positions.charge, (charges) =>
      set({ positions: { ...draft.positions, charge: charges ? "on" : "" } }),
    ),
    given.length > 0 && h("p.soft", `From the field: ${given.join(", ")}.`),
    h("p.soft.odds", oddsOf(values)),
    h(
      "details",
      { key: phone.table.heading },
      h("summary", "Position, modifier, critical's die"),
      h("div.line", POSITIONS.map(position)),
      h("p.soft", "A bonus waits for the GM's tap."),
      h(
        "div.line.aim",
        field("Modifier", draft.mod, (mod) => set({ mod }), { type: "number", inputmode: null, placeholder: "0" }),
        field("Critical's die, in case", draft.crit, (crit) => (draft.crit = crit)),
      ),
    ),
  );
}

function parryLine(limit) {
  const slider = { type: "range", min: 0, max: Math.ceil(limit / PARRY_STEP), value: Math.ceil(draft.parry / PARRY_STEP) };
  const oninput = ({ target }) => set({ parry: Math.min(limit, PARRY_STEP * target.valueAsNumber) });
  return h(
    "div.line",
    h("input.grow", {
      ...slider,
      oninput,
      "aria-label": "OB to give up for parrying",
      "aria-valuetext": `${draft.parry} of ${limit}`,
    }),
    h("span.parry", `Parry ${draft.parry}`),
  );
}

const take = ({ verb, values, is_whole: isWhole }) => (isWhole ? act({ verb, values }) : openForm(verb, { values }));

export async function anyAction() {
  const optionOf = ({ verb }) => phone.own.turn?.options.find((option) => option.verb === verb);
  const choice = await pickVerb("Any action", {
    fits: ({ verb }) => verb !== "challenge",
    whyNot: (each) => optionOf(each)?.why_not,
  });
  if (choice) openForm(choice.verb, { values: optionOf(choice)?.why_not ? {} : optionOf(choice)?.values });
}

function turnView(turn) {
  const isOwnTurn = turn.actor === phone.table.active;
  const possible = turn.options.filter((option) => !option.why_not && PRESSING.includes(option.verb));
  const button = (option) =>
    h("button.once", { key: option.verb, onclick: () => take(option) }, capital(option.verb) + (option.is_whole ? "" : "…"));
  return h(
    "div.panel.stack.asked",
    !isOwnTurn && h("h2", "Your readied action"),
    turn.reminders.map((text) => h("p.note", text)),
    isOwnTurn && turn.parry_limit > 0 && parryLine(turn.parry_limit),
    turn.attacks.length ? attackForm(turn) : h("p.soft", turn.why_not),
    h(
      "div.line",
      possible.map(button),
      isOwnTurn &&
        h(
          "button.once",
          { class: ["last", !turn.attacks.length && "main"], onclick: () => act([...pendingParry(), "next"], { parry: 0 }) },
          draft.parry ? "Parry and end turn" : "End turn",
        ),
    ),
  );
}

function rollForm(kind, title, label, submit, more) {
  return h(
    "form.panel.asked",
    { key: kind, "aria-label": title, autocomplete: "off", onsubmit: submitting(() => submit(draft.rolls[kind] ?? "")) },
    h("h2", title),
    h(
      "div.line.aim",
      field("Roll", draft.rolls[kind] ?? "", (roll) => (draft.rolls[kind] = roll)),
      h("button.main", { type: "submit" }, label),
    ),
    more,
  );
}

const rolled = (kind, title, label, line, more) =>
  rollForm(kind, title, label, (roll) => act({ ...line, values: { ...line.values, roll } }, { rolls: {} }), more);

function checkView({ id, what, needed }) {
  async function submit(roll) {
    const outcome = await post("/api/seat/check", { check: id, roll });
    if (outcome.error) page.say(outcome);
  }
  return rollForm(id, `Roll ${what}`, "Roll", submit, h("p.soft", `With your skill, it needs ${needed}.`));
}

async function forgo() {
  const outcome = await post("/api/seat/forgo", {});
  if (outcome.error) page.say(outcome);
}

const awaited = () => phone.own.is_awaited && h("div.line", h("button.once", { onclick: forgo }, "Don't resist"));

const CHANCES = {
  resist: () => rolled("resist", "You may resist", "Resist", { verb: "resist", values: {} }, awaited()),
  counter: ({ about }) =>
    rolled("counter", `You may strike back at ${about}`, "Counter", { verb: "attack", values: { target: about, counter: "on" } }),
  intercept: ({ about }) =>
    rolled("intercept", `You may intercept ${about}`, "Intercept", { verb: "intercept", values: { target: about } }),
  choose: ({ count, moves }) =>
    h(
      "div.panel.line.asked",
      { key: "choose" },
      h("p.grow", `You have ${counted(count, "move")} to choose`),
      moves.map((move) =>
        h("button.once", { key: move, onclick: () => act({ verb: "choose", values: { moves: [move] } }) }, capital(move)),
      ),
    ),
  readied: () => null,
};

function campView() {
  const party = phone.table.rows.filter((row) => row.team === "party");
  const button = (kind, verb, label) => {
    const patient = party.find((row) => row.tags?.some(([each]) => each === kind));
    return patient && h("button", { onclick: () => openForm(verb, { values: { name: patient.name } }) }, label);
  };
  return h("div.line", button("bleed", "staunch", "Staunch…"), button("injury", "aid", "First aid…"));
}

export function actingView() {
  const { turn, chances, checks, abilities } = phone.own;
  const waiting = phone.own.waiting || checks.length > 0;
  return [
    errorLine(said.error),
    checks.map(checkView),
    said.working?.length > 0 && h("div.panel.stack", { role: "status" }, h("p.told", prose(said.text)), sums(said.working)),
    !waiting && chances.map((chance) => CHANCES[chance.kind](chance)),
    !waiting && turn && turnView(turn),
    !waiting && abilitiesView(abilities, (ability) => openForm(ability.verb, { ...formOf(ability), first: pendingParry })),
    !waiting && !phone.table.round && campView(),
  ];
}
