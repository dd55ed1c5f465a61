// @ts-check
// What the GM should know of the fight's file, such as that a sync has taken entries away, and what can be done.
import { draw, h } from "../common/dom.js";
import { call } from "../common/server.js";
import { openAudit } from "../disputes/audit.js";

/** @import { Schemas } from "../../api" */
/** @typedef {Schemas["Notice"]} Notice */

/** @type {Notice["kind"][]} */
const MERGEABLE = ["older", "different"];
/** @type {Notice["kind"][]} */
const DISMISSIBLE = [...MERGEABLE, "unrelated"];

/**
 * Gives the function that shows notices in this element. Given none, as when the file can't be read, it asks for them.
 * @param {Element} element
 * @param {(outcome: Schemas["Said"] | Schemas["Failure"]) => void} say
 */
export function noticesIn(element, say) {
  /** @type {Notice[]} */
  let shown = [];
  let isBusy = false;
  let turn = 0;

  /** @param {string} label @param {Schemas["ActOnNoticeRequest"]["action"]} action @param {Notice} notice @param {string} [kind] */
  function button(label, action, { copy = 0 }, kind) {
    async function onclick() {
      isBusy = true;
      redraw();
      say(await call("/api/notices", { action, copy }));
      isBusy = false;
      await show();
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
          (notice.copy || notice.kind === "damaged") &&
            button(notice.copy ? "Recover to a new file" : "Salvage to a new file", "recover", notice),
          notice.kind === "altered" && h("button", { onclick: openAudit }, "Check the log"),
          DISMISSIBLE.includes(notice.kind) && button("Dismiss", "dismiss", notice),
        ),
      ),
    );
  }

  /** @param {Notice[]} [notices] */
  async function show(notices) {
    const mine = ++turn;
    const latest = notices ?? (await call("/api/notices"));
    if (mine === turn && Array.isArray(latest)) shown = latest;
    redraw();
  }

  return show;
}
