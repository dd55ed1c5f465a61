// @ts-check
// What each button of the turn panel would send. All read the one draft. A button that can't carry some part of it
// has a `whyNot`, and is disabled: nothing that is filled in is ever left out in silence.
import { approach } from "../../field/ways.js";
import { screenNow, table } from "../table.js";
import { aim, asksSeat, draft, isSeated, means, targeted, turn } from "./draft.js";

/** @typedef {import("../../../api.d.ts").Schemas} Schemas */
/** @typedef {{ verb: string, values: Record<string, any>, whyNot?: string }} Deed */

export const chosenNames = () => screenNow().rows.flatMap(({ name }) => (table.chosen.has(name) ? name : []));

/** The parry on the slider goes before whatever the combatant does next, all or nothing. @returns {Deed[]} */
export function pendingParry() {
  const values = draft.parry && optionOf("parry")?.values;
  return values ? [{ verb: "parry", values: { ...values, amount: String(draft.parry) } }] : [];
}

/** @param {string} verb @returns {Schemas["Option"] | undefined} */
export const optionOf = (verb) => screenNow().turn?.options.find((each) => each.verb === verb);

export const shieldIsUp = () => Boolean(aim().defences.is_raised && !draft.positions.rear && !asksSeat());

export function usesShield() {
  const { shield, pool_needs_shield: isNeeded } = aim().defences;
  return Boolean(shield && ((draft.shield ?? shieldIsUp()) || (isNeeded && Number(draft.pool) > 0)));
}

/** What belongs to the target alone, as far as it is on show. @param {boolean} withDice */
function defence(withDice) {
  const { defences, help = {} } = aim();
  const guards = Object.entries(draft.guards).filter(([name, amount]) => help.guards?.[name] && amount > 0);
  // `pool=0` tells the server that the defender has been asked.
  const isAnswered = !asksSeat() && (defences.pool || defences.shield || isSeated());
  return {
    cover: draft.cover,
    pool: (defences.pool && draft.pool) || (isAnswered ? "0" : ""),
    shield: usesShield() ? "on" : "",
    guard: guards.length ? Object.fromEntries(guards) : "",
    screen: help.screens?.includes(draft.screen) ? draft.screen : "",
    ...(defences.reactions.includes(draft.reaction) && { [draft.reaction]: (withDice && draft.reactionRoll) || "on" }),
  };
}

const hasDefence = () =>
  Number(draft.pool) || draft.shield != null || draft.reaction || draft.screen || draft.answersForSeat || hasGuards();
const hasGuards = () => Object.values(draft.guards).some(Number);
const forOneOnly = () => (aim() && (hasDefence() || draft.cover) ? `That defence or cover is ${draft.target}'s alone.` : "");

/** What holds whoever is attacked. @returns {Deed["values"]} */
function offence() {
  const { with: weapon, ability } = means()?.targets[0].values ?? {};
  return { with: weapon, ability, ...draft.positions, mod: draft.mod, roll: draft.roll };
}

/** @param {{ withDice: boolean }} how @returns {Deed} */
export function attack({ withDice }) {
  const aimed = aim() ? { ...approach(aim(), draft.positions.charge), ...defence(withDice) } : { target: draft.target };
  return { verb: "attack", values: { actor: turn().actor, ...aimed, ...offence(), roll: withDice ? draft.roll : "" } };
}

/** A whole mob's turn, at the target or spread over a side. @param {string} actor @param {string} target @returns {Deed} */
export function mobAttack(actor, target) {
  const isAimed = target === targeted();
  const given = isAimed && (hasDefence() ? defence(false) : { cover: draft.cover });
  const values = { ...offence(), ...given, "give-up": draft.parry ? String(draft.parry) : "", actor, target };
  const hasDice = draft.roll || (draft.reaction && draft.reactionRoll);
  const whyNot = hasDice ? "Not with a typed roll." : isAimed ? "" : forOneOnly();
  return { verb: "attack", values, whyNot };
}

/** @param {string[]} target @returns {Deed} */
export function areaAttack(target) {
  const { actor, interrupt } = means().targets[0].values;
  return { verb: "attack", values: { actor, interrupt, ...offence(), target, area: "on" }, whyNot: forOneOnly() };
}

/** @param {string} zone @returns {Deed} */
export const zoneAttack = (zone) => ({ verb: "bombard", values: { actor: turn().actor, ...offence(), zone } });

/** Such as a grapple: the attack in the form, made another way. @param {Schemas["Option"]} option @returns {Deed} */
function otherAttack({ verb, values, at = {}, barred = {} }) {
  const { with: weapon, ability, ...rest } = offence();
  if (weapon || ability) return { verb, values, whyNot: `Only a plain attack is made with the ${means().weapon}.` };
  const own = at[draft.target];
  if (!own && barred[draft.target]) return { verb, values, whyNot: barred[draft.target] };
  const way = own && rest.charge ? { ...own, pace: "" } : (own ?? values);
  return { verb, values: { ...way, ...(own && aim() && defence(true)), ...rest } };
}

/** Any other verb: at the target or whoever is chosen, with the roll and the modifier.
 * @param {Schemas["Option"]} option @returns {Deed} */
export function otherAction(option) {
  const { verb, at = {}, barred = {} } = option;
  if (option.is_an_attack) return otherAttack(option);
  const chosen = chosenNames();
  const isAimed = option.is_aimed && verb !== "finish"; // which is for the fallen, whom the form seldom has
  const whom = [...(option.is_aimed ? [draft.target] : []), ...chosen].find((name) => at[name]);
  const values = {
    ...(whom ? at[whom] : option.values),
    ...(option.rolls && { roll: draft.roll, mod: draft.mod }),
    ...(option.is_anyones && chosen.length > 0 && { actor: chosen, interrupt: "" }),
    ...(verb === "parry" && draft.parry && { amount: String(draft.parry) }),
  };
  return { verb, values, whyNot: isAimed && !whom ? barred[draft.target] : "" };
}

/** On those who are chosen, if they are of the side that it is for; or else on the target, if it is for one foe.
 * @param {Schemas["AbilityChoice"]} ability @returns {Deed} */
export function abilityUse({ verb = "use", values, needless }) {
  const isFoe = (/** @type {unknown} */ name) => screenNow().rows.some((row) => row.name === name && row.team === "foe");
  const likely = [values.names ?? []].flat();
  const fitting = (/** @type {string[]} */ names) => names.filter((name) => likely.length && isFoe(name) === isFoe(likely[0]));
  const [names] = [fitting(chosenNames()), fitting(likely.length === 1 && aim() ? [draft.target] : []), likely].filter(
    (some) => some.length,
  );
  const dice = Object.entries({ roll: draft.roll, mod: draft.mod }).filter(([key]) => !needless.includes(key));
  return { verb, values: { ...values, ...Object.fromEntries(dice), names } };
}
