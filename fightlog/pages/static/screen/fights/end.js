// @ts-check
// Ending a fight, and choosing which foes retire from the board.
import { h } from "../../common/dom.js";
import { footer, openSender } from "../../forms/dialog.js";
import { page, send } from "../../forms/sending.js";
import { screenNow } from "../table.js";
import { changing, inGroups, tick } from "./parts.js";

/** @param {import("./parts.js").Row} row */
function stateOf({ health, left, hidden, is_out: isOut }) {
  const state = health === "dead" ? "dead" : left ? "has left" : isOut ? "fallen" : "still standing";
  return hidden ? `${state}, hidden` : state;
}

export function openEnd() {
  const { rows, round, folded_away: foldedAway } = screenNow();
  if (!round) return page.say({ error: "No fight is under way." });
  const foes = rows.some((row) => row.team === "party") ? rows.filter((row) => row.team === "foe") : [];
  const groups = inGroups(foes, stateOf);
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
