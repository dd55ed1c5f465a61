// @ts-check
// What the rules say of getting to a zone, or to a foe, in the same words on the GM screen and on a phone.
import { capital, h } from "../common/dom.js";

/** @typedef {import("../../api.d.ts").Schemas} Schemas */
/** @typedef {Schemas["Way"]} Way */

/** @param {Schemas["Turn"] | null | undefined} turn @param {string} zone */
export const wayTo = (turn, zone) => turn?.ways?.find((way) => way.zone === zone);

/** @param {Way} way */
export const wayText = ({ zone, pace, cost, why_not: whyNot }) => whyNot || `${capital(pace)} to ${zone}, for ${cost} activity`;

/** A readied action's needs `interrupt`, as its option has. @param {Schemas["Turn"]} turn @param {string} to */
export function moveLine({ options }, to) {
  const { actor, interrupt } = options.find(({ verb }) => verb === "move")?.values ?? {};
  return { verb: "move", values: { actor, interrupt, to } };
}

/** One that is refused can be pressed too, to learn why. @param {string} actor @param {Way} way @param {() => unknown} onclick */
export function wayButton(actor, way, onclick) {
  const label = way.why_not ? `${actor} can't move to ${way.zone}` : `${actor}: ${wayText(way)}`;
  return h(
    "button.way.once",
    { class: way.why_not && "barred", "aria-label": label, title: wayText(way), onclick },
    way.why_not ? "Can't move" : [capital(way.pace), h("span", ` ${way.cost}`)],
  );
}

/** A charge takes the place of the pace that would get there. @param {Schemas["Target"]} target @param {unknown} charges */
export const approach = ({ values, may_charge: mayCharge }, charges) => (charges && mayCharge ? { ...values, pace: "" } : values);

/** @param {Schemas["Target"]} target @param {unknown} charges @param {(charges: boolean) => void} onCharge */
export function approachView(target, charges, onCharge) {
  const { pace } = target.values;
  const offer = (/** @type {string} */ label) => h("button.link", { onclick: () => onCharge(!charges) }, label);
  if (!pace) return null;
  if (charges && target.may_charge) return h("p.approach", "Charges to get there. ", offer(`${capital(pace)} instead`));
  return h("p.approach", `Gets there at a ${pace}. `, target.may_charge && offer("Charge instead"));
}
