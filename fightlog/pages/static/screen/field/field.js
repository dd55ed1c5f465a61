// @ts-check
// The field on the GM screen. Whoever has the turn moves by the rules, and anyone can be placed on the GM's word.
import { $, counted, h, prose } from "../../common/dom.js";
import { drag, zoneAt } from "../../field/dragging.js";
import { fieldDrawing } from "../../field/field.js";
import { onArrow } from "../../field/keys.js";
import { moveLine, wayButton, wayText, wayTo } from "../../field/ways.js";
import { act } from "../../forms/sending.js";
import { pick } from "../combatants.js";
import { screenNow, table } from "../table.js";
import { openDeed, sendFromPanel } from "../turn/acting.js";
import { means, targeted } from "../turn/draft.js";
import { pendingParry, zoneAttack } from "../turn/lines.js";
import { dragZone, shiftButtons } from "./arranging.js";
import { addZoneButton, readyFields } from "./ready.js";
import { openZone } from "./zone.js";

/** @typedef {import("../../field/layout.js").Zone} Zone */

let showsReadyFields = false;

const called = (/** @type {string[]} */ names) => (names.length > 2 ? counted(names.length, "combatant") : names.join(" and "));
const present = () => screenNow().rows.filter((row) => !row.left);
const chosen = () => present().flatMap(({ name }) => (table.chosen.has(name) ? name : []));
/** @param {string[]} names @param {string} zone */
const notYetIn = (names, zone) => present().flatMap((row) => (names.includes(row.name) && row.zone !== zone ? row.name : []));

function chooseZone(name = "") {
  table.chosenZone = name;
  table.redraw();
  if (name) $(".field-bar")?.focus();
}

/** @param {string[]} names @param {string} zone */
async function place(names, zone) {
  if (!(await act({ verb: "place", values: zone ? { names, zone } : { names, off: "on" } })).done) return;
  table.chosen.clear();
  chooseZone();
}

/** One that is refused is explained under the field. @param {import("../../field/ways.js").Way} way */
function go({ zone, why_not: whyNot }) {
  chooseZone(whyNot ? zone : "");
  const { turn } = screenNow();
  if (turn && !whyNot) sendFromPanel([...pendingParry(), moveLine(turn, zone)]);
}

/** @param {PointerEvent} press @param {string[]} pressed */
function dragTokens(press, pressed) {
  const names = pressed.every((name) => table.chosen.has(name)) ? chosen() : pressed;
  drag(press, called(names), (point, field) => {
    const [over, { turn }] = [zoneAt(point, field), screenNow()];
    const movers = over ? notYetIn(names, over.name) : [];
    if (!over || !movers.length) return null;
    const way = names.length === 1 && names[0] === turn?.actor && wayTo(turn, over.name);
    if (way) return { box: over.box, text: wayText(way), isRefused: Boolean(way.why_not), drop: () => go(way) };
    return { box: over.box, text: `Place in ${over.name}, on the GM's word`, drop: () => place(movers, over.name) };
  });
}

/** @param {Zone} zone */
function footOf({ name }) {
  const { turn } = screenNow();
  const [way, movers] = [wayTo(turn, name), notYetIn(chosen(), name)];
  const label = `Place ${called(movers)} in ${name}`;
  return [
    turn && way && wayButton(turn.actor, way, () => go(way)),
    movers.length > 0 &&
      h(
        "button.place.once",
        { "aria-label": label, title: `${label}, on the GM's word`, onclick: () => place(movers, name) },
        "Place",
      ),
  ];
}

/** @param {Zone} zone */
function zoneBar(zone) {
  const [{ name }, { turn, zones }] = [zone, screenNow()];
  const way = wayTo(turn, name);
  const title = `Area attack on ${name}${means() ? `, with the ${means().weapon}` : ""}`;
  const bombard = () => openDeed(zoneAttack(name), { isAnAttack: true, title });
  return [
    turn &&
      way?.why_not &&
      h(
        "p.why-not",
        { role: "status" },
        prose(way.why_not),
        " ",
        h("button.link.once", { onclick: () => place([turn.actor], name) }, `Place ${turn.actor} there all the same`),
      ),
    h("b", name),
    turn && h("button", { onclick: bombard }, "Area attack…"),
    zone.hidden &&
      h(
        "button.once",
        { "aria-label": `Reveal ${name}`, onclick: () => act({ verb: "zone", values: { name, hidden: "off" } }) },
        "Reveal",
      ),
    h("button", { onclick: () => openZone(zones, { zone }) }, "Change or link…"),
    h("button", { onclick: () => openZone(zones, { beside: name }) }, "Add next to it…"),
    h("span.shifts", shiftButtons(zones, name)),
    h("button.quiet", { "aria-label": "Choose no zone", onclick: () => chooseZone() }, "✕"),
  ];
}

function hint() {
  const [{ turn }, names] = [screenNow(), chosen()];
  const placed = present().flatMap((row) => (row.zone && names.includes(row.name) ? row.name : []));
  if (names.length) {
    const takeOff = h("button.link.once", { onclick: () => place(placed, "") }, "Take off the field");
    return [`Placing ${called(names)} is the GM's word, and costs nothing. `, placed.length > 0 && takeOff];
  }
  if (turn?.ways?.length) return `Drag ${turn.actor} or tap a pace to move. Anyone else is placed, on the GM's word.`;
  return "Drag anyone to a zone, or tap them first. That is the GM's word.";
}

/** @param {Zone[]} zones */
function fieldBar(zones) {
  const onclick = () => {
    showsReadyFields = !showsReadyFields;
    table.redraw();
  };
  return [
    showsReadyFields ? h("span.grow.line", readyFields(zones)) : h("p.soft.grow", hint()),
    addZoneButton(zones),
    h("button", { "aria-expanded": showsReadyFields, onclick }, "Another field"),
  ];
}

// Under the board, until there is a field.
export function fieldOffer() {
  const { zones, rows } = screenNow();
  return (
    !zones.length &&
    rows.length > 0 &&
    h("div.line.small.ready", h("span.soft", "Lay out a field"), readyFields(zones), addZoneButton(zones))
  );
}

export function fieldPanel() {
  const { zones, rows, active, round } = screenNow();
  const zone = zones.find(({ name }) => name === table.chosenZone);
  if (!zones.length) return null;
  return [
    fieldDrawing(zones, rows, {
      active,
      targeted: round > 0 && targeted(),
      chosen: table.chosen,
      chosenZone: table.chosenZone,
      takesGroups: true,
      onPick: pick,
      mayDrag: () => true,
      onDrag: dragTokens,
      onPickZone: ({ name }) => chooseZone(name === table.chosenZone ? "" : name),
      onDragZone: (event, { name }) => dragZone(event, name, () => screenNow().zones),
      onKey: onArrow,
      footOf,
    }),
    h("div.line.small.field-bar", { key: zone ? "zone" : "field", tabindex: -1 }, zone ? zoneBar(zone) : fieldBar(zones)),
  ];
}
