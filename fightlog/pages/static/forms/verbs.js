// Finding any verb's form by a GM's own word for it, or by the name of a preset, an ability or a skill.
import { capital, h } from "../common/dom.js";
import { call, newestOnly } from "../common/server.js";
import { afterLoading, errorLine, footer, openDialog } from "./dialog.js";
import { page } from "./sending.js";

const LAST_GROUPS = ["Set-up and turns", "History"];

// Resolves to the one chosen, if any, whose `values` are what its form should start with.
// `fits` narrows the list, and `whyNot` notes what the rules would refuse.
export function pickVerb(title, { fits = () => true, whyNot = () => "" } = {}) {
  const open = async (verbs) => {
    const all = verbs.toSorted((one, other) => LAST_GROUPS.indexOf(one.group) - LAST_GROUPS.indexOf(other.group));
    const newest = newestOnly();
    let found = null;
    let error = "";
    let searching = Promise.resolve();
    let picked = null;
    const shown = () => (found ?? all).filter(fits);
    const pick = (choice, dialog) => {
      picked = choice;
      if (choice) dialog.close();
    };
    async function search(typed, dialog) {
      const answer = await newest(typed ? call(`/api/verbs?${new URLSearchParams({ find: typed })}`) : Promise.resolve(all));
      if (!answer) return;
      [found, error] = answer.error ? [[], answer.error] : [typed ? answer : null, ""];
      dialog.redraw();
    }
    const view = (dialog) => {
      const button = (each) =>
        h(
          "button.verb",
          { key: `${each.verb} ${each.title}`, "data-verb": each.title ? null : each.verb, onclick: () => pick(each, dialog) },
          h("b", capital(each.verb), each.title && `: ${capital(each.title)}`),
          h("small", (!each.title && whyNot(each)) || each.summary),
        );
      const groups = [...Map.groupBy(shown(), (each) => (found ? "Found" : each.group))];
      return [
        h("input", {
          type: "search",
          "aria-label": "Find an action",
          placeholder: "Find an action, spell, skill or condition",
          "data-first": true,
          oninput: ({ target }) => (searching = search(target.value.trim(), dialog)),
        }),
        h(
          "div.verbs",
          groups.map(([group, some]) => [h("h3.eyebrow", group), some.map(button)]),
          !groups.length && (error ? errorLine(error) : h("p.soft", "Nothing fits that.")),
        ),
        footer(dialog),
      ];
    };
    // Enter may come before the answer for the last letter does.
    const onSubmit = (dialog) => searching.then(() => pick(shown()[0], dialog));
    await openDialog(title, view, { onSubmit, size: "wide tall" }).closed;
    return picked;
  };
  return afterLoading(
    () => call("/api/verbs"),
    (error) => page.say({ error }),
    open,
  );
}
