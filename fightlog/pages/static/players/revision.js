// Telling the players when the GM has gone back, by comparing what their stream has sent.
import { h } from "../common/dom.js";

const textOf = ({ lines }) => lines.join(" ");
const keyOf = (passage) => `${passage.chapter}: ${textOf(passage)}`;

// Play only adds passages at the end, while old ones drop off the front. Anything else is the GM going back.
// `standing` is the revision that is on show.
export function revisionBetween(before, after, standing) {
  if (after.passages[0]?.entry === 0) return null; // a damaged file can't be counted
  const now = new Map(after.passages.map((each) => [each.entry, keyOf(each)]));
  const old = before.passages.filter((each) => each.entry >= (after.passages[0]?.entry ?? 0));
  if (old.every((each) => now.get(each.entry) === keyOf(each))) {
    const healthOf = ({ rows }) => String(rows.map((row) => [row.name, row.hp, row.health]));
    if (before.passages.at(-1)?.entry !== after.passages.at(-1)?.entry) return null;
    return healthOf(before) === healthOf(after) ? standing : { gone: [] };
  }
  // Those that are left from before the oldest that it knew are no match for any.
  const left = after.passages.filter((each) => each.entry >= old[0].entry).map(keyOf);
  const isGone = (key) => left.indexOf(key) < 0 || !left.splice(left.indexOf(key), 1);
  const gone = old.filter((passage) => isGone(keyOf(passage)));
  return { gone: before.mob_turns.reduce(asOne, gone) };
}

// A mob's turn that has gone altogether is struck out as the one passage that it was shown as.
function asOne(gone, { first, last, heading, steps }) {
  if (!steps.length || !steps.every((step) => gone.some(({ entry }) => entry === step))) return gone;
  return gone.flatMap((each) =>
    each.entry === steps[0] ? { ...each, lines: [heading] } : first <= each.entry && each.entry <= last ? [] : each,
  );
}

export function revisionView(revision) {
  const notice = revision && [
    h("p", h("b", revision.gone.length ? "The GM has taken back or corrected this:" : "The GM has changed something earlier.")),
    revision.gone.map((each) => h("p", h("s", textOf(each)))),
  ];
  return h("div.revised", { role: "status", class: revision && "conflict" }, notice);
}
