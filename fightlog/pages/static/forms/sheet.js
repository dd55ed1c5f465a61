// The sheet, laid out by hand from the fields of `add`, `edit` or `revise`.
import { h, signed } from "../common/dom.js";
import { fieldView } from "./fields.js";

const OB_LABELS = { ob: "Melee OB", "ranged-ob": "Ranged OB", "brawl-ob": "Brawl OB" };
const WHO = ["encounter", "name", "side", "count"];
const GEAR = ["weapon", "armour", "shield", "attacks", "turns", "ammo"];
const SCORES = ["ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel", "wounds", "fate"];
const SKILLS = ["melee", "ranged", "brawling", "dodge", "endurance", "medicine"];

const obInHand = ({ spec, values }) => spec.weapons[values.weapon || "sword"]?.ob_key || "ob";

export const sheet = {
  // An OB that has just been typed was meant for the weapon in hand, so it goes with a change of weapon.
  adjust(form, changes) {
    if (!("weapon" in changes)) return changes;
    const [was, now] = [obInHand(form), obInHand({ spec: form.spec, values: changes })];
    const isFresh = form.values[was] && !form.spec.values[was] && !form.values[now];
    return isFresh ? { ...changes, [was]: "", [now]: form.values[was] } : changes;
  },

  // The main part, and the keys that it has placed.
  layout(form) {
    const inHand = obInHand(form);
    const bonus = form.spec.weapons[form.values.weapon || "sword"]?.bonus;
    const isNew = form.spec.verb === "add";
    const own = {
      [inHand]: { label: bonus ? `OB, then ${signed(bonus)}` : "OB" },
      side: { required: isNew && !form.fix, placeholder: "heroes, foes…" },
      count: { placeholder: "1" },
      skill: { label: "Other skills" },
      together: { label: "One initiative" },
      weapon: { placeholder: isNew && "sword" },
    };
    const placed = [];
    const part = (keys, kind) => {
      const found = keys.flatMap((key) => form.spec.fields.filter((field) => field.key === key));
      placed.push(...keys);
      const view = (field) =>
        fieldView({ ...field, ...(OB_LABELS[field.key] && { label: OB_LABELS[field.key] }), ...own[field.key] }, form, {
          terse: true,
        });
      return h("div.fields", { class: kind }, found.map(view));
    };
    const otherObs = Object.keys(OB_LABELS).filter((key) => key !== inHand);
    const main = [
      part(
        WHO.filter((key) => key !== "encounter" || form.values.encounter),
        "narrow",
      ),
      part(GEAR, "narrow"),
      h("fieldset", h("legend", "Give the figures directly…"), part(["hp", inHand, "db", ...otherObs], "scores")),
      h("fieldset", h("legend", "…or from a Warhammer sheet"), part(SCORES, "scores"), part(SKILLS, "scores"), part(["skill"])),
      h("details", { open: form.prefilled.has("knows") }, h("summary", "Abilities and spells"), part(["knows"])),
      part(["hidden", "together"], "narrow"),
    ];
    return { main, placed };
  },
};
