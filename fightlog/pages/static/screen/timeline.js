// The latest entries, the newest first. Each opens, to be explained or corrected.
import { h, prose } from "../common/dom.js";
import { correct } from "../disputes/loose_ends.js";
import { refresh, table } from "./table.js";

function showEarlier() {
  table.pages *= 2;
  refresh();
}

function step({ entry, lines, notes, seat }) {
  const claimed = table.view.modifiers[entry];
  return h(
    "button.step",
    {
      key: entry,
      class: [notes.length > 0 && "corrected", table.view.passes.includes(entry) && "passing"],
      "data-entry": entry,
      onclick: () => correct(entry),
    },
    h("span.entry", entry),
    h(
      "span",
      notes.map((note) => h("span.note", "✎ ", prose(note), " ")),
      seat && h("span.from-seat", { class: claimed && "claims" }, `${seat}'s seat${claimed ? `: ${claimed}` : ""}`),
      prose(lines.join(" ")),
    ),
  );
}

export function timelineView() {
  const { passages, is_complete: isComplete } = table.view;
  const items = passages.toReversed().flatMap((passage, index, all) => {
    const isFirst = passage.chapter !== all[index - 1]?.chapter;
    return [isFirst && h("h2.eyebrow", { key: passage.entry }, passage.chapter), step(passage)];
  });
  return [
    items,
    !passages.length && h("p.soft", "Each entry will appear here. Choose one to see why it came out so, or to correct it."),
    !isComplete && h("button", { onclick: showEarlier }, "Show earlier entries"),
  ];
}
