// The odds of the attack in the form. They are blank until they are those of that very attack, on this board.
import { h, prose, signed } from "../../common/dom.js";
import { call } from "../../common/server.js";
import { table } from "../table.js";

const percent = (chance) => (chance > 0 && chance < 0.005 ? "<1%" : `${Math.round(100 * chance)}%`);
let known = {};
let isWorking = false;

// Odds are slow, so only one request is under way. The redraw after it asks for whatever is wanted by then.
export function oddsOf(line, parry) {
  const key = JSON.stringify([table.screen.entry, line, parry]);
  if (key === known.key) return known;
  if (!isWorking) {
    isWorking = true;
    call("/api/odds", { line, parry }).then((answer) => {
      known = { ...answer, key };
      isWorking = false;
      table.redraw();
    });
  }
  return {};
}

export function oddsView({ odds, refusal, error }) {
  if (!odds) return h("p", { id: "odds" }, h("span.soft", prose(refusal || error || "")));
  const marks = odds.marks.map(([, value, , note]) => `${signed(value)} ${note}`);
  const criticals = Object.entries(odds.criticals).map(([severity, chance]) => `${severity} ${percent(chance)}`);
  return h(
    "p",
    { id: "odds" },
    h("span", h("b", percent(odds.hit)), " to hit"),
    h("span", h("b", percent(odds.drop)), " to drop"),
    h("span", h("b", odds.mean_damage.toFixed(0)), " mean damage"),
    h(
      "span.soft",
      `At ${signed(odds.modifier)}${marks.length ? `, with ${marks.join(", ")}` : ""}. Criticals: ${criticals.join(" · ")}`,
    ),
  );
}

export const splitText = ({ split }) => (split ? `Pool ${split.pool}, and ${percent(split.hit_back)} to be hit back.` : "");
