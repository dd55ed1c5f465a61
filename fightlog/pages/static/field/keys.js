// @ts-check
// The arrow keys go to the nearest token or button that way, so that a crowded field needs no long run of tabs.
import { centreOf } from "./links.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {KeyboardEvent} event */
export function onArrow(event) {
  const [target, field] = /** @type {HTMLElement[]} */ ([event.target, event.currentTarget]);
  if (!ARROWS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  const [[across, down], from] = [ARROWS[event.key], centreOf(target.getBoundingClientRect())];
  const ahead = [...field.querySelectorAll("button")].flatMap((button) => {
    const { x, y } = centreOf(button.getBoundingClientRect());
    const [along, aside] = [(x - from.x) * across + (y - from.y) * down, (x - from.x) * down + (y - from.y) * across];
    return along > 4 || target === field ? { button, distance: target === field ? 0 : along + 3 * Math.abs(aside) } : [];
  });
  event.preventDefault();
  ahead.sort((one, other) => one.distance - other.distance)[0]?.button.focus();
}
