// The party's chances with and without a correction, which come after its preview.
import { h } from "../common/dom.js";
import { Slow, slowView } from "../common/slow.js";

// `lines` make the correction, to the fight whose latest entry is `seen`.
export function chancesWith(lines, seen, how) {
  const slow = new Slow("change", how);
  function view() {
    const { answer, error } = slow.ask(seen, "/api/progress/forecast", { change: lines, seen }).outcome;
    const { soFar } = slow;
    // Its room is kept from the start, so that no button moves when it comes.
    return h(
      "div.with-change",
      h(
        "div",
        { tabindex: answer || soFar ? 0 : null, role: "group", "aria-label": "The chances" },
        (slow.done !== null || slow.isStopped || error) && slowView("forecast", "Working out the chances…", slow),
        soFar && h("p.soft", `So far: ${soFar.difference}`), // not announced, since it keeps changing
        h("div", { "aria-live": "polite" }, answer && [h("p", answer.difference), h("p.soft", answer.about)]),
      ),
    );
  }
  return { view, cancel: () => slow.cancel() };
}
