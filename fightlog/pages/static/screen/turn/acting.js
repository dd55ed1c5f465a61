// @ts-check
// Carrying out what a button of the turn panel stands for: at once, or through its form.
import { openForm } from "../../forms/form.js";
import { send } from "../../forms/sending.js";
import { table, turnOf } from "../table.js";
import { attacked, draft, set, turn, typingAhead } from "./draft.js";
import { attack, pendingParry } from "./lines.js";

/** @typedef {import("./lines.js").Deed} Deed */

let isStriking = false;

/** A refusal is shown in the panel, and its remedies change the last line.
 * @param {(Deed | string)[]} deeds @param {object} [how] @returns {Promise<{ done?: boolean }>} */
export async function sendFromPanel(deeds, how) {
  const lines = deeds.map((each) => (typeof each === "string" ? each : { verb: each.verb, values: each.values }));
  const outcome = await typingAhead(() => send(lines, how));
  const last = lines[lines.length - 1];
  const retry = (/** @type {object} */ values) => {
    if (typeof last === "string") return;
    const isOwnAttack = last.verb === "attack" && last.values.target === draft.target && last.values.actor === turn()?.actor;
    (isOwnAttack ? strike : sendFromPanel)(lines.with(-1, { ...last, values: { ...last.values, ...values } }));
  };
  set({ refusal: outcome.error && { ...outcome, retry } });
  return outcome;
}

/** The roll is cleared at once, so that the next can be typed, and comes back if it was not used.
 * @param {(Deed | string)[]} deeds */
export async function strike(deeds = [...pendingParry(), attack({ withDice: true })]) {
  if (isStriking) return;
  const [{ actor }, { target, roll }, sentIn] = [turn(), draft, turnOf(table.screen)];
  isStriking = true;
  set({ roll: "" });
  const { done } = await sendFromPanel(deeds);
  isStriking = false;
  if (done) attacked(actor, target);
  else if (sentIn === turnOf(table.screen) && !draft.roll) {
    draft.roll = roll;
    table.redraw();
  }
}

/** Once the form has been sent, what it took from the draft is not there to be sent again.
 * @param {Deed} deed @param {{ isAnAttack?: boolean } & Record<string, unknown>} [how] */
export async function openDeed({ verb, values }, { isAnAttack, ...how } = {}) {
  const [{ actor }, { target }] = [turn(), draft];
  if (!(await openForm(verb, { first: pendingParry, ...how, values })) || turn()?.actor !== actor) return;
  set(Object.fromEntries(["roll", "mod"].flatMap((key) => (key in values ? [[key, ""]] : []))));
  if (isAnAttack) attacked(actor, target);
}
