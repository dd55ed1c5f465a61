// What waits on the GM screen: an attack for its defenders' phones, a player's action for a tap, and open challenges.
import { h, prose } from "../common/dom.js";
import { page, post } from "../forms/sending.js";
import { table } from "./table.js";

const names = (list) => new Intl.ListFormat("en").format(list);

export const attackWaits = () => table.view.seating.waiting.some((each) => each.defenders.length > 0 && !each.has_lapsed);

function button(label, route, body, kind) {
  async function onclick() {
    const outcome = await post(route, body);
    if (outcome.error) page.say(outcome);
  }
  return h("button.once", { class: kind, onclick }, label);
}

function words({ actor, line, defenders, unanswered, has_lapsed: hasLapsed, why_not: whyNot }) {
  const what = line ? [h("b", actor), " asks: ", h("code", line)] : [h("b", actor), ` attacks ${names(defenders)}.`];
  if (hasLapsed) return [what, " The fight moved on, so it was not made."];
  if (whyNot) return [what, ` It can't be done: ${whyNot}`];
  return [what, !line && (unanswered.length ? ` Waiting for ${names(unanswered)}.` : " The defence is chosen.")];
}

export function waitingView() {
  return table.view.seating.waiting.map((each) => {
    const goOn = each.line ? "Allow" : each.unanswered.length ? "Answer for them…" : "Go on";
    return h(
      "div.chance.line.waiting",
      { key: each.id, role: "status" },
      h("p.grow", words(each)),
      !each.has_lapsed && !each.why_not && button(goOn, "/waiting/go-on", { id: each.id }, !each.unanswered.length && "main"),
      button(each.has_lapsed ? "Dismiss" : each.line ? "Decline" : "Cancel", "/api/waiting", { id: each.id, allow: false }),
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
