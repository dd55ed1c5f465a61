// @ts-check
// A combatant's abilities with their uses, each a button that opens its form.

import { capital, h, prose } from "../common/dom.js";

/** @typedef {import("../../api.d.ts").Schemas["AbilityChoice"]} Ability */

/** One that can't be used says why when it is pressed, since a phone has no tooltips. Its form then has the remedy.
 * @param {Ability[]} abilities @param {(ability: Ability) => void} onUse */
export function abilitiesView(abilities, onUse) {
  /** @param {Ability} each @param {number} index */
  const item = (each, index) => {
    const [id, use] = [`why-not-ability-${index}`, () => onUse(each)];
    const press = each.why_not ? { class: "barred", popovertarget: id } : { onclick: use };
    const left = each.uses !== null && h("span.soft", ` ${each.uses} left`);
    const anyway = h("button.link", { popovertarget: id, onclick: use }, "Try all the same…");
    return [
      h("button.ability", { key: each.name, title: each.why_not || each.summary, ...press }, capital(each.name), left),
      each.why_not && h("div.panel.why-not-ability", { id, popover: true }, h("p", prose(each.why_not)), anyway),
    ];
  };
  return abilities.length > 0 && h("div.line.abilities", { role: "group", "aria-label": "Abilities" }, abilities.map(item));
}

/** @param {Ability} ability */
export const formOf = ({ name, summary, values, needless }) => ({
  values,
  needless,
  title: `Use ${name}`,
  about: `${capital(summary)}.`,
});
