// The attack and the parry that are being filled in: whom they are for, what they send, and when they are forgotten.
import { approach } from "../../field/ways.js";
import { openForm } from "../../forms/form.js";
import { send } from "../../forms/sending.js";
import { table, turnOf } from "../table.js";

const lastTargets = new Map();
export const noDefence = () => ({
  pool: "",
  shield: false,
  reaction: "",
  reactionRoll: "",
  guards: {},
  screen: "",
  answersForSeat: false,
});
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
export let draft = blank();
let setAside = null; // the draft of the turn that a readied action has interrupted
let isSending = false;
let rollBefore = null; // while the turn is being passed: what was in Roll, and so is not for the next turn

export const turn = () => table.screen.turn;
export const means = () => turn()?.attacks.find((each) => each.weapon === draft.weapon) ?? turn()?.attacks[0];
export const aim = () => means()?.targets.find((each) => each.name === draft.target);
export const targeted = () => aim()?.name;

// A row is also chosen to be healed or looked at, so only a standing foe's takes the attack with it.
const offers = (some, name) => some?.targets.some((each) => each.name === name && each.is_foe && each.stands);
const isFairGame = (name) => offers(means(), name);

// What the field gives is for one target, and so is the GM's word against it.
function retarget(target) {
  const { flank, ...positions } = draft.positions;
  Object.assign(draft, noDefence(), { target, cover: "", positions: { ...positions, ...(flank === "on" && { flank }) } });
}

export function chooseTarget() {
  const foes = means()?.targets.filter((each) => each.is_foe && each.stands) ?? [];
  const target = foes.find((each) => each.name === lastTargets.get(turn().actor)) ?? foes[0];
  retarget(target?.name ?? "");
}

// Nothing that was filled in for one turn is carried over to another, nor a defence or cover to another target.
export function followView(before) {
  if (turnOf(before) !== turnOf(table.screen)) {
    const typedAhead = rollBefore !== null && draft.roll.startsWith(rollBefore) ? draft.roll.slice(rollBefore.length) : "";
    const resumed = setAside?.turn === turnOf(table.screen) && setAside.draft;
    setAside = table.actor ? (setAside ?? { turn: turnOf(before), draft }) : null;
    draft = resumed || { ...blank(), roll: typedAhead };
    if (draft.parry > (turn()?.parry_limit ?? 0)) draft.parry = 0;
    if (!isFairGame(draft.target)) chooseTarget();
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
  if (name !== draft.target) {
    retarget(name);
    draft.refusal = null;
  }
  return true;
}

export const weaponsReaching = (name) => turn().attacks.flatMap((each) => (offers(each, name) ? each.weapon : []));

// A foe who is out of reach leaves the form with no target, so that a roll meant for it can't strike another.
export function pickTarget(name) {
  if (isFairGame(name)) return aimAt(name);
  const isFoe = turn()?.out_of_reach?.[name] || (turn() && weaponsReaching(name).length);
  if (isFoe && table.screen.zones.length) retarget(name);
  return false;
}

export function set(changes) {
  Object.assign(draft, { refusal: null }, changes);
  table.redraw();
}

export function chooseWeapon(weapon) {
  draft.weapon = weapon;
  if (!aim()) chooseTarget();
  set(noDefence());
}

export const isSeated = () => table.view.seating.seated.includes(draft.target);
export const asksSeat = () => isSeated() && !draft.answersForSeat;

// Only what is on show is sent. `pool=0` tells the server that the defender has been asked.
export function attack({ withDice }) {
  const { defences, help = {} } = aim();
  const reaction = defences.reactions.includes(draft.reaction) && { [draft.reaction]: (withDice && draft.reactionRoll) || "on" };
  const own = {
    ...draft.positions,
    mod: draft.mod,
    cover: draft.cover,
    pool: (defences.pool && draft.pool) || (!asksSeat() && (defences.pool || defences.shield || isSeated()) ? "0" : ""),
    shield: defences.shield && (draft.shield || (defences.pool_needs_shield && draft.pool > 0)) ? "on" : "",
    guard: Object.fromEntries(Object.entries(draft.guards).filter(([name, amount]) => help.guards?.[name] && amount > 0)),
    screen: help.screens?.includes(draft.screen) ? draft.screen : "",
  };
  return {
    verb: "attack",
    values: { ...approach(aim(), draft.positions.charge), ...own, ...reaction, roll: withDice ? draft.roll : "" },
  };
}

// The same for a whole mob, at one target or spread over a side. What can't go for them all is refused.
export function mobAttack(actor, target) {
  const { pool, shield, guard, screen, cover, ...rest } = aim() ? attack({ withDice: false }).values : {};
  const defence = {
    pool: Number(pool) || (draft.answersForSeat && target === draft.target) ? pool : "",
    shield,
    guard,
    screen,
    cover,
    ...(draft.reaction in rest && { [draft.reaction]: "on" }),
  };
  const isDefended = Object.values({ ...defence, guard: Object.keys(guard ?? {}).length }).some(Boolean);
  const refuse = (error) => set({ refusal: { error } });
  if (draft.roll || draft.reactionRoll)
    return refuse("The engine rolls for a whole mob. Clear the roll, or attack with this one alone.");
  if (isDefended && target !== draft.target)
    return refuse(
      `The defence and cover in the form are ${draft.target}'s alone. Clear them, or have all attack ${draft.target}.`,
    );
  const values = { with: rest.with, ability: rest.ability, ...draft.positions, mod: draft.mod, ...defence, actor, target };
  return sendFromPanel([...pendingParry(), { verb: "attack", values }]);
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
  const isOwnAttack = last.verb === "attack" && last.values.target === draft.target && last.values.actor === turn()?.actor;
  const retry = (values) =>
    (isOwnAttack ? strike : sendFromPanel)(lines.with(-1, { ...last, values: { ...last.values, ...values } }));
  set({ refusal: outcome.error && { ...outcome, retry } });
  return outcome;
}

function attacked(attacker, target) {
  lastTargets.set(attacker, target);
  if (turn()?.actor === attacker) set({ ...noDefence(), mod: "", cover: "", positions: {} });
}

export async function strike(lines) {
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

export async function openWhole(more) {
  const [{ actor }, { target }] = [turn(), draft];
  if (
    await openForm("attack", {
      values: { ...(aim() ? attack({ withDice: true }).values : { actor, target }), ...more },
      first: pendingParry,
    })
  ) {
    draft.roll = "";
    attacked(actor, target);
  }
}
