// @ts-check
// What the GM should know of the fight's file, such as that a sync has taken entries away, and what can be done.
import { draw, h } from "../common/dom.js";
import { call, newestOnly } from "../common/server.js";

/** @typedef {{ kind: string, what: string, advice: string, entries: number, copy: number }} Notice */
/** @typedef {{ text?: string, error?: string }} Outcome */

const MERGEABLE = ["older", "different"];
const DISMISSIBLE = [...MERGEABLE, "unrelated"];

/**
 * Gives the function that brings the notices in this element up to date.
 * @param {Element} element
 * @param {(outcome: Outcome) => void} say
 */
export function noticesIn(element, say) {
  /** @type {Notice[]} */
  let shown = [];
  let isBusy = false;
  const newest = newestOnly();

  /** @param {string} label @param {string} action @param {Notice} notice @param {string} [kind] */
  function button(label, action, { copy }, kind) {
    async function onclick() {
      isBusy = true;
      redraw();
      say(await call("/notices", { action, copy }));
      isBusy = false;
      await load();
    }
    return h("button", { class: kind, disabled: isBusy, onclick }, label);
  }

  function redraw() {
    draw(
      element,
      shown.map((notice) =>
        h(
          "div.chance.line.notice",
          { key: `${notice.kind} ${notice.copy}`, role: "alert" },
          h("p.grow", "⚠ ", notice.what),
          MERGEABLE.includes(notice.kind) && button("Merge them in", "merge", notice, "main"),
          (notice.copy > 0 || notice.kind === "damaged") &&
            button(notice.copy ? "Recover to a new file" : "Salvage to a new file", "recover", notice),
          DISMISSIBLE.includes(notice.kind) && button("Dismiss", "dismiss", notice),
        ),
      ),
    );
  }

  async function load() {
    const answer = await newest(call("/notices"));
    if (Array.isArray(answer)) shown = answer;
    redraw();
  }

  /** @param {boolean} mayBeAny */
  return (mayBeAny) => (mayBeAny || shown.length > 0) && load();
}
