// Telling the players when the GM has gone back, by comparing what their stream has sent.
import { h } from "../common/dom.js";

export const textOf = ({ lines }) => lines.join(" ");
const keyOf = (passage) => `${passage.chapter}: ${textOf(passage)}`;

// Play only adds passages at the end, while old ones drop off the front. Anything else is the GM going back.
// `standing` is the revision that is on show.
export function revisionBetween(before, after, standing) {
  const [old, now] = [before.passages.map(keyOf), after.passages.map(keyOf)];
  const healthOf = ({ rows }) => String(rows.map((row) => [row.name, row.hp, row.health]));
  if (String(old) === String(now)) return healthOf(before) === healthOf(after) ? standing : { gone: [] };
  const goesOn = old.some(
    (_, dropped) => old.slice(dropped).every((key, index) => key === now[index]) && now.length > old.length - dropped,
  );
  const firstKept = old.findIndex((key) => now.includes(key));
  if (goesOn || (firstKept < 0 && now.length >= old.length)) return null;
  const left = [...now];
  const isGone = (key) => left.indexOf(key) < 0 || !left.splice(left.indexOf(key), 1);
  return { gone: before.passages.filter((passage, index) => index >= firstKept && isGone(keyOf(passage))) };
}

export function revisionView(revision) {
  const notice = revision && [
    h("p", h("b", revision.gone.length ? "The GM has taken back or corrected this:" : "The GM has changed something earlier.")),
    revision.gone.map((each) => h("p", h("s", textOf(each)))),
  ];
  return h("div.revised", { role: "status", class: revision && "conflict" }, notice);
}
