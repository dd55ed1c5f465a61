// Finding any verb's form by a few letters.
import { capital, h } from "../common/dom.js";
import { call } from "../common/server.js";
import { afterLoading, footer, openDialog } from "./dialog.js";
import { page } from "./sending.js";

const LAST_GROUPS = ["Set-up and turns", "History"];

// Resolves to the one chosen, if any. `fits` narrows the list, and `whyNot` notes what the rules would refuse.
export function pickVerb(title, { fits = () => true, whyNot = () => "" } = {}) {
  const open = async (verbs) => {
    let typed = "";
    let picked = null;
    const found = () => {
      const matching = verbs.filter((each) => fits(each) && `${each.verb} ${each.summary}`.toLowerCase().includes(typed));
      const rank = ({ verb, group }) => (typed ? -verb.startsWith(typed) - (verb === typed) : LAST_GROUPS.indexOf(group));
      return matching.toSorted((one, other) => rank(one) - rank(other));
    };
    const pick = (choice, dialog) => {
      picked = choice;
      if (choice) dialog.close();
    };
    const view = (dialog) => {
      const oninput = ({ target }) => {
        typed = target.value.trim().toLowerCase();
        dialog.redraw();
      };
      const button = (each) =>
        h(
          "button.verb",
          { key: each.verb, "data-verb": each.verb, onclick: () => pick(each, dialog) },
          h("b", capital(each.verb)),
          h("small", whyNot(each) || each.summary.replaceAll("`", "")),
        );
      const groups = [...Map.groupBy(found(), (each) => (typed ? "Found" : each.group))];
      return [
        h("input", {
          type: "search",
          "aria-label": "Find an action",
          placeholder: "Find an action, such as poison, bleed or stand",
          "data-first": true,
          oninput,
        }),
        h(
          "div.verbs",
          groups.map(([group, some]) => [h("h3.eyebrow", group), some.map(button)]),
          !groups.length && h("p.soft", "Nothing fits that."),
        ),
        footer(dialog),
      ];
    };
    await openDialog(title, view, { onSubmit: (dialog) => pick(found()[0], dialog), size: "wide tall" }).closed;
    return picked;
  };
  return afterLoading(
    () => call("/api/verbs"),
    (error) => page.say({ error }),
    open,
  );
}
