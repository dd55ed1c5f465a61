// @ts-check
// What the forms that start, reinforce and end a fight have in common.
import { menu } from "../../common/controls.js";

/** @typedef {import("../../../api").Schemas["View"]["rows"][0]} Row */

/** A handler that is given the control, and draws its dialog again.
 * @param {{ redraw: Function }} dialog @param {(control: HTMLInputElement) => unknown} take */
export const changing = (dialog, take) => (/** @type {Event} */ event) => {
  take(/** @type {HTMLInputElement} */ (event.target));
  dialog.redraw();
};

/** @param {string[]} zones @param {string} usual Where they will be if none is chosen. */
export const zoneMenu = (zones, usual, props = {}) =>
  zones.length > 0 &&
  menu([["", usual || "Not placed"], ...[...new Set(zones)].filter((zone) => zone !== usual).map((zone) => [zone])], props);

/** A mob's members go together, if `stateOf` says the same of them.
 * @param {Row[]} rows @param {(row: Row) => string} stateOf */
export function inGroups(rows, stateOf) {
  /** @type {Map<string, Row[]>} */
  const groups = new Map();
  for (const row of rows) {
    const key = JSON.stringify([row.mob || [row.name], stateOf(row)]);
    groups.set(key, [...(groups.get(key) ?? []), row]);
  }
  return [...groups.values()].map((members) => ({
    label: members.length > 1 ? `${members[0].mob} ×${members.length}` : members[0].name,
    names: members.map((row) => row.name),
    state: stateOf(members[0]),
    first: members[0],
  }));
}
