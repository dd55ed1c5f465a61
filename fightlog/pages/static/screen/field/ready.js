// @ts-check
// The ready fields, each one click away, and a prepared encounter's own field.
import { h } from "../../common/dom.js";
import { fieldDrawing } from "../../field/field.js";
import { act } from "../../forms/sending.js";
import { screenNow } from "../table.js";
import { dragZone } from "./arranging.js";
import { openZone } from "./zone.js";

/** @typedef {import("../../field/layout.js").Zone} Zone */

/** @param {Zone[]} zones */
export function readyFields(zones, encounter = "") {
  const where = encounter && ` for ${encounter}`;
  const button = (/** @type {string[]} */ [kind, label]) =>
    h(
      "button.once",
      { key: kind, "aria-label": label + where, onclick: () => act({ verb: "field", values: { kind, encounter } }) },
      label,
    );
  return [screenNow().ready_fields.map(button), zones.length > 0 && button(["none", "No field"])];
}

/** @param {Zone[]} zones */
export const addZoneButton = (zones, encounter = "") =>
  h(
    "button",
    { "aria-label": `Add a zone${encounter && ` to ${encounter}`}`, onclick: () => openZone(zones, { encounter }) },
    "Add a zone…",
  );

/** @param {string} encounter @param {import("../../../api.d.ts").Schemas["Kind"][]} kinds */
export function preparedField(encounter, kinds) {
  const zonesNow = () => screenNow().muster.encounters.find(({ name }) => name === encounter)?.zones ?? [];
  const zones = zonesNow();
  const footOf = (/** @type {Zone} */ zone) => [
    zone.party && h("span.expected.party", "◆ The party"),
    kinds.filter((kind) => kind.zone === zone.name).map((kind) => h("span.expected.foe-0", `▲ ${kind.how_many}`)),
  ];
  return [
    fieldDrawing(zones, [], {
      label: `The field of ${encounter}`,
      footOf,
      onPickZone: (zone) => openZone(zones, { zone, encounter }),
      onDragZone: (event, { name }) => dragZone(event, name, zonesNow, encounter),
    }),
    h("div.line.small.ready", h("span.soft", "Its field"), readyFields(zones, encounter), addZoneButton(zones, encounter)),
  ];
}
