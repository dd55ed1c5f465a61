// @ts-check
// Giving a zone another cell, by dragging it or a step at a time.
import { h } from "../../common/dom.js";
import { drag } from "../../field/dragging.js";
import { cellsOf, closedUp } from "../../field/layout.js";
import { act } from "../../forms/sending.js";

/** @typedef {import("../../field/layout.js").Zone} Zone */
/** @typedef {import("../../field/layout.js").Cell} Cell */

const MARGIN = 70; // pixels beyond the outermost cards, where a drop begins a new row or column
const STEPS = /** @type {const} */ ([
  ["left", "←", -1, 0],
  ["up", "↑", 0, -1],
  ["down", "↓", 0, 1],
  ["right", "→", 1, 0],
]);

/** @param {Zone[]} zones @param {Cell} cell */
const nameAt = (zones, { x, y }) => [...cellsOf(zones)].find(([, each]) => each.x === x && each.y === y)?.[0];

/** The others' cells are stored too, or they would lay themselves out anew around it.
 * @param {Zone[]} zones @param {string} name @param {Cell} cell @param {string} encounter */
function putAt(zones, name, cell, encounter) {
  const cells = new Map(cellsOf(zones));
  const [ousted, former] = [nameAt(zones, cell), cells.get(name)];
  if (!former) return;
  if (ousted) cells.set(ousted, former);
  const wanted = closedUp(cells.set(name, cell));
  const lines = zones.flatMap((zone) => {
    const { x, y } = wanted.get(zone.name) ?? cell;
    return x === zone.x && y === zone.y
      ? []
      : { verb: "zone", values: { name: zone.name, x: String(x), y: String(y), encounter } };
  });
  if (lines.length) act(lines);
}

/** The row or column at this place along one axis of the screen, and its extent.
 * @param {number[][]} extents @param {number} at */
function trackAt(extents, at) {
  const tracks = [...new Map(extents.map((each) => [Math.round(each[0]), each])).values()].sort(
    (one, other) => one[0] - other[0],
  );
  const [first, last] = [tracks[0][0], tracks[tracks.length - 1][1]];
  if (at < first - MARGIN || at > last + MARGIN) return null;
  if (at < first) return { index: -1, from: first - 14, to: first - 4 };
  if (at > last) return { index: tracks.length, from: last + 4, to: last + 14 };
  const index = tracks.findIndex(([, end]) => at <= end);
  return { index, from: tracks[index][0], to: tracks[index][1] };
}

/** @param {PointerEvent} press @param {string} name @param {() => Zone[]} zonesNow */
export function dragZone(press, name, zonesNow, encounter = "") {
  drag(press, name, ({ x, y }, field) => {
    const boxes = [...field.querySelectorAll("[data-zone]")].map((card) => card.getBoundingClientRect());
    if (!boxes.length || !zonesNow().length) return null;
    const column = trackAt(
      boxes.map((box) => [box.left, box.right]),
      x,
    );
    const row = trackAt(
      boxes.map((box) => [box.top, box.bottom]),
      y,
    );
    if (!column || !row) return null;
    const cell = field.querySelector("[data-turned]") ? { x: row.index, y: column.index } : { x: column.index, y: row.index };
    const ousted = nameAt(zonesNow(), cell);
    if (ousted === name) return null;
    return {
      box: { left: column.from, right: column.to, top: row.from, bottom: row.to },
      text: ousted ? `Draw it in place of ${ousted}` : "Draw it here",
      drop: () => putAt(zonesNow(), name, cell, encounter),
    };
  });
}

/** @param {Zone[]} zones @param {string} name */
export function shiftButtons(zones, name) {
  const { x, y } = cellsOf(zones).get(name) ?? { x: 0, y: 0 };
  const shift = (/** @type {number} */ across, /** @type {number} */ down) => {
    const cell = document.querySelector("#field [data-turned]") ? { x: x + down, y: y + across } : { x: x + across, y: y + down };
    putAt(zones, name, cell, "");
  };
  return STEPS.map(([way, sign, across, down]) =>
    h(
      "button.quiet",
      { "aria-label": `Draw ${name} further ${way}`, title: `Draw it further ${way}`, onclick: () => shift(across, down) },
      sign,
    ),
  );
}
