// @ts-check
// The players' passages as they are shown, with each mob's turn as one.
import { h } from "../common/dom.js";

/** @typedef {{ entry: number, lines: string[], notes: string[] }} Passage */
/** @typedef {import("../../api.d.ts").Schemas["MobTurn"]} MobTurn */
/** @typedef {(passage: Passage, words: unknown) => unknown} Opener makes a passage one that can be tapped */

/** @param {string} number @param {unknown} text @param {string[]} notes */
const wordsOf = (number, text, notes) => [number && h("span.entry", `${number} `), text, " ", h("span.note", notes.join(" "))];

/** @param {Passage} passage @param {Opener} [opener] */
function passageView(passage, opener) {
  const { entry, lines, notes } = passage;
  const words = wordsOf(entry > 0 ? `p${entry}` : "", lines.join(" "), notes);
  return opener ? opener(passage, words) : h("p", words);
}

/** @param {MobTurn} turn @param {Passage[]} passages @param {Opener} [opener] */
function mobTurnView({ first, last, heading, lines, notes, steps }, passages, opener) {
  return h(
    "div.mob-turn",
    { key: `mob ${first}` },
    h("p", wordsOf(`p${first}–${last}`, h("b", heading), notes)),
    lines.map(({ text, criticals, effects }) =>
      h("p.deed", text, criticals && h("i.criticals", ` ${criticals}`), effects && h("span.effects", ` ${effects}`)),
    ),
    steps.length > 0 &&
      h(
        "details",
        h("summary", "Blow by blow"),
        passages.filter(({ entry }) => steps.includes(entry)).map((each) => passageView(each, opener)),
      ),
  );
}

/** The oldest first. @param {{ passages: Passage[], mob_turns: MobTurn[] }} table @param {Opener} [opener] */
export const storyViews = ({ passages, mob_turns: turns }, opener) =>
  passages.flatMap((passage) => {
    const turn = turns.find(({ first, last }) => first <= passage.entry && passage.entry <= last);
    if (!turn) return [passageView(passage, opener)];
    return turn.first === passage.entry ? [mobTurnView(turn, passages, opener)] : [];
  });
