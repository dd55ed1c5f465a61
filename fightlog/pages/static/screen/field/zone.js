// @ts-check
// The dialog that adds a zone or changes one, on the field or in a prepared encounter.
import { tick } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { footer, openSender } from "../../forms/dialog.js";
import { send } from "../../forms/sending.js";

/** @typedef {import("../../field/layout.js").Zone} Zone */

const FLAGS = {
  rough: "Rough: slow to enter",
  walled: "Walled: missiles pass only next door",
  hidden: "Hidden from the players",
  party: "The party begins here",
};

/** @param {Partial<Zone>} zone @returns {Record<string, string>} */
const valuesOf = (zone) => ({
  cover: String(zone.cover ?? 0),
  holds: String(zone.holds ?? 0),
  ...Object.fromEntries(Object.keys(FLAGS).map((flag) => [flag, zone[/** @type {"rough"} */ (flag)] ? "on" : "off"])),
});

/** Without `zone` it adds one, at first linked to `beside`.
 * @param {Zone[]} zones @param {{ zone?: Zone, beside?: string, encounter?: string }} which */
export function openZone(zones, { zone, beside = zones.at(-1)?.name, encounter = "" }) {
  const [former, formerLinks] = [valuesOf(zone ?? {}), zone?.next ?? []];
  const values = { ...former };
  const links = new Set(zone || !beside ? formerLinks : [beside]);
  let [name, removes] = [zone?.name ?? "", false];

  // Only what was changed is sent, so that the entry says no more than that.
  function work() {
    const isRemoval = removes;
    removes = false;
    if (isRemoval) return send({ verb: "zone", values: { name, encounter, remove: "on" } });
    const namesake = !zone && zones.find((each) => each.name.toLowerCase() === name.trim().toLowerCase());
    if (namesake) return { error: `There is already a zone called ${namesake.name}.` };
    const changed = Object.entries(values).filter(([key, value]) => value !== former[key]);
    const next = [...links].filter((each) => !formerLinks.includes(each));
    const unlink = formerLinks.filter((each) => !links.has(each));
    if (zone && !changed.length && !next.length && !unlink.length) return { done: true };
    return send({ verb: "zone", values: { name, encounter, next, unlink, ...Object.fromEntries(changed) } });
  }

  /** @param {(input: HTMLInputElement) => unknown} take */
  const taking = (take) => (/** @type {Event} */ event) => take(/** @type {HTMLInputElement} */ (event.target));
  /** @param {string} key @param {string} label @param {string} placeholder */
  const number = (key, label, placeholder) => {
    const oninput = taking(({ value }) => (values[key] = value || "0"));
    const value = values[key] === "0" ? "" : values[key];
    return h("label", h("span", label), h("input", { type: "number", name: key, min: 0, placeholder, value, oninput }));
  };
  /** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} take */
  const box = (label, checked, take) =>
    tick(
      label,
      checked,
      taking((input) => take(input.checked)),
    );
  /** @param {Event} event */
  const remove = ({ target }) => {
    removes = true;
    /** @type {HTMLButtonElement} */ (target).form?.dispatchEvent(new Event("submit", { cancelable: true }));
  };
  const others = zones.filter((each) => each.name !== zone?.name).map((each) => each.name);
  const flags = Object.entries(FLAGS).filter(([flag]) => encounter || flag !== "party");

  const view = (/** @type {object} */ dialog) => [
    h(
      "div.fields",
      !zone &&
        h(
          "label",
          h("span", "Name"),
          h("input", { name: "name", required: true, value: name, oninput: taking(({ value }) => (name = value)) }),
        ),
      number("cover", "Cover from missiles", "None"),
      number("holds", "Holds, of each side", "Any number"),
    ),
    h(
      "div.stack",
      flags.map(([flag, label]) => box(label, values[flag] === "on", (on) => (values[flag] = on ? "on" : "off"))),
    ),
    others.length > 0 &&
      h(
        "fieldset.line",
        h("legend", "Next to"),
        others.map((each) => box(each, links.has(each), (on) => links[on ? "add" : "delete"](each))),
      ),
    footer(dialog, zone ? "Save" : "Add", zone && h("button.once", { onclick: remove }, "Remove the zone")),
  ];
  return openSender((zone ? `Zone ${name}` : "Add a zone") + (encounter && `, in ${encounter}`), view, work, "");
}
