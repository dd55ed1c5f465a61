// @ts-check
// Ending a fight, and choosing which foes retire from the board.
import { tick } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { footer, openSender } from "../../forms/dialog.js";
import { page, send } from "../../forms/sending.js";
import { screenNow } from "../table.js";
import { changing, inGroups } from "./parts.js";

const MOST_ONE_BY_ONE = 8;

/** @param {import("./parts.js").Row} row */
function stateOf({ health, left, hidden, is_out: isOut }) {
  const state = health === "dead" ? "dead" : left ? "has left" : isOut ? "fallen" : "still standing";
  return hidden ? `${state}, hidden` : state;
}

export function openEnd() {
  const { rows, round, folded_away: foldedAway } = screenNow();
  if (!round) return page.say({ error: "No fight is under way." });
  const foes = rows.some((row) => row.team === "party") ? rows.filter((row) => row.team === "foe") : [];
  // The last few of a mob are listed one by one, so that one of them can be kept.
  const isFew = foes.filter((row) => !row.is_out).length <= MOST_ONE_BY_ONE;
  const groups = inGroups(
    foes
      .map((row) => (isFew && !row.is_out ? { ...row, mob: "" } : row))
      .toSorted((one, other) => Number(one.is_out ?? 0) - Number(other.is_out ?? 0)),
    stateOf,
  );
  const retiring = new Set(groups);
  const isEveryone = () => groups.length > 0 && retiring.size === groups.length;

  function work() {
    if (isEveryone()) return send({ verb: "end", values: { retire: "on" } });
    const names = [...retiring].flatMap((group) => group.names);
    return send([{ verb: "end" }, names.length > 0 && { verb: "retire", values: { names } }]);
  }

  /** @param {{ redraw: Function }} dialog */
  function view(dialog) {
    const choosing = (/** @type {typeof groups} */ some) =>
      changing(dialog, ({ checked }) => some.forEach((group) => retiring[checked ? "add" : "delete"](group)));
    const line = (/** @type {(typeof groups)[0]} */ group) =>
      h(
        "li.foe",
        tick(h("b", { title: group.names.join(", ") }, group.label), retiring.has(group), choosing([group])),
        h("span.soft", group.state),
      );
    return [
      h("p", "Stun, pools and passing marks go. Wounds and lasting marks stay, to be tended in the camp."),
      groups.length > 0 && [
        h(
          "div.line",
          h("h3.grow", "Who retires"),
          groups.length > 1 && tick("All the foes", isEveryone(), choosing(groups), { name: "retire" }),
        ),
        h("ul.muster", groups.map(line)),
        h(
          "p.soft",
          "They leave the board for good, and stay in the history. Untick a prisoner, or anyone who will be back.",
          foldedAway && isEveryone() && " The foes who are folded away from earlier fights retire too.",
        ),
      ],
      footer(dialog, "End the fight"),
    ];
  }
  const dialog = openSender("End the fight", view, work, "");
  return dialog.closed;
}
