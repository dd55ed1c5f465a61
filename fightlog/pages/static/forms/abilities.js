// @ts-check
// A combatant's abilities with their uses, each a button that opens its form.

import { capital, h } from "../common/dom.js";

/** @typedef {import("../../api.d.ts").Schemas["AbilityChoice"]} Ability */

/** @param {Ability[]} abilities @param {(ability: Ability) => void} onUse */
export function abilitiesView(abilities, onUse) {
  /** @param {Ability} each */
  const item = (each) =>
    h(
      "button.ability",
      { key: each.name, disabled: Boolean(each.why_not), title: each.why_not || each.summary, onclick: () => onUse(each) },
      capital(each.name),
      each.uses !== null && h("span.soft", ` ${each.uses} left`),
    );
  return abilities.length > 0 && h("div.line.abilities", { role: "group", "aria-label": "Abilities" }, abilities.map(item));
}

/** @param {Ability} ability */
export const formOf = ({ name, summary, values, needless }) => ({
  values,
  needless,
  title: `Use ${name}`,
  about: `${capital(summary)}.`,
});
