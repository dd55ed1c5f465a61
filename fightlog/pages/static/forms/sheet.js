// The sheet, laid out by hand from the fields of `add`, `edit` or `revise`, and the figures that it comes to.
import { h, prose, signed } from "../common/dom.js";
import { fieldView } from "./fields.js";

const OB_LABELS = { ob: "Melee OB", "ranged-ob": "Ranged OB", "brawl-ob": "Brawl OB" };
const SCORES = ["ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel", "wounds"];
const SKILLS = ["melee", "ranged", "brawling", "dodge", "endurance", "medicine"];
const FURTHER = ["attacks", "turns", "ammo", "fate"];

const obInHand = ({ spec, values }) => spec.weapons[values.weapon || "sword"]?.ob_key || "ob";

export const sheet = {
  // Several newcomers share their initiative, and so play as one mob, until the GM says otherwise.
  // An OB that has just been typed was meant for the weapon in hand, so it goes with a change of weapon.
  adjust(form, changes) {
    form.isTogetherChosen ||= "together" in changes;
    if ("count" in changes && form.spec.verb === "add" && !form.fix && !form.isTogetherChosen) {
      return { ...changes, together: changes.count > 1 ? "on" : "" };
    }
    if (!("weapon" in changes)) return changes;
    const [was, now] = [obInHand(form), obInHand({ spec: form.spec, values: changes })];
    const isFresh = form.values[was] && !form.spec.values[was] && !form.values[now];
    return isFresh ? { ...changes, [was]: "", [now]: form.values[was] } : changes;
  },

  // The main part, and the keys that it has placed. No field moves while it is being typed in.
  layout(form) {
    const { spec, prefilled } = form;
    const inHand = obInHand(form);
    const bonus = spec.weapons[form.values.weapon || "sword"]?.bonus;
    const isNew = spec.verb === "add";
    const own = {
      [inHand]: { label: bonus ? `OB, then ${signed(bonus)}` : "OB" },
      hp: { placeholder: isNew && "60, or 3d10" },
      side: { required: isNew && !form.fix, placeholder: "heroes, foes…" },
      count: { placeholder: "1" },
      skill: { label: "Other skills" },
      alias: { label: "Players know it as", placeholder: "Its name" },
      ammo: { label: "Shots" },
      together: { label: "One initiative for all" },
      initiative: { label: "Roll for a place" },
      hidden: { label: "Hidden from the players" },
      encounter: { label: "For an encounter", placeholder: "None: add now" },
      zone: { label: "Where", placeholder: "not placed" },
      weapon: { placeholder: isNew && "sword", required: spec.amends && spec.verb === "edit" && !form.fix },
    };
    const placed = [];
    const part = (keys, kind) => {
      const found = keys.flatMap((key) => spec.fields.filter((field) => field.key === key));
      placed.push(...keys);
      const view = (field) =>
        fieldView({ ...field, ...(OB_LABELS[field.key] && { label: OB_LABELS[field.key] }), ...own[field.key] }, form, {
          terse: true,
        });
      return h("div.fields", { class: kind }, found.map(view));
    };
    const folded = (title, isOpen, ...parts) => h("details.part", { open: isOpen }, h("summary", title), parts);
    const hasAny = (keys) => keys.some((key) => prefilled.has(key));
    const otherObs = Object.keys(OB_LABELS).filter((key) => key !== inHand);
    const hasZones = spec.fields.some((field) => field.key === "zone" && field.choices?.length > 0);
    const main = [
      part(["name", "count", "side", "encounter", hasZones && "zone", !isNew && "alias"], "who"),
      part(["hp", inHand, "db", "weapon", "armour", "shield"], "figured"),
      part(["hidden", "together", form.mayRoll && "initiative"], "flags"),
      folded(
        "Work the figures out from a Warhammer sheet",
        hasAny([...SCORES, ...SKILLS, "skill"]) || !hasAny(["side", "hp"]),
        part(SCORES, "scores short"),
        part(SKILLS, "scores"),
        part(["skill"]),
      ),
      folded(
        "Other OBs, attacks, shots and Fate",
        hasAny([...Object.keys(OB_LABELS).filter((key) => key !== obInHand({ spec, values: spec.values })), ...FURTHER]),
        part([...otherObs, ...FURTHER], "scores"),
      ),
      folded("Abilities and spells", hasAny(["knows"]), part(["knows"])),
    ];
    return { main, placed };
  },
};

export function previewView({ figures, notes }) {
  const figure = ({ label, value, working, was }) =>
    h("div", h("dt", label), h("dd", was && h("span.was", `${was} → `), h("b", value || "–")), h("dd.soft", working));
  return h(
    "div.comes-to",
    { role: "status", "aria-label": "What it comes to" },
    h("dl", figures.map(figure)),
    notes.map((note) => h("p.note", prose(note))),
  );
}
