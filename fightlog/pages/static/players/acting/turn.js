// Taking one's own turn. One draft feeds every button, and all that is offered comes with the view.
import { $, capital, h, signed, submitting } from "../../common/dom.js";
import { call } from "../../common/server.js";
import { approach, approachView, moveLine } from "../../field/ways.js";
import { abilitiesView, formOf } from "../../forms/abilities.js";
import { openForm } from "../../forms/form.js";
import { pickVerb } from "../../forms/verbs.js";
import { act, answeredStep, forgetAnswer } from "./answers.js";
import { field } from "./rolls.js";
import { phone } from "../seat.js";

const POSITIONS = ["flank", "rear", "surprised", "charge"];
const PRESSING = ["stand", "load", "abandon", "release", "move", "wield"];
const PARRY_STEP = 5;
const blank = () => ({ weapon: "", target: "", roll: "", crit: "", mod: "", positions: {}, parry: 0 });
let draft = blank();
let odds = {};

function set(changes) {
  Object.assign(draft, changes);
  phone.redraw();
}

export function followTurn({ table }) {
  const passageOf = (view) => JSON.stringify(view?.passages.find((each) => each.entry === answeredStep()));
  if (passageOf(table) && passageOf(table) !== passageOf(phone.table)) forgetAnswer(); // it was undone or corrected
  if (table?.heading === phone.table.heading) return;
  draft = { ...blank(), target: draft.target };
  if (table && phone.table.active === phone.own.name) forgetAnswer();
}

// It counts only while its slider is shown, and for no more than that allows.
const parry = () => (phone.own.name === phone.table.active ? Math.min(draft.parry, phone.own.turn?.parry_limit ?? 0) : 0);
const pendingParry = () => (parry() ? [{ verb: "parry", values: { amount: String(parry()) } }] : []);
const afterParrying = (line) => act([...pendingParry(), line], () => set({ parry: 0 }));
const startAfresh = () => set({ ...blank(), target: targeted() ?? "", isChosen: false });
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
  const line = { verb: "attack", values: { ...values, mod: String((Number(values.mod) || 0) - parry()) } };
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
  const attacks = phone.own.turn?.attacks ?? [];
  const means = attacks.find((each) => each.weapon === draft.weapon) ?? attacks[0];
  const foes = means?.targets.filter((each) => each.is_foe) ?? [];
  return { means, foes, aim: foes.find((each) => each.name === draft.target && (each.stands || draft.isChosen)) ?? foes[0] };
}

export const targeted = () => aiming().aim?.name;
export const moveTo = (to) => afterParrying(moveLine(phone.own.turn, to));

// With the weapon that is chosen, or else with the first that reaches.
export function aimAt(target) {
  const reaches = (means) => means?.targets.some((each) => each.name === target && each.is_foe);
  const means = [aiming().means, ...phone.own.turn.attacks].find(reaches);
  if (!means) return false;
  set({ weapon: means.weapon, target, isChosen: true });
  $("form[aria-label=Attack]")?.scrollIntoView({ block: "nearest" });
  return true;
}

const blowAt = (aim) => ({ ...approach(aim, draft.positions.charge), ...draft.positions, mod: draft.mod });
const dice = () => ({ roll: draft.roll, crit: draft.crit });

// Another verb's form begins with all that the attack's shows, as far as it has fields for that.
async function openDrafted(verb, how) {
  const shown = aiming().aim ? { ...draft.positions, mod: draft.mod, ...dice() } : {};
  const given = Object.fromEntries(Object.entries(shown).filter(([, value]) => value));
  const amount = verb === "parry" && parry() ? { amount: String(parry()) } : {};
  const first = verb === "parry" ? () => [] : pendingParry;
  if (await openForm(verb, { ...how, values: { ...how.values, ...given, ...amount }, first })) startAfresh();
}

// At the target that is shown, even where the rules will refuse that and say why.
function aimedValues({ verb, values, at = {}, is_aimed: isAimed, is_an_attack: isAnAttack }) {
  const { aim } = aiming();
  if (!aim || !isAimed || (verb === "finish" && !at[aim.name])) return values;
  const means = isAnAttack && { with: aim.values.with, ability: aim.values.ability };
  return { ...(at[aim.name] ?? values), ...means, ...(isAnAttack && draft.positions.charge && { pace: "" }), target: aim.name };
}

function useAbility(ability) {
  const { aim, foes } = aiming();
  const { names = [] } = ability.values;
  const isAimed = names.length === 1 && foes.some((each) => each.name === names[0]);
  openDrafted(ability.verb, { ...formOf(ability), values: { ...ability.values, ...(isAimed && { names: [aim.name] }) } });
}

function attackForm({ attacks }) {
  const { means, foes, aim } = aiming();
  if (!aim) return h("p.soft", `There is no foe in ${phone.table.zones?.length ? "reach" : "sight"}.`);
  const values = blowAt(aim);
  const strike = () => act([...pendingParry(), { verb: "attack", values: { ...values, ...dice() } }], startAfresh);
  const folded = [
    ...POSITIONS.filter((name) => draft.positions[name]),
    Number(draft.mod) && signed(Number(draft.mod)),
    draft.crit && `critical's die ${draft.crit}`,
  ].filter(Boolean);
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
      h("summary", "Position, modifier, critical's die", folded.length > 0 && h("b", `: ${folded.join(", ")}`)),
      h("div.line", POSITIONS.map(position)),
      h("p.soft", "A bonus waits for the GM's tap."),
      h(
        "div.line.aim",
        field("Modifier", draft.mod, (mod) => set({ mod }), { type: "number", inputmode: null, placeholder: "0" }),
        field("Critical's die, in case", draft.crit, (crit) => set({ crit })),
      ),
    ),
  );
}

function parryLine(limit) {
  const slider = { type: "range", min: 0, max: Math.ceil(limit / PARRY_STEP), value: Math.ceil(parry() / PARRY_STEP) };
  const oninput = ({ target }) => set({ parry: Math.min(limit, PARRY_STEP * target.valueAsNumber) });
  return h(
    "div.line",
    h("input.grow", {
      ...slider,
      oninput,
      "aria-label": "OB to give up for parrying",
      "aria-valuetext": `${parry()} of ${limit}`,
    }),
    h("span.parry", `Parry ${parry()}`),
  );
}

const take = (option) =>
  option.is_whole
    ? afterParrying({ verb: option.verb, values: option.values })
    : openDrafted(option.verb, { values: aimedValues(option) });

export async function anyAction() {
  const optionOf = ({ verb }) => phone.own.turn?.options.find((option) => option.verb === verb);
  const choice = await pickVerb("Any action", {
    fits: ({ verb }) => verb !== "challenge",
    whyNot: (each) => optionOf(each)?.why_not,
  });
  if (!choice) return;
  const [option, { aim }] = [optionOf(choice), aiming()];
  const values = option ? aimedValues(option.why_not ? { ...option, values: {} } : option) : {};
  openDrafted(choice.verb, { values: { ...(choice.verb === "attack" && aim ? blowAt(aim) : values), ...choice.values } });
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
          { class: ["last", !turn.attacks.length && "main"], onclick: () => afterParrying({ verb: "next", values: {} }) },
          parry() ? "Parry and end turn" : "End turn",
        ),
    ),
  );
}

function campView() {
  const party = phone.table.rows.filter((row) => row.team === "party");
  const button = (kind, verb, label) => {
    const patient = party.find((row) => row.tags?.some(([each]) => each === kind));
    return patient && h("button", { onclick: () => openForm(verb, { values: { name: patient.name } }) }, label);
  };
  return h("div.line", button("bleed", "staunch", "Staunch…"), button("injury", "aid", "First aid…"));
}

export function actingView() {
  const { turn, checks, abilities, waiting } = phone.own;
  if (waiting || checks.length) return null;
  return [turn && turnView(turn), abilitiesView(abilities, useAbility), !phone.table.round && campView()];
}
