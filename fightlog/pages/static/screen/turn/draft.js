// What is filled in on the turn panel: whom it is for, and when it is forgotten. `lines.js` says what it sends.
import { table, turnOf } from "../table.js";

const lastTargets = new Map();
export const noDefence = () => ({
  pool: "",
  shield: null, // until the GM says, one that is raised counts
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
  positions: /** @type {Record<string, string>} */ ({}),
  parry: 0,
  refusal: null,
  ...noDefence(),
});
export let draft = blank();
let setAside = null; // the draft of the turn that a readied action has interrupted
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

// While `work` may pass the turn, whatever is typed into Roll is for the next one.
export async function typingAhead(work) {
  rollBefore = draft.roll;
  const outcome = await work();
  rollBefore = null;
  return outcome;
}

// What has gone into an attack is not sent a second time.
export function attacked(attacker, target) {
  lastTargets.set(attacker, target);
  if (turn()?.actor === attacker) set({ ...noDefence(), mod: "", cover: "", positions: {} });
}

export const isSeated = () => table.view.seating.seated.includes(draft.target);
export const asksSeat = () => isSeated() && !draft.answersForSeat;
