// The latest entries, the newest first. Each opens, to be explained or corrected.
import { $, draw, h, prose, span } from "../common/dom.js";
import { call, newestOnly } from "../common/server.js";
import { undoneBefore, undoneView } from "../common/undone.js";
import { correct, correctLine } from "../disputes/loose_ends.js";
import { refresh, table } from "./table.js";

// By entry, the players' own numbers. They come apart from the view, since a long log takes a while to count.
let numbers = {};
let numberedAt = "";
const newest = newestOnly();

async function loadNumbers() {
  const { entry, head, passages } = table.view;
  if (numberedAt === `${head} ${passages.length}` || !passages.length) return;
  numberedAt = `${head} ${passages.length}`;
  // The turns between a mob's blows are not listed, but the players count them.
  const count = entry + 1 - Math.min(...passages.map((each) => each.entry));
  const loaded = await newest(call(`/api/passages?count=${count}`));
  if (!loaded) return;
  numbers = loaded.error ? {} : loaded;
  drawTimeline();
}

let showsUndone = false;
let undone = [];
let undoneAt = "";
const newestUndone = newestOnly();

async function loadUndone() {
  const { head, passages, is_complete: isComplete } = table.view;
  if (!showsUndone || undoneAt === `${head} ${passages.length}`) return;
  undoneAt = `${head} ${passages.length}`;
  const since = isComplete ? 0 : Math.min(...passages.map((each) => each.entry));
  const loaded = await newestUndone(call(`/api/undone?since=${since}`));
  if (!loaded) return;
  undone = loaded.error ? [] : loaded;
  drawTimeline();
}

function undoneSwitch() {
  const onchange = ({ target }) => {
    showsUndone = target.checked;
    drawTimeline();
  };
  const box = h("input", { type: "checkbox", role: "switch", checked: showsUndone, onchange });
  return h("label.inline.soft", { key: "switch" }, box, "Show what was undone");
}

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
      onclick: () => correct(entry, numbers[entry]),
    },
    h("span.entry", entry, numbers[entry] && h("small.passage", { title: "The players' number for it" }, ` p${numbers[entry]}`)),
    h(
      "span",
      notes.map((note) => h("span.note", "✎ ", prose(note), " ")),
      seat && h("span.from-seat", { class: claimed && "claims" }, `${seat}'s seat${claimed ? `: ${claimed}` : ""}`),
      prose(lines.join(" ")),
    ),
  );
}

const lineHeading = ({ entries, title }) =>
  h(
    "button.group-line",
    { key: `line ${entries[0]}`, onclick: () => correctLine(entries[0]) },
    h("b", span(entries)),
    h("span", title),
    h("span.soft", "Correct all…"),
  );

function timelineView() {
  const { passages, lines, is_complete: isComplete } = table.view;
  const endingAt = new Map(lines.map((line) => [line.entries.at(-1), line]));
  const gone = undoneBefore(passages, showsUndone ? undone : [])
    .toReversed()
    .map((some) => some.toReversed().map(undoneView));
  const items = passages.toReversed().flatMap((passage, index, all) => {
    const isFirst = passage.chapter !== all[index - 1]?.chapter;
    const line = endingAt.get(passage.entry);
    const heading = isFirst && h("h2.eyebrow", { key: passage.entry }, passage.chapter);
    return [heading, line && lineHeading(line), step(passage), gone[index + 1]];
  });
  return [
    table.view.entry > 0 && undoneSwitch(),
    gone[0],
    items,
    !passages.length && h("p.soft", "Each entry will appear here. Choose one to see why it came out so, or to correct it."),
    !isComplete && h("button", { onclick: showEarlier }, "Show earlier entries"),
  ];
}

let latestShown = 0;

// A correction leaves the log where the GM is reading it. Only new play brings it back to the top.
export function drawTimeline() {
  draw($("#timeline"), timelineView());
  const latest = table.view.passages.at(-1)?.entry;
  if (latest !== latestShown) $("#timeline").scrollTop = 0;
  latestShown = latest;
  loadNumbers();
  loadUndone();
}
