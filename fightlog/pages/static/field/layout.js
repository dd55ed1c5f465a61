// @ts-check
// Which cell of a grid each zone is drawn in. It does not depend on the screen, so that every view has the same map.

/** @typedef {import("../../api.d.ts").Schemas["ZoneStatus"]} Zone */
/** @typedef {{ x: number, y: number }} Cell */
/** @typedef {{ cells: Map<string, Cell>, taken: Set<number>, bounds: number[], cost: number }} Attempt */

const EFFORT = 1200; // attempts kept, times zones: a few zones are laid out well, and many quickly
const COSTS = { row: 1.2, cell: 0.15, extraColumn: 40, crossing: 6, upright: 0.1, backwards: 0.02 };
const STEPS = [0, 1, -1, 2, -2].flatMap((y) => [0, 1, -1, 2, -2].map((x) => ({ x, y })));

// Half-way between two cells. Links that cross share such a point, as do a link and a zone that it passes under.
const midpoint = (/** @type {Cell} */ one, other = one) => (one.x + other.x) * 4096 + one.y + other.y;

/** Each comes after one that it is linked to, if any, and a branch is followed to its end.
 * @param {Zone[]} zones @param {Zone[]} first */
function alongTheLinks(zones, first) {
  const named = new Map(zones.map((zone) => [zone.name, zone]));
  const order = new Set(first);
  const follow = (/** @type {Zone} */ zone) => {
    order.add(zone);
    for (const name of zone.next ?? []) {
      const other = named.get(name);
      if (other && !order.has(other)) follow(other);
    }
  };
  const ends = zones.filter((zone) => (zone.next ?? []).length === 1);
  for (const zone of [...first, ...ends, ...zones]) follow(zone);
  return [...order];
}

/** @param {Attempt} attempt @param {Zone} zone */
const neighboursIn = ({ cells }, zone) => (zone.next ?? []).flatMap((name) => cells.get(name) ?? []);

const areaOf = (/** @type {number[]} */ [left, right, top, bottom]) => (right - left + 1) * (bottom - top + 1);

/** What it would cost to put a zone in this cell.
 * @param {Attempt} attempt @param {Cell} cell @param {Cell[]} neighbours @param {number} columns */
function priced(attempt, cell, neighbours, columns) {
  const [left, right, top, bottom] = attempt.bounds;
  const bounds = [Math.min(left, cell.x), Math.max(right, cell.x), Math.min(top, cell.y), Math.max(bottom, cell.y)];
  let cost = attempt.cost + (cell.x < left || cell.y < top ? COSTS.backwards : 0);
  if (cell.y < top || cell.y > bottom) cost += COSTS.row;
  if ((cell.x < left || cell.x > right) && bounds[1] - bounds[0] >= columns) cost += COSTS.extraColumn;
  cost += COSTS.cell * (areaOf(bounds) - areaOf(attempt.bounds));
  if (attempt.taken.has(midpoint(cell))) cost += COSTS.crossing;
  for (const other of neighbours) {
    const [across, down] = [Math.abs(cell.x - other.x), Math.abs(cell.y - other.y)];
    cost += 2 * (across ** 2 + down ** 2) + COSTS.upright * down * (1 + 1 / (1 + attempt.cells.size));
    if (attempt.taken.has(midpoint(cell, other))) cost += COSTS.crossing;
  }
  if (!neighbours.length) cost += COSTS.upright * Math.abs(cell.x + columns * cell.y);
  return { attempt, cell, neighbours, bounds, cost };
}

/** @param {Attempt} attempt @param {Zone} zone @param {number} columns */
function choicesFor(attempt, zone, columns) {
  const neighbours = neighboursIn(attempt, zone);
  const [left, , , bottom] = attempt.bounds;
  const near = neighbours.at(-1) ?? [...attempt.cells.values()].at(-1) ?? { x: 0, y: 0 };
  const used = new Set([...attempt.cells.values()].map((cell) => midpoint(cell)));
  const atTheFoot = Array.from({ length: 2 * columns }, (_, at) => ({
    x: left + (at % columns),
    y: bottom + Math.floor(at / columns),
  }));
  const cells = [...STEPS.map(({ x, y }) => ({ x: near.x + x, y: near.y + y })), ...atTheFoot];
  return cells.filter((cell) => !used.has(midpoint(cell))).map((cell) => priced(attempt, cell, neighbours, columns));
}

/** @param {ReturnType<typeof priced>} choice @param {Zone} zone @returns {Attempt} */
function taking({ attempt, cell, neighbours, bounds, cost }, zone) {
  const taken = new Set([...attempt.taken, midpoint(cell), ...neighbours.map((other) => midpoint(cell, other))]);
  return { cells: new Map(attempt.cells).set(zone.name, cell), taken, bounds, cost };
}

/** The same arrangement from 0, without its empty rows and columns.
 * @param {Map<string, Cell>} cells @returns {Map<string, Cell>} */
export function closedUp(cells) {
  const ranks = (/** @type {"x" | "y"} */ axis) =>
    [...new Set([...cells.values()].map((cell) => cell[axis]))].sort((one, other) => one - other);
  const [columns, rows] = [ranks("x"), ranks("y")];
  return new Map([...cells].map(([name, { x, y }]) => [name, { x: columns.indexOf(x), y: rows.indexOf(y) }]));
}

/** How many columns, or rows. @param {Map<string, Cell>} cells @param {"x" | "y"} axis */
export const tracksIn = (cells, axis) => 1 + Math.max(...[...cells.values()].map((cell) => cell[axis]));

/** A beam search, round the zones that have a cell of their own.
 * @param {Zone[]} zones */
function searched(zones) {
  const stored = zones.flatMap(({ name, x, y }) => (x == null || y == null ? [] : [/** @type {const} */ ([name, { x, y }])]));
  const fixed = closedUp(
    new Map(stored.filter(([, cell], at) => stored.findIndex(([, each]) => midpoint(each) === midpoint(cell)) === at)),
  );
  const order = alongTheLinks(
    zones,
    zones.filter(({ name }) => fixed.has(name)),
  );
  if (!fixed.size) fixed.set(order[0].name, { x: 0, y: 0 });
  /** @type {Attempt[]} */
  let attempts = [{ cells: new Map(), taken: new Set(), bounds: [0, 0, 0, 0], cost: 0 }];
  const columns = zones.length === 5 || zones.length === 6 ? 3 : 4;
  const kept = Math.ceil(EFFORT / zones.length / Math.max(1, zones.length / 20));
  for (const zone of order) {
    const cell = fixed.get(zone.name);
    const choices = attempts.flatMap((attempt) =>
      cell ? priced(attempt, cell, neighboursIn(attempt, zone), columns) : choicesFor(attempt, zone, columns),
    );
    choices.sort((one, other) => one.cost - other.cost);
    attempts = choices.slice(0, kept).map((choice) => taking(choice, zone));
  }
  return closedUp(attempts[0].cells);
}

const MOST_REMEMBERED = 32;
/** @type {Map<string, Map<string, Cell>>} */
const layouts = new Map();

/** The hidden are fitted in afterwards, since the players' pages lay the rest out without them.
 * But not at the price of another row, which might not fit on the screen.
 * @param {Zone[]} zones */
function laidOut(zones) {
  const seen = zones.filter((zone) => !zone.hidden);
  if (!seen.length || seen.length === zones.length || zones.some((zone) => zone.hidden && zone.x != null)) return searched(zones);
  const cells = searched(
    seen.map((zone) => ({ ...zone, next: zone.next.filter((name) => seen.some((each) => each.name === name)) })),
  );
  const [agreeing, free] = [searched(zones.map((zone) => ({ ...zone, ...cells.get(zone.name) }))), searched(zones)];
  return tracksIn(agreeing, "y") > tracksIn(free, "y") ? free : agreeing;
}

/** @param {Zone[]} zones */
export function cellsOf(zones) {
  const key = JSON.stringify(zones.map(({ name, next, hidden, x, y }) => [name, next, hidden, x, y]));
  const cells = layouts.get(key) ?? laidOut(zones);
  if (layouts.size >= MOST_REMEMBERED) layouts.clear();
  layouts.set(key, cells);
  return cells;
}
