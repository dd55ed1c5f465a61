// @ts-check
// The players' page on a screen for the whole table, which nobody scrolls. Its text has a least size, so a panel
// that has too much in it gives up room and detail, by the steps that tv.css has for `data-squeeze`.
import { $, keepInSight } from "../common/dom.js";

export const largeScreen = matchMedia("(min-width: 64rem) and (min-height: 36rem) and (orientation: landscape)");
const STEPS = ["1", "2", "3", "4"];

const overflows = (/** @type {Element} */ box) =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** @param {HTMLElement | null} box @param {(box: HTMLElement) => boolean} isTooFull */
function squeeze(box, isTooFull = overflows) {
  if (!box) return;
  box.dataset.squeeze = "";
  for (const step of STEPS) if (isTooFull(box)) box.dataset.squeeze += ` ${step}`;
}

/** The newest two passages must fit, as one of them may only pass the turn. Of the rest, no half line is shown.
 * @param {HTMLElement} box */
function fitStory(box) {
  const isCut = (/** @type {Element} */ part) => part.getBoundingClientRect().bottom > box.getBoundingClientRect().bottom - 6;
  const lines = [...box.querySelectorAll("p")];
  squeeze(box, () => [...box.querySelectorAll(".latest > :nth-child(-n + 2)")].some(isCut));
  for (const line of lines) line.toggleAttribute("data-cut", line !== lines[0] && isCut(line));
}

export function fitToScreen() {
  const [field, order] = [$(".the-field .battlefield"), $(".the-order")];
  squeeze(field);
  squeeze(order);
  fitStory($(".the-story"));
  // What is too large even so follows the turn.
  keepInSight(order, $(".row.active", order));
  if (field) keepInSight(field, $(".zone.active", field));
}
