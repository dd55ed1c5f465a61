// @ts-check
// A group's line laid open, to be corrected, dropped or rolled again as one.
import { h, span } from "../common/dom.js";
import { call } from "../common/server.js";
import { afterLoading, footer, openDialog } from "../forms/dialog.js";
import { Form } from "../forms/form.js";
import { page } from "../forms/sending.js";

/** @import { Schemas } from "../../api" */
/** @typedef {Schemas["CorrectionMade"]} Made */

/** @param {number[]} entries */
export const entriesNamed = (entries) => `${entries.length > 1 ? "entries" : "entry"} ${span(entries)}`;

/**
 * @param {Made[]} made all the corrections in force
 * @param {number[]} steps
 * @param {(label: string, line: string) => unknown} button
 */
export function takingBack(made, steps, button) {
  // The correction that put a step in is taken back by dropping that step.
  const corrects = (/** @type {Made} */ each) =>
    each.steps.some((step, place) => steps.includes(step) && step !== each.entries[place]);
  return made.filter(corrects).map((each) => button(`Take back its correction in ${entriesNamed(each.entries)}`, each.take_back));
}

/**
 * @param {Schemas["WholeLine"]} line
 * @param {Made[]} made
 */
function showLine({ title, entries, own, form: spec, told, has_dice: hasDice }, made) {
  const form = new Form(spec, { fix: own });
  const sends = (/** @type {string} */ label, /** @type {string} */ line) =>
    h("button.once", { onclick: () => form.submit([line]) }, label);
  const view = (/** @type {unknown} */ dialog) => [
    h("p.told", { tabindex: -1, "data-first": true }, `${title}. What you change here changes for each of them.`),
    h(
      "div.halves",
      h(
        "div.stack",
        h("div.line.claims", takingBack(made, entries, sends)),
        form.fields(),
        h("div.line", sends("Drop them all", `drop ${entries}`), hasDice && sends("Reroll them all", `reroll ${own}`)),
      ),
      h(
        "div.stack",
        told.map((each) => h("p.soft", each)),
      ),
    ),
    footer(dialog, "See what changes", form.remarks()),
  ];
  return form.within(openDialog(`Entries ${span(entries)}`, view, { onSubmit: () => form.submit(), size: "wide entry-dialog" }));
}

/**
 * Resolves, once its dialog has closed, to whether anything was corrected.
 * @param {number} number any of its entries
 * @param {Made[]} made
 */
export const openLine = (number, made) =>
  afterLoading(
    () => call(`/api/entry/${number}/line`),
    (/** @type {string} */ error) => page.say({ error }),
    (/** @type {Schemas["WholeLine"]} */ line) => showLine(line, made),
  );
