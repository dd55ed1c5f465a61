// @ts-check
// Each of the party who needs tending, with a button for whatever can be done.
import { counted, figure, h } from "../../common/dom.js";
import { openForm } from "../../forms/form.js";
import { act } from "../../forms/sending.js";
import { screenNow } from "../table.js";

/** @param {string} text @param {string} label @param {Function} onclick */
export const button = (text, label, onclick) => h("button.once", { "aria-label": label, onclick }, text);

/** @param {import("../../../api").Schemas["Patient"]} patient @param {string} medic */
export function patientView(patient, medic) {
  const { name, lost, bleed, dying, injuries, medics, is_collapsed: isCollapsed, is_dead: isDead } = patient;
  const row = screenNow().rows.find((each) => each.name === name);
  const need = (/** @type {unknown} */ text, /** @type {unknown[]} */ ...buttons) =>
    h("li.line", h("div.grow", text), ...buttons);
  const sends = (/** @type {string} */ verb, more = {}) => act({ verb, values: { name, ...more } });
  const heal = () => openForm("heal", { values: { name }, title: `Heal ${name}` });
  const injury = (/** @type {string} */ text, /** @type {number} */ index) => {
    const values = { actor: medics[index], name, injury: String(index + 1) };
    return need(
      `${index + 1}. ${text}`,
      values.actor && button("First aid…", `First aid for ${name}'s injury ${index + 1}`, () => openForm("aid", { values })),
    );
  };
  const fate = patient.may_spend_fate && button("Spend Fate", `Spend ${name}'s Fate`, () => sends("fate"));
  const hitPoints = lost > 0 && row?.hp != null && h("span.soft", `${figure(row.hp)} of ${row.max_hp} hit points`);
  const cause = row?.health === "down" ? "until healed" : "until the penalties ease";
  return h(
    "ul.patient",
    { key: name, "aria-label": name, class: (dying > 0 || bleed > 0 || isCollapsed || isDead) && "in-danger" },
    need([h("h3", name), hitPoints], !isDead && button("Heal…", `Heal ${name}`, heal)),
    isDead && need(h("b.danger", "Dead"), fate),
    dying > 0 &&
      need(
        h("b.danger", `Dies in ${counted(dying, "round")}`),
        fate,
        button("Help came", `Help came for ${name}`, () => sends("clear", { what: "dying" })),
      ),
    bleed > 0 &&
      need(
        h("b.danger", `Bleeding ${bleed}`),
        button("Staunch", `Staunch ${name}`, () => sends("staunch", { actor: medic || name })),
      ),
    isCollapsed && need([h("b.danger", "Collapsed"), ` ${cause}`]),
    injuries.map(injury),
  );
}
