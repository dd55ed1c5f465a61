// What the last action came to. Undos in a row are all kept in sight, each with what it took back.
import { draw, h, prose } from "../common/dom.js";
import { remediesView } from "./form.js";

const MOST_IN_A_ROW = 8;

// Above the sums, since a mob's are too many to be in sight at once.
function checksView({ failed = [], passed = [] }, onChoose) {
  const choose = (names, label) => names.length > 0 && onChoose && h("button", { onclick: () => onChoose(names) }, label);
  return (
    failed.length + passed.length > 0 &&
    h(
      "div.line.small.checked",
      failed.length ? h("b.danger", `✗ ${failed.length} failed: ${failed.join(", ")}`) : h("b", "Nobody failed."),
      choose(failed, "Choose those who failed"),
      passed.length > 0 && h("span.soft", `✓ ${passed.length} did not`),
      failed.length > 0 && choose(passed, "Choose the others"),
    )
  );
}

// Gives the function that shows a reply, or an error, in this element. `onChoose` takes names that it tells of.
export function repliesIn(element, onChoose) {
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
      reply && checksView(reply, onChoose),
      h("pre", { id: "reply", role: "status", tabindex: 0 }, prose(shown.map(({ error, text }) => error ?? text).join("\n"))),
      reply && remediesView(reply),
      reply?.replayed > 0 && h("a.button", { href: `/replay#entry=${reply.replayed}` }, "Step through it"),
      h("button.quiet", { "aria-label": "Dismiss", onclick: () => say(null) }, "✕"),
    );
  }
  say(null);
  return say;
}
