// What waits on the GM screen: a line for a defence or a resistance check, a player's action for a tap, and open challenges.
import { h, prose } from "../common/dom.js";
import { call } from "../common/server.js";
import { page, post } from "../forms/sending.js";
import { table } from "./table.js";

export const attackWaits = () => table.view.seating.waiting.some((each) => !each.line && !each.has_lapsed);

let awaited = null; // the reply on show, if the rest of its line waits

export const followingWhatWaits = (say) => (reply) => {
  awaited = reply?.waits ? reply : null;
  say(reply);
};

// A player's answer sends the line on, and the reply then tells all that it has come to.
export async function catchUpWithReply() {
  const mine = awaited;
  if (!mine) return;
  const stillWaits = table.view.seating.waiting.some((each) => each.id === mine.waits && !each.has_lapsed);
  const { text } = await call(`/api/said/${encodeURIComponent(mine.waits)}`);
  if (text && awaited?.waits === mine.waits) page.say({ text, waits: stillWaits && mine.waits });
}

function button(label, route, body, kind) {
  async function onclick() {
    const outcome = await post(route, body);
    if (outcome.error) page.say(outcome);
  }
  return h("button.once", { class: kind, onclick }, label);
}

export function waitingView() {
  return table.view.seating.waiting.map((each) => {
    const isAwaited = each.unanswered.length > 0 || each.resisting || each.checking.length > 0;
    const goOn = isAwaited ? "Answer for them…" : each.line ? "Allow" : "Go on";
    const claim = table.view.seating.claims.find(({ id }) => id === each.id);
    const choices = claim
      ? [
          button("Allow", "/api/answer", { question: claim, text: "y" }, "main"),
          button("Go on without", "/api/answer", { question: claim, text: "n" }),
        ]
      : button(goOn, "/api/waiting/go-on", { id: each.id }, !isAwaited && "main");
    return h(
      "div.chance.line.waiting",
      { key: each.id, role: "status" },
      h("p.grow", prose(each.text)),
      !each.has_lapsed && !each.why_not && choices,
      button(
        each.has_lapsed
          ? "Dismiss"
          : each.line
            ? "Decline"
            : each.defenders.length || each.checking.length
              ? "Cancel"
              : "Cancel the rest",
        "/api/waiting",
        { id: each.id, allow: false },
      ),
    );
  });
}

export const challengesView = () =>
  table.screen.challenges.map(({ entry, against, text }) =>
    h(
      "div.chance.line.challenge",
      { key: entry },
      h("p.grow", "⚖ ", prose(text)),
      h("a.button", { href: `/replay#entry=${against}` }, "Hear it"),
    ),
  );
