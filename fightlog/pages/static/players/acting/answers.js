// @ts-check
// Sending one of the phone's own buttons, and showing what came of it.
import { h, prose } from "../../common/dom.js";
import { call } from "../../common/server.js";
import { sums } from "../../common/working.js";
import { errorLine } from "../../forms/dialog.js";
import { send } from "../../forms/sending.js";
import { phone } from "../seat.js";

/** @typedef {import("../../../api.d.ts").Schemas} Schemas */
/** @typedef {{ verb: string, values: object }} Filled */
/** @typedef {{ number?: number, error?: string, text?: string, waiting?: boolean, written?: boolean, remedies?: Schemas["Remedy"][] }} Outcome */

/** @type {Outcome & { working?: Schemas["Section"][], retry?: (values: object) => void }} */
let said = {};

export const forgetAnswer = () => (said = {});
export const answeredStep = () => said.number;

/** After a roll of their own, its working is shown at once. @param {Outcome} outcome @param {(values: object) => void} [retry] */
export async function report(outcome, retry) {
  /** @type {typeof said} */
  const mine = (said = { ...outcome, text: outcome.waiting ? "" : outcome.text, retry });
  if (phone.table) phone.redraw();
  if (!outcome.written) return;
  const why = await call(`/api/why/${outcome.number}`);
  const explanation = "explanation" in why ? why.explanation : null;
  mine.working = explanation?.sections.filter((/** @type {Schemas["Section"]} */ section) => section.rows?.length) ?? [];
  if (phone.table) phone.redraw();
}

/** A refusal's remedy sends it again, with other values for the last. @param {Filled[]} lines @param {() => void} [onDone] */
export async function act(lines, onDone) {
  const outcome = await send(lines);
  if (outcome.done) return onDone?.();
  const last = lines[lines.length - 1];
  report(outcome, (values) => act([...lines.slice(0, -1), { ...last, values: { ...last.values, ...values } }], onDone));
}

/** @param {unknown[]} inside @param {() => unknown} onDismiss */
export const dismissible = (inside, onDismiss) =>
  h("div.conflict.dismissible", h("div.stack", inside), h("button.quiet", { "aria-label": "Dismiss", onclick: onDismiss }, "✕"));

export function answerView() {
  const { error, remedies = [], retry, working = [], text = "" } = said;
  const buttons = retry
    ? remedies.map(({ label, values = {} }) => h("button.once", { onclick: () => retry(values) }, label))
    : [];
  return [
    error && dismissible([errorLine(error), h("div.line", buttons)], () => report({})),
    working.length > 0 && h("div.panel.stack", { role: "status" }, h("p.told", prose(text)), sums(working)),
  ];
}
