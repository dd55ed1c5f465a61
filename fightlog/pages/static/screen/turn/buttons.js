// @ts-check
// The turn panel's buttons around the attack form: a mob's turn, an area, abilities and every other action.
import { capital, h, prose } from "../../common/dom.js";
import { abilitiesView, formOf } from "../../forms/abilities.js";
import { openForm } from "../../forms/form.js";
import { pickVerb } from "../../forms/verbs.js";
import { openSettings } from "../../setup/settings.js";
import { screenNow } from "../table.js";
import { openDeed, sendFromPanel } from "./acting.js";
import { chooseWeapon, means, targeted } from "./draft.js";
import { abilityUse, areaAttack, attack, chosenNames, mobAttack, optionOf, otherAction, pendingParry } from "./lines.js";

/** @typedef {import("../../../api.d.ts").Schemas} Schemas */
/** @typedef {import("./lines.js").Deed} Deed */
/** @typedef {{ deed: Deed, label: string, onclick: () => unknown, class?: unknown, title?: string }} Button */

const PRESSING = ["stand", "load", "abandon", "release"];
// These are seldom wanted, or have a place of their own. Every other verb has a button whenever it is possible.
const ELSEWHERE = ["parry", "resist", "choose", "finish", "forfeit", "orient", "spend", "prone", "aid", "use"];

/** @param {Button} button */
const view = ({ deed: { whyNot }, label, title, ...props }) =>
  h("button", { key: label, ...props, disabled: Boolean(whyNot), title: whyNot || title }, label);

/** Why any are disabled, since a tablet has no tooltips. @param {Button[]} buttons */
const reasonsView = (buttons) =>
  [...new Set(buttons.flatMap(({ deed }) => deed.whyNot || []))].map((reason) => h("p.soft.barred", prose(reason)));

/** @param {Schemas["Option"]} option @param {Deed} deed */
function take(option, deed, isWhole = option.is_whole) {
  if (isWhole) return sendFromPanel([...pendingParry(), deed]);
  return openDeed(deed, { isAnAttack: option.is_an_attack, ...(option.verb === "parry" && { first: () => [] }) });
}

export async function anyAction() {
  const whyNot = (/** @type {{ verb: string }} */ { verb }) => {
    const option = optionOf(verb);
    return option && (option.why_not || otherAction(option).whyNot);
  };
  const choice = await pickVerb("Do anything", /** @type {object} */ ({ whyNot }));
  if (!choice) return;
  const [{ verb, subject }, { turn }, chosen] = [choice, screenNow(), chosenNames()];
  const option = optionOf(verb);
  const withFound = (/** @type {Deed} */ deed) => ({ ...deed, values: { ...deed.values, ...choice.values } });
  if (verb === "option") return void openSettings();
  if (turn && verb === "attack") return openDeed(withFound(attack({ withDice: true })), { isAnAttack: true });
  if (option && !option.why_not) return take(option, withFound(otherAction(option)), false);
  const about = !option && subject && subject !== "actor" && chosen.length > 0 && { [subject]: chosen[1] ? chosen : chosen[0] };
  const first = turn && (option || ["next", "delay"].includes(verb)) && verb !== "parry" ? pendingParry : undefined;
  return openForm(verb, { values: { actor: turn?.actor, ...about, ...choice.values }, first, title: choice.title });
}

/** @param {Schemas["Mob"]} mob @returns {Button[]} */
function mobButtons({ actor, foes }) {
  const aimed = targeted() && !foes.some(([side]) => side === targeted()) ? [[targeted(), targeted()]] : [];
  return [...foes, ...(foes.length ? aimed : [])].map(([target, label], index) => {
    const deed = mobAttack(actor, target);
    return { deed, label, class: ["once", !index && "main"], onclick: () => sendFromPanel([deed]) };
  });
}

/** @returns {Button[]} */
function areaButtons() {
  const names = chosenNames().filter((name) =>
    means()?.targets.some((/** @type {Schemas["Target"]} */ each) => each.name === name),
  );
  if (names.length < 2) return [];
  const deed = areaAttack(names);
  const about = "They all meet one roll, and you are asked for each one's defence.";
  const onclick = () => openDeed(deed, { isAnAttack: true, title: `Area attack with the ${means().weapon}`, about });
  return [{ deed, label: `Attack the ${names.length} chosen as an area…`, onclick }];
}

/** It names its victim, unless there are several and none is chosen. @param {string[]} fallen @returns {Button[]} */
function finishButtons(fallen) {
  const option = optionOf("finish");
  if (!option || !fallen.length) return [];
  const named = [targeted(), ...chosenNames()].find((name) => fallen.includes(name));
  const target = named ?? fallen[0];
  const deed = { verb: "finish", values: { ...option.at?.[target] } };
  const isSure = Boolean(named) || fallen.length === 1;
  const label = isSure ? `Finish ${target}` : `Finish one of ${fallen.length}…`;
  return [{ deed, label, class: "pressing once", onclick: () => take(option, deed, isSure) }];
}

/** @param {Schemas["Option"][]} options @returns {Button[]} */
function optionButtons(options) {
  const isPressing = (/** @type {Schemas["Option"]} */ option) => Number(PRESSING.includes(option.verb));
  return options
    .filter((option) => !option.why_not && !ELSEWHERE.includes(option.verb))
    .toSorted((one, other) => isPressing(other) - isPressing(one))
    .map((option) => {
      const deed = otherAction(option);
      return {
        deed,
        label: capital(option.verb) + (option.is_whole ? "" : "…"),
        class: [isPressing(option) && "pressing", option.is_whole && "once"],
        title: option.cost ? `${option.cost} activity` : undefined,
        onclick: () => take(option, deed),
      };
    });
}

/** One that the attack form can make is chosen there, where its odds and defences are.
 * @param {Schemas["AbilityChoice"]} ability */
function useAbility(ability) {
  if (screenNow().turn?.attacks.some(({ weapon }) => weapon === ability.name)) return chooseWeapon(ability.name);
  return openDeed(abilityUse(ability), formOf(ability));
}

/** @param {Schemas["Turn"]} turn @param {unknown} attackForm */
export function buttonsView({ mob, abilities, options, to_finish: fallen }, attackForm) {
  const forAll = mob ? mobButtons(mob) : [];
  const others = [...areaButtons(), ...finishButtons(fallen), ...optionButtons(options)];
  return [
    mob &&
      forAll.length > 0 &&
      h(
        "div.line.mob-turn",
        { role: "group", "aria-label": `All ${mob.count} attack` },
        h("div.grow", h("b", `${mob.name} × ${mob.count} all attack`), reasonsView(forAll)),
        forAll.map(view),
      ),
    attackForm,
    abilitiesView(abilities, useAbility),
    h("div.line.small.options", others.map(view), h("button", { onclick: anyAction }, "More…")),
    reasonsView(others),
  ];
}
