// @ts-check
// What a change would have done to each fight so far, before it is made. Nothing is written.
import { counted, h, prose } from "../common/dom.js";
import { Slow, slowView } from "../common/slow.js";
import { errorLine, footer, openDialog } from "../forms/dialog.js";

/** @typedef {import("../../api").Schemas} Schemas */
/** @typedef {string | Schemas["Filled"]} Line */
/** @typedef {Schemas["FightTried"]} Fight */

const TITLE = "What it would have done";
const MOST_OPEN = 3; // fights whose entries are listed unasked

// As the program rounds them: what happened in some runs and not in others is never 0% or 100%.
/** @param {number} chance */
function percent(chance) {
  const shown = Math.round(100 * chance);
  return chance > 0 && shown === 0 ? "<1%" : chance < 1 && shown === 100 ? ">99%" : `${shown}%`;
}

/** @param {number} size */
const points = (size) => (size >= 0.0095 || !size ? (100 * size).toFixed(0) : Math.max(100 * size, 0.1).toFixed(1));

/** @param {Fight} fight */
const nameOf = ({ fight, name }) => (name ? `${fight}. ${name}` : `Fight ${fight}`);

/** @param {Fight} fight Whether the chance rises or falls by more than its margin. */
function wayOf({ difference, difference_margin }) {
  return difference && Math.abs(difference) > (difference_margin ?? 0) ? (difference > 0 ? "rises" : "drops") : "";
}

/** @param {Fight} fight Each chance is a mark on a bar as long as its margin. */
function strip(fight) {
  const { party_wins: was, party_wins_changed: now } = fight;
  const at = (/** @type {number} */ chance) => `${(100 * Math.min(1, Math.max(0, chance))).toFixed(1)}%`;
  /** @param {string} kind @param {number} chance @param {number | null | undefined} margin @param {number} y */
  const mark = (kind, chance, margin, y) =>
    h(
      `g.${kind}`,
      h("line", { x1: at(chance - (margin ?? 0)), x2: at(chance + (margin ?? 0)), y1: y, y2: y }),
      h("circle", { cx: at(chance), cy: y, r: 4.5 }),
    );
  const isChanged = was != null && now != null && fight.applies;
  const label = was == null ? "No chances" : `${percent(was)} as played${isChanged ? `, ${percent(now)} with the change` : ""}`;
  return h(
    "svg.strip",
    { role: "img", "aria-label": label },
    [0, 0.25, 0.5, 0.75, 1].map((x) => h("line.grid", { x1: at(x), x2: at(x), y1: 0, y2: "100%" })),
    isChanged && h("line.link", { x1: at(was), x2: at(now), y1: 11, y2: 25 }),
    was != null && mark("as-played", was, fight.margin, isChanged ? 11 : 18),
    isChanged && mark("changed", now, fight.margin_changed, 25),
  );
}

/** @param {string | false} value @param {number | null | undefined} margin @param {string} kind */
const cell = (value, margin, kind = "") =>
  h("td.figure", { class: kind }, value ? [h("b", value), " ", h("span.soft", `±${points(margin ?? 0)}`)] : "–");

/** @param {Fight} fight @param {boolean} isOpen */
function blowsView({ blows }, isOpen) {
  const decisive = blows.filter((blow) => blow.decisive).length;
  const item = (/** @type {Schemas["Blow"]} */ blow) =>
    h(
      "li",
      { key: blow.entry, class: blow.decisive && "decisive" },
      h("span.entry", String(blow.entry)),
      h("span.what", blow.what),
      h("span", h("span.before", blow.before), " → ", h(blow.decisive ? "b" : "span", blow.after)),
    );
  const count = `${counted(blows.length, "entry comes", "entries come")} out differently`;
  const more = decisive > 0 && `, ${decisive} with another hit, miss or fall`;
  return h("details", { open: isOpen }, h("summary", count, more), h("ol.blows", blows.map(item)));
}

/** @param {Fight} fight @param {boolean} isOpen */
function rowsOf(fight, isOpen) {
  const { party_wins: was, party_wins_changed: now, difference: move, applies } = fight;
  const remarks = [
    ...fight.unfit.map(({ line, reason }) => `\`${line}\` does not fit: ${reason}`),
    ...fight.notes,
    ...(fight.no_forecast ? [`No forecast: ${fight.no_forecast}`] : []),
  ];
  const moved = applies && move != null && `${move > 0 ? "+" : move ? "−" : ""}${points(Math.abs(move))}`;
  return h(
    "tbody",
    { key: fight.fight },
    h(
      "tr",
      h("th", { scope: "rowgroup" }, nameOf(fight)),
      h("td.plotted", strip(fight)),
      cell(was != null && percent(was), fight.margin),
      cell(applies && now != null && percent(now), fight.margin_changed),
      cell(moved, fight.difference_margin, `move ${wayOf(fight)}`),
    ),
    h(
      "tr",
      h(
        "td.story",
        { colspan: 5 },
        h("p", prose(fight.summary ?? "")),
        fight.blows.length > 0 && blowsView(fight, isOpen),
        remarks.map((remark) => h("p.soft", prose(remark))),
      ),
    ),
  );
}

/** @param {Fight[]} fights */
function tableOf(fights) {
  /** @param {string} kind @param {string} label */
  const keyed = (kind, label) => h("th.figure", { scope: "col" }, h(`span.key.${kind}`), label);
  const axis = ["0%", "50%", "100%"].map((label) => h("span", label));
  return h(
    "table",
    h("caption.eyebrow", "The party's chance to win, from each fight's start"),
    h(
      "thead",
      h(
        "tr",
        h("th", { scope: "col" }, "Fight"),
        h("th.plotted", { scope: "col" }, h("div.axis", axis)),
        keyed("as-played", "As played"),
        keyed("changed", "Changed"),
        h("th.figure.move", { scope: "col" }, "Difference"),
      ),
    ),
    fights.map((fight) => rowsOf(fight, fights.length <= MOST_OPEN)),
  );
}

/** @param {Line[]} lines */
export function openWhatIf(lines) {
  const slow = new Slow("whatif", { redraw: () => dialog.redraw() });
  function view(/** @type {object} */ shown) {
    /** @type {{ answer?: Schemas["WhatIf"], refusal?: string, error?: string }} */
    const { answer, refusal, error } = slow.ask(0, "/api/progress/whatif", { change: lines }).outcome;
    const found = answer ?? /** @type {Schemas["WhatIf"] | null} */ (slow.soFar);
    const doing = found ? "The chances are firming up…" : "Playing the fights again…";
    return [
      h(
        "div.whatif.stack",
        { tabindex: -1, "data-first": true },
        h("p.soft", "Each fight is played again by itself, with the same dice. Nothing is saved."),
        found?.change.map((line) => h("code.typed", line)),
        errorLine(refusal),
        h("p.told", { role: "status", "aria-busy": !answer }, found?.summary),
        found && found.fights.length > 0 && [tableOf(found.fights), h("p.soft", found.notes.join(" "))],
      ),
      footer(shown, "", (!slow.isCurrent || error) && slowView("forecast", doing, slow)),
    ];
  }
  const dialog = openDialog(TITLE, view, { size: "wide" });
  return dialog.closed.then(() => slow.cancel());
}

/** @param {Line} line A form that knows its former values may not have been changed. */
const isAChange = (line) => typeof line === "string" || JSON.stringify(line.values) !== JSON.stringify(line.former);

/** @param {Line[]} lines Those that would make the change, as text or as forms' `filled()`. */
export function whatIfButton(lines) {
  const change = lines.filter(isAChange);
  return h("button", { disabled: !change.length, onclick: () => openWhatIf(change) }, "Try it on past fights…");
}
