// The attack form, laid out by hand, and the parry slider. All that they offer comes with the view.
import { $, capital, h, submitting } from "../common/dom.js";
import { openForm, refusalView } from "../forms/form.js";
import { send } from "../forms/sending.js";
import { oddsOf, oddsView, splitText } from "./odds.js";
import { table, turnOf } from "./table.js";

const POSITIONS = ["flank", "rear", "surprised", "charge"];
const PARRY_STEP = 5;
const lastTargets = new Map();
const noDefence = () => ({ pool: "", shield: false, reaction: "", reactionRoll: "", guards: {}, screen: "" });
const blank = () => ({
  weapon: "",
  target: "",
  roll: "",
  mod: "",
  cover: "",
  positions: {},
  parry: 0,
  refusal: null,
  ...noDefence(),
});
let draft = blank();
let isSending = false;
let rollBefore = null; // while the turn is being passed: what was in Roll, and so is not for the next turn

const turn = () => table.screen.turn;
const means = () => turn()?.attacks.find((each) => each.weapon === draft.weapon) ?? turn()?.attacks[0];
const aim = () => means()?.targets.find((each) => each.name === draft.target);
export const targeted = () => aim()?.name;

function chooseTarget() {
  const foes = means()?.targets.filter((each) => each.is_foe && each.stands) ?? [];
  const target = foes.find((each) => each.name === lastTargets.get(turn().actor)) ?? foes[0];
  Object.assign(draft, noDefence(), { target: target?.name ?? "" });
}

// Nothing that was filled in for one turn, or for one target, is carried over to another.
export function followView(before) {
  if (turnOf(before) !== turnOf(table.screen)) {
    const typedAhead = rollBefore !== null && draft.roll.startsWith(rollBefore) ? draft.roll.slice(rollBefore.length) : "";
    draft = { ...blank(), roll: typedAhead };
    chooseTarget();
  } else if (before.entry !== table.screen.entry) {
    draft.refusal = null;
    if (draft.parry > (turn()?.parry_limit ?? 0)) draft.parry = 0;
    const hasFallen =
      aim() &&
      !aim().stands &&
      before.turn.attacks.some(({ targets }) => targets.some((each) => each.name === draft.target && each.stands));
    if (!aim() || hasFallen) {
      draft.roll = "";
      chooseTarget();
    }
  }
}

export function aimAt(name) {
  if (!means()?.targets.some((each) => each.name === name)) return false;
  if (name !== draft.target) Object.assign(draft, noDefence(), { target: name, refusal: null });
  return true;
}

function set(changes) {
  Object.assign(draft, { refusal: null }, changes);
  table.redraw();
}

// Only what is on show is sent. `pool=0` tells the server that the defender has been asked.
function attack({ withDice }) {
  const { values, defences, help = {} } = aim();
  const reaction = defences.reactions.includes(draft.reaction) && { [draft.reaction]: (withDice && draft.reactionRoll) || "on" };
  const own = {
    ...draft.positions,
    mod: draft.mod,
    cover: draft.cover,
    pool: (defences.pool && draft.pool) || (defences.pool || defences.shield ? "0" : ""),
    shield: defences.shield && (draft.shield || (defences.pool_needs_shield && draft.pool > 0)) ? "on" : "",
    guard: Object.fromEntries(Object.entries(draft.guards).filter(([name, amount]) => help.guards?.[name] && amount > 0)),
    screen: help.screens?.includes(draft.screen) ? draft.screen : "",
  };
  return { verb: "attack", values: { ...values, ...own, ...reaction, roll: withDice ? draft.roll : "" } };
}

// The parry on the slider goes with whatever the combatant does next, all or nothing.
export const pendingParry = () =>
  draft.parry ? [{ verb: "parry", values: { ...optionValues("parry"), amount: String(draft.parry) } }] : [];
const optionValues = (verb) => turn().options.find((each) => each.verb === verb).values;

// Sends what the turn panel has asked for. A refusal is shown there, and its remedies change the last line.
export async function sendFromPanel(lines, how) {
  rollBefore = draft.roll;
  const outcome = await send(lines, how);
  rollBefore = null;
  const last = lines.at(-1);
  const retry = (values) =>
    (last.verb === "attack" && last.values.target === draft.target ? strike : sendOther)([
      ...lines.slice(0, -1),
      { ...last, values: { ...last.values, ...values } },
    ]);
  set({ refusal: outcome.error && { ...outcome, retry } });
  return outcome;
}
const sendOther = (lines) => sendFromPanel(lines);

function attacked(attacker, target) {
  lastTargets.set(attacker, target);
  if (turn()?.actor === attacker) set({ ...noDefence(), mod: "", cover: "", positions: {} });
}

async function strike(lines) {
  if (isSending) return;
  const [{ actor }, { target, roll }, sentIn] = [turn(), draft, turnOf(table.screen)];
  isSending = true;
  set({ roll: "" });
  const { done } = await sendFromPanel(lines);
  isSending = false;
  if (done) attacked(actor, target);
  else if (sentIn === turnOf(table.screen) && !draft.roll) {
    draft.roll = roll;
    table.redraw();
  }
}

async function openWhole() {
  const [{ actor }, { target }] = [turn(), draft];
  if (await openForm("attack", { values: aim() ? attack({ withDice: true }).values : { actor }, first: pendingParry })) {
    draft.roll = "";
    attacked(actor, target);
  }
}

const field = (name, props) =>
  h("input", { ...props, value: draft[name], oninput: ({ target }) => set({ [name]: target.value }) });
const box = (label, checked, onChange) =>
  h("label.inline", h("input", { type: "checkbox", checked, onchange: ({ target }) => onChange(target.checked) }), label);
const menu = (props, value, options, onChange) =>
  h(
    "select",
    { ...props, value, onchange: ({ target }) => onChange(target.value) },
    options.map(([choice, label]) => h("option", { key: choice, value: choice }, label)),
  );

function defenceView({ defences: { pool, shield, reactions, pool_needs_shield: needsShield }, help = {} }) {
  const guard = ([name, most]) => {
    const oninput = ({ target }) => set({ guards: { ...draft.guards, [name]: target.value } });
    return h(
      "label.inline",
      { key: name },
      `${name} guards`,
      h("input", { type: "number", min: 0, max: most, placeholder: "0", value: draft.guards[name] ?? "", oninput }),
      h("span.soft", `of ${most}`),
    );
  };
  const screens = help.screens ?? [];
  return h(
    "div.line.small",
    { role: "group", "aria-label": "Defence" },
    pool > 0 &&
      h(
        "label.inline",
        "Their pool",
        field("pool", { type: "number", min: 0, max: pool, placeholder: "0", "aria-label": "Their pool" }),
        h("span.soft", `of ${pool}`),
      ),
    shield > 0 &&
      box(`Shield ${shield}`, draft.shield || (needsShield && draft.pool > 0), (checked) =>
        set({ shield: checked, ...(needsShield && !checked && { pool: "" }) }),
      ),
    reactions.length > 0 &&
      menu(
        { "aria-label": "Reaction" },
        draft.reaction,
        [["", "No reaction"], ...reactions.map((each) => [each, capital(each)])],
        (reaction) => set({ reaction }),
      ),
    reactions.includes(draft.reaction) &&
      field("reactionRoll", { "aria-label": "Reaction roll", placeholder: "Its roll", inputmode: "decimal" }),
    Object.entries(help.guards ?? {}).map(guard),
    screens.length > 0 &&
      menu(
        { "aria-label": "An ally's shield" },
        draft.screen,
        [["", "No ally's shield"], ...screens.map((name) => [name, `${name}'s shield`])],
        (screen) => set({ screen }),
      ),
    !pool && !shield && !reactions.length && h("span.soft", "They have no pool, shield or reaction left."),
  );
}

function targetLabel({ name, is_foe: isFoe, stands }) {
  return name + (stands ? "" : " (fallen)") + (isFoe ? "" : " (ally)");
}

function attackForm(odds) {
  const weapons = turn().attacks.map(({ weapon }) => [weapon, weapon]);
  const targets = [...(aim() ? [] : [["", "Choose a target"]]), ...means().targets.map((each) => [each.name, targetLabel(each)])];
  const changeWeapon = (weapon) => {
    draft.weapon = weapon;
    if (!aim()) chooseTarget();
    set(noDefence());
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    $("#roll").focus();
  };
  return h(
    "form",
    { id: "attack", autocomplete: "off", onsubmit: submitting(() => strike([...pendingParry(), attack({ withDice: true })])) },
    weapons.length > 1 && h("label.inline", "With", menu({}, means().weapon, weapons, changeWeapon)),
    h(
      "div.line.aim",
      h(
        "label.grow",
        h("span", `Target${weapons.length > 1 ? "" : `, with the ${means().weapon}`}`),
        menu(
          { id: "target", "aria-label": "Target", required: true, onkeydown },
          draft.target,
          targets,
          (name) => aimAt(name) && set({}),
        ),
      ),
      h(
        "label",
        h("span", "Roll"),
        field("roll", { id: "roll", inputmode: "decimal", placeholder: "Or blank", "data-waits": "" }),
      ),
      h("button.main", { type: "submit" }, "Attack"),
    ),
    aim()?.values.cost && h("p.note", `Hastened to the ${aim().values.cost} activity that is left.`),
    aim() && defenceView(aim()),
    h(
      "div.line.small",
      POSITIONS.map((name) =>
        box(capital(name), Boolean(draft.positions[name]), (checked) =>
          set({ positions: { ...draft.positions, [name]: checked ? "on" : "" } }),
        ),
      ),
    ),
    h(
      "div.line.small",
      h("label.inline", "Modifier", field("mod", { type: "number", placeholder: "0" })),
      h("label.inline", "Cover", field("cover", { type: "number", min: 0, placeholder: "0" })),
      h("button.link", { onclick: openWhole }, "All options…"),
    ),
    oddsView(odds),
  );
}

function parryForm(odds) {
  const limit = turn().parry_limit;
  const oninput = ({ target }) => set({ parry: Math.min(limit, PARRY_STEP * target.valueAsNumber) });
  const slider = {
    type: "range",
    min: 0,
    max: Math.ceil(limit / PARRY_STEP),
    value: Math.ceil(draft.parry / PARRY_STEP),
    oninput,
  };
  return h(
    "form",
    { id: "parry", onsubmit: submitting(() => draft.parry && sendFromPanel(pendingParry())) },
    h(
      "div.line",
      h("input.grow", { ...slider, "aria-label": "OB to give up for parrying", "aria-valuetext": `${draft.parry} of ${limit}` }),
      h("button", { type: "submit", disabled: !draft.parry }, `Parry ${draft.parry}`),
    ),
    h(
      "p.soft",
      draft.parry
        ? `It goes with the attack, or with Next turn. ${splitText(odds)}`
        : `Slide to give up OB for a parry. ${splitText(odds)}`,
    ),
  );
}

export function attackView() {
  const { why_not: whyNot, parry_limit: limit, actor } = turn();
  const odds = aim() ? oddsOf(attack({ withDice: false }), draft.parry) : {};
  return [
    means() ? attackForm(odds) : h("p.why-not", whyNot, " ", h("button.link", { onclick: openWhole }, "Attack all the same…")),
    refusalView(draft.refusal, draft.refusal?.retry, actor),
    limit > 0 && parryForm(odds),
  ];
}
