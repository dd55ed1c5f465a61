// @ts-check
// What can be drawn only once the browser has laid the cards out: links, engagements, shields, and tokens on the move.
import { draw, h } from "../common/dom.js";
import { centreOf, linkPath } from "./links.js";

/** @typedef {import("./links.js").Box} Box */
/** @typedef {{ zones: import("./layout.js").Zone[], rows: import("./tokens.js").Row[], columns: number, lines: number }} Scene */

const NARROWEST_CARD = 108; // pixels, below which a wide map is turned on its side
const MOVE = { duration: 450, easing: "cubic-bezier(.3, 0, .2, 1)" };

/** @type {WeakMap<Element, { scene: Scene, places: Map<string, { x: number, y: number }> }>} */
const overlaid = new WeakMap();

/** By offsets, which a token's animation does not affect. @param {HTMLElement} element @param {HTMLElement} ground */
function boxWithin(element, ground) {
  let [left, top] = [0, 0];
  for (let at = element; at && at !== ground; at = /** @type {HTMLElement} */ (at.offsetParent)) {
    left += at.offsetLeft;
    top += at.offsetTop;
  }
  return { left, top, right: left + element.offsetWidth, bottom: top + element.offsetHeight };
}

/** @param {HTMLElement} ground @param {string} kind */
function partsOf(ground, kind) {
  const parts = /** @type {NodeListOf<HTMLElement>} */ (ground.querySelectorAll(`[data-${kind}]`));
  return new Map([...parts].map((part) => [part.dataset[kind] ?? "", part]));
}

/** @param {HTMLElement} ground @param {Scene} scene @param {Map<string, Box>} cards */
function drawLinks(ground, { zones }, cards) {
  const gap = parseFloat(getComputedStyle(/** @type {Element} */ (ground.querySelector(".zones"))).columnGap);
  const [boxes, hidden] = [[...cards.values()], new Set(zones.filter((zone) => zone.hidden).map((zone) => zone.name))];
  const pairs = zones.flatMap(({ name, next = [] }) => next.filter((other) => name < other).map((other) => [name, other]));
  const paths = pairs.map((pair, index) => {
    const [one, other] = pair.map((name) => cards.get(name));
    if (!one || !other) return null;
    const { d, goesRound } = linkPath(one, other, boxes, gap, index);
    return h("path", { d, class: [goesRound && "round", pair.some((name) => hidden.has(name)) && "veiled"] });
  });
  draw(ground.querySelector(".links"), paths);
}

/** @param {HTMLElement} ground @param {Scene} scene @param {Map<string, { x: number, y: number }>} places */
function drawEngagements(ground, { rows }, places) {
  const lines = rows.flatMap(({ name, engaged = [] }) =>
    engaged.map((other) => {
      const [from, to] = [places.get(name), places.get(other)];
      return from && to && name < other && h("path", { key: `${name} ${other}`, d: `M${from.x} ${from.y}L${to.x} ${to.y}` });
    }),
  );
  draw(ground.querySelector(".engagements"), lines);
}

/** @param {HTMLElement} ground @param {boolean} mayMove */
function overlay(ground, mayMove) {
  const known = overlaid.get(ground);
  if (!known || !ground.offsetWidth) return;
  const { scene, places: before } = known;
  const isCramped = (ground.parentElement?.clientWidth ?? 0) < scene.columns * NARROWEST_CARD;
  ground.toggleAttribute("data-turned", isCramped && scene.columns > scene.lines);

  const tokens = partsOf(ground, "token");
  const cards = new Map([...partsOf(ground, "zone")].map(([name, card]) => [name, boxWithin(card, ground)]));
  const placeOfDisc = (/** @type {HTMLElement} */ each) =>
    centreOf(boxWithin(/** @type {HTMLElement} */ (each.firstChild), ground));
  known.places = new Map([...tokens].map(([name, each]) => [name, placeOfDisc(each)]));
  drawLinks(ground, scene, cards);
  drawEngagements(ground, scene, known.places);

  const moves = mayMove && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const { name, zone = "", facing = "" } of scene.rows) {
    const [element, from, to] = [tokens.get(name), before.get(name), known.places.get(name)];
    if (!element || !to) continue;
    const [faced, own] = [cards.get(facing), cards.get(zone)];
    if (faced) {
      const [eye, aim] = [own && own !== faced ? centreOf(own) : to, centreOf(faced)];
      element.style.setProperty("--facing", `${Math.atan2(aim.y - eye.y, aim.x - eye.x)}rad`);
    }
    if (moves && from && Math.hypot(from.x - to.x, from.y - to.y) > 2) {
      element.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"], zIndex: [3, 3] }, MOVE);
    }
  }
}

// It waits for the next frame, since turning the map changes the very size that is being watched.
const resizing = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.isConnected) requestAnimationFrame(() => overlay(/** @type {HTMLElement} */ (target), false));
    else resizing.unobserve(target);
  }
});

/** @param {HTMLElement} ground @param {Scene} scene */
export function finishDrawing(ground, scene) {
  if (!overlaid.has(ground)) resizing.observe(ground);
  overlaid.set(ground, { scene, places: overlaid.get(ground)?.places ?? new Map() });
  overlay(ground, true);
}
