// @ts-check
// The path of a link between two cards. One that would pass under a third goes round by the gaps between them.

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

const LANES = [0, -0.25, 0.25]; // of a gap's width, so that links which share one can be told apart
const INSIDE = 8; // how far under a card a link begins, to clear its rounded corner

export const centreOf = (/** @type {Box} */ box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });

/** @param {Box} one @param {Box} other @param {Box[]} cards @param {number} gap @param {number} index */
export function linkPath(one, other, cards, gap, index) {
  const [from, to] = [centreOf(one), centreOf(other)];
  const [across, down] = [Math.sign(Math.round(to.x - from.x)), Math.sign(Math.round(to.y - from.y))];
  const side = (/** @type {Box} */ box, /** @type {number} */ way, by = 0) => (way < 0 ? box.left - by : box.right + by);
  const edge = (/** @type {Box} */ box, /** @type {number} */ way, by = 0) => (way < 0 ? box.top - by : box.bottom + by);
  const start = { x: across ? side(one, across, -INSIDE) : from.x, y: down ? edge(one, down, -INSIDE) : from.y };
  const end = { x: across ? side(other, -across, -INSIDE) : to.x, y: down ? edge(other, -down, -INSIDE) : to.y };
  const isBetween = (/** @type {Box} */ box) =>
    box !== one &&
    box !== other &&
    box.right - 2 * INSIDE > Math.min(start.x, end.x) &&
    box.left + 2 * INSIDE < Math.max(start.x, end.x) &&
    box.bottom - 2 * INSIDE > Math.min(start.y, end.y) &&
    box.top + 2 * INSIDE < Math.max(start.y, end.y);
  if (!cards.some(isBetween)) return { d: `M${start.x} ${start.y}L${end.x} ${end.y}`, goesRound: false };

  const out = gap * (0.5 + LANES[index % LANES.length]);
  const [x, y] = [side(one, across, -1.5 * gap), edge(other, -down, -gap)];
  let d = `M${x} ${from.y}V${edge(one, down, out)}H${side(other, -across, out)}V${y}H${to.x}`;
  if (!down) d = `M${x} ${from.y}V${one.bottom + out}H${side(other, -across, -1.5 * gap)}V${to.y}`;
  if (!across) d = `M${from.x} ${edge(one, down, -gap)}H${one.right + out}V${y}H${to.x}`;
  return { d, goesRound: true };
}
