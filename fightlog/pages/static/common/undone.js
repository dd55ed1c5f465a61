// @ts-check
// What an undo or a rewind took out of the fight, among the steps that stand.
import { h, prose } from "./dom.js";

/** @import { Schemas } from "../../api" */
/** @typedef {Schemas["UndoneStep"]} Undone */

/**
 * For each step, those that were undone just before it. One more list has those after the last.
 * @param {{ entry: number }[]} steps in the order of the fight, where one that was inserted has a later number
 * @param {Undone[]} undone
 */
export function undoneBefore(steps, undone) {
  const left = [...undone];
  const placed = [left.splice(0, 0)];
  let place = Infinity;
  for (const { entry } of steps.toReversed()) {
    place = Math.min(place, entry);
    const later = left.findIndex((each) => each.entry > place);
    placed[0] = later < 0 ? [] : left.splice(later);
    placed.unshift([]);
  }
  placed[0] = left;
  return placed;
}

/** @param {Undone} step */
export const undoneView = ({ entry, by, lines }) =>
  h(
    "p.undone",
    { key: `undone ${entry}` },
    h("span.entry", entry),
    h("span", h("s", prose(lines.join(" "))), ` Undone by entry ${by}.`),
  );
