// What the last action came to. Undos in a row are all kept in sight, each with what it took back.
import { draw, h, prose } from "../common/dom.js";

const MOST_IN_A_ROW = 8;

// Gives the function that shows a reply, or an error, in this element.
export function repliesIn(element) {
  let shown = [];
  function say(reply) {
    const earlier = reply?.went_back
      ? shown.filter((each) => each.went_back).map((each) => ({ ...each, text: each.went_back }))
      : [];
    shown = reply?.text || reply?.error ? [...earlier.slice(1 - MOST_IN_A_ROW), reply] : [];
    element.hidden = !shown.length;
    element.classList.toggle("refused", Boolean(reply?.error));
    draw(
      element,
      h("pre", { id: "reply", role: "status", tabindex: 0 }, prose(shown.map(({ error, text }) => error ?? text).join("\n"))),
      reply?.replayed > 0 && h("a.button", { href: `/replay#entry=${reply.replayed}` }, "Step through it"),
      h("button.quiet", { "aria-label": "Dismiss", onclick: () => say(null) }, "✕"),
    );
  }
  say(null);
  return say;
}
