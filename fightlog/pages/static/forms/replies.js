// What the last action came to. Undos in a row are all kept in sight, each with what it took back.
import { draw, h, prose } from "../common/dom.js";

const MOST_IN_A_ROW = 8;
const goesBack = (reply) => /^\s*\d+ {2}(Undid|Redid) /.test(reply.text ?? "");

// Gives the function that shows a reply, or an error, in this element.
export function repliesIn(element) {
  let shown = [];
  function say(reply) {
    const earlier = reply && goesBack(reply) ? shown.filter(goesBack).map(({ text }) => ({ text: text.split("\n")[0] })) : [];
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
