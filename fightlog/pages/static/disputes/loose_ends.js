// What corrections have left to be settled, grouped by cause, and the corrections themselves.
import { $, capital, counted, h, stored } from "../common/dom.js";
import { call, newestOnly } from "../common/server.js";
import { errorLine, footer, openSender } from "../forms/dialog.js";
import { act, send } from "../forms/sending.js";
import { openEntry } from "./entry.js";
import { entriesNamed, openLine } from "./line.js";

const MOST_UNFOLDED = 3;
const RETRY_MS = 1000;
const newest = newestOnly();
let retry;
export const disputes = { causes: [], corrections: [], error: "" };

export const correct = (entry, passage) => openEntry(entry, disputes.corrections, passage);
export const correctLine = (entry) => openLine(entry, disputes.corrections);

// A read can fail while a sync replaces the file, and nothing need change afterwards. So it is tried again.
export async function loadDisputes(redraw) {
  const loaded = await newest(call("/api/disputes"));
  if (!loaded) return;
  clearTimeout(retry);
  Object.assign(disputes, { error: "" }, loaded);
  if (loaded.error) retry = setTimeout(() => loadDisputes(redraw).then(redraw), RETRY_MS);
}

// Effects that the GM has chosen to keep stay flagged in the log, and are no longer brought up in this browser.
const keptKey = ({ reason, steps }) => `kept ${$("main").dataset.fight} ${reason} ${steps.map((step) => step.entry)}`;

function chooseTarget(steps, names) {
  let target = "";
  const work = () =>
    send(steps.map(({ entry, verb, aimed_by: key }) => ({ verb, fix: entry, former: {}, values: { [key]: target } })));
  const onchange = (event) => (target = event.target.value);
  const view = (dialog) => [
    h("p", `${counted(steps.length, "entry is", "entries are")} aimed at the new target instead, with the same dice.`),
    h(
      "label",
      h("span", "New target"),
      h(
        "select",
        { required: true, onchange },
        ["", ...names].map((name) => h("option", name)),
      ),
    ),
    footer(dialog, "See what changes"),
  ];
  openSender("Choose another target", view, work);
}

function causeView(cause, redraw) {
  const { is_conflict: isConflict, reason, steps, targets } = cause;
  const aimed = steps.filter((step) => step.aimed_by);
  const dropAll = () => act(`drop ${steps.map(({ entry }) => entry)}`);
  const keep = () => {
    stored[keptKey(cause)] = "yes";
    redraw();
  };
  const item = ({ entry, command }) =>
    h("li", { key: entry }, h("button.link", { onclick: () => correct(entry) }, `Entry ${entry}`), " ", h("code", command));
  const list = h("ul", steps.map(item));
  const what = isConflict
    ? counted(steps.length, "entry is set aside", "entries are set aside")
    : counted(steps.length, "effect typed for it is left over", "effects typed for it are left over");
  return h(
    "div.conflict.cause",
    { key: reason },
    h("p", h("b", `⚠ ${reason}`), ` ${what}.`),
    steps.length > MOST_UNFOLDED
      ? h("details", h("summary", h("code", steps[0].command), ` and ${steps.length - 1} more`), list)
      : list,
    h(
      "div.line",
      h("button.once", { onclick: dropAll }, steps.length > 1 ? "Drop all" : "Drop it"),
      aimed.length > 0 && h("button", { onclick: () => chooseTarget(aimed, targets) }, "Choose another target"),
      !isConflict && h("button", { onclick: keep }, steps.length > 1 ? "Keep them" : "Keep it"),
    ),
  );
}

export function looseEnds(redraw) {
  const causes = disputes.causes.filter((cause) => cause.is_conflict || !stored[keptKey(cause)]);
  return [
    disputes.error && errorLine(`The conflicts could not be read. ${disputes.error}`),
    causes.length > 0 &&
      h(
        "details.causes",
        { open: true },
        h("summary", `${counted(causes.length, "thing")} to settle after a correction`),
        causes.map((cause) => causeView(cause, redraw)),
      ),
  ];
}

export function correctionList(onGoTo) {
  function item({ entries, steps, command, clean_ups: cleanUps, take_back: line }) {
    const named = entriesNamed(entries);
    return h(
      "li",
      { key: entries[0] },
      h(
        "p",
        h("button.link", { onclick: () => onGoTo(steps[0]) }, capital(named)),
        " ",
        h("code", command),
        cleanUps.length > 0 && h("span.soft", ` with ${counted(cleanUps.length, "clean-up")}`),
      ),
      h("button.once", { "aria-label": `Take back ${named}`, onclick: () => act(line) }, "Take back"),
    );
  }
  return (
    disputes.corrections.length > 0 &&
    h(
      "section.panel.corrections",
      { "aria-label": "Corrections" },
      h("h2", "Corrections"),
      h("ul", disputes.corrections.toReversed().map(item)),
    )
  );
}
