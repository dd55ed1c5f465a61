// @ts-check
// Dragging with a mouse, a pen or a finger. What letting go would do is said beside the pointer all the while.
import { draw, h, prose } from "../common/dom.js";

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ box: import("./links.js").Box, text: string, isRefused?: boolean, drop: () => unknown }} Aim */

const SLACK = 6; // pixels that a tap may wander
const EDGE = 28; // within which of the field's top or foot it scrolls

/** The card under the pointer. @param {Point} point @param {Element} within */
export function zoneAt({ x, y }, within) {
  const card = /** @type {HTMLElement | null | undefined} */ (document.elementFromPoint(x, y)?.closest("[data-zone]"));
  return card && within.contains(card) ? { name: card.dataset.zone ?? "", box: card.getBoundingClientRect() } : null;
}

/** @param {HTMLElement} layer @param {string} what @param {Point} point @param {Aim | null} aim */
function showDrag(layer, what, { x, y }, aim) {
  const px = (/** @type {Record<string, number>} */ sizes) =>
    Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, `${size}px`]));
  const { left = 0, top = 0, right = 0, bottom = 0 } = aim?.box ?? {};
  const tone = aim?.isRefused && "barred";
  draw(
    layer,
    aim && h("div.landing", { class: tone, style: px({ left, top, width: right - left, height: bottom - top }) }),
    h("div.carried", { class: tone, style: px({ "--at-x": x, "--at-y": y }) }, h("b", what), aim && h("span", prose(aim.text))),
  );
}

/** @param {Element} field @param {Point} point */
function scrollTowards(field, { y }) {
  const scrolls = field.scrollHeight > field.clientHeight;
  const { top, bottom } = scrolls ? field.getBoundingClientRect() : { top: 0, bottom: innerHeight };
  (scrolls ? field : window).scrollBy(0, y < top + EDGE ? -EDGE / 3 : y > bottom - EDGE ? EDGE / 3 : 0);
}

/** A press that does not move stays a click.
 * @param {PointerEvent} press @param {string} what @param {(point: Point, field: Element) => Aim | null} aimAt */
export function drag(press, what, aimAt) {
  const field = /** @type {Element} */ (press.target).closest(".battlefield");
  if (press.button || !press.isPrimary || !field) return;
  const layer = Object.assign(document.createElement("div"), { className: "dragging" });
  const listening = new AbortController();
  /** @type {Aim | null} */
  let shown = null;
  let [point, isCancelled] = [{ x: press.clientX, y: press.clientY }, false];

  const follow = () => {
    if (!layer.isConnected) return;
    scrollTowards(field, point);
    showDrag(layer, what, point, (shown = aimAt(point, field)));
  };
  const ticking = setInterval(follow, 40);

  /** @param {PointerEvent} event */
  function onMove({ isPrimary, clientX: x, clientY: y }) {
    if (!isPrimary || isCancelled) return;
    if (!layer.isConnected && Math.hypot(x - press.clientX, y - press.clientY) > SLACK) document.body.append(layer);
    point = { x, y };
    follow();
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key }) {
    if (key !== "Escape" || !layer.isConnected) return;
    [shown, isCancelled] = [null, true];
    layer.remove();
  }

  /** @param {PointerEvent} event */
  function onEnd({ isPrimary, type }) {
    if (!isPrimary) return;
    const wasDragged = layer.isConnected || isCancelled;
    clearInterval(ticking);
    layer.remove();
    if (wasDragged) addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: listening.signal });
    setTimeout(() => listening.abort());
    // The fight may have moved on meanwhile, and only what was shown may be done.
    const aim = shown && type === "pointerup" && field && aimAt(point, field);
    if (aim && aim.text === shown?.text) aim.drop();
    [shown, isCancelled] = [null, true];
  }

  const { signal } = listening;
  addEventListener("pointermove", onMove, { signal });
  addEventListener("keydown", onKey, { signal });
  addEventListener("pointerup", onEnd, { signal });
  addEventListener("pointercancel", onEnd, { signal });
}
