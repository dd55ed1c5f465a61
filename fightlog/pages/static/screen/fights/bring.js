// @ts-check
// Reinforcements: those who wait during a fight, and the form that brings some of them on.
import { menu, tick } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { footer, openSender } from "../../forms/dialog.js";
import { act, page, send } from "../../forms/sending.js";
import { screenNow, standing, table } from "../table.js";
import { changing, zoneMenu } from "./parts.js";

/** @typedef {import("../../../api").Schemas["EncounterShown"]} Encounter */
/** @typedef {import("../../../api").Schemas["Kind"]} Kind */

const MOST_SHOWN = 3;
/** @type {Map<string, { zone?: string, hidden?: boolean }>} What is chosen beside each that waits. */
const choices = new Map();

/** @param {Encounter} encounter */
export const waitingIn = ({ kinds }) => kinds.filter((kind) => !kind.has_come);

/** @param {Encounter} encounter @param {Kind[]} kinds */
function whereMenu(encounter, kinds, props = {}) {
  const zones = [...screenNow().zones, ...encounter.zones].map((zone) => zone.name);
  const prepared = new Set(kinds.map((kind) => kind.zone));
  return zoneMenu(zones, prepared.size > 1 ? "As prepared" : [...prepared][0], props);
}

/** Each is hidden or not as it was prepared, unless `hidden` says otherwise.
 * @param {Encounter} encounter @param {Kind} kind @param {{ hidden?: boolean, [key: string]: unknown }} more */
export function bringing(encounter, kind, { hidden = kind.hidden, ...more }) {
  const secrecy = hidden === kind.hidden ? "" : hidden ? "on" : "off";
  return { verb: "bring", values: { encounter: encounter.name, name: kind.name, hidden: secrecy, ...more } };
}

/** @param {{ values?: { encounter?: string } }} how */
export function openBring({ values = {} } = {}) {
  const { muster, round } = screenNow();
  const encounters = muster.encounters.filter((each) => each.kinds.length > 0);
  if (!encounters.length) return page.say({ error: "No encounter is prepared. Add or Roster brings in someone new." });
  const named = (/** @type {unknown} */ name) => encounters.find((each) => each.name === name);
  let encounter = named(values.encounter) ?? encounters.find((each) => waitingIn(each).length) ?? encounters[0];
  let place = muster.has_scores ? "initiative" : "";
  /** @type {Map<Kind, string>} Only what has been changed. */
  const counts = new Map();
  let chosen = { ...choices.get(encounter.name) };
  const usualCount = (/** @type {Kind} */ kind) => (kind.has_come && waitingIn(encounter).length ? 0 : kind.names.length);
  const countOf = (/** @type {Kind} */ kind) => Number(counts.get(kind) ?? usualCount(kind));
  const coming = () => encounter.kinds.filter(countOf);

  function work() {
    if (!coming().length) return { error: "Give a number above 0 for at least one of them." };
    const [key, name] = place.split(/:(.*)/);
    const line = (/** @type {Kind} */ kind) =>
      bringing(encounter, kind, {
        ...chosen,
        count: countOf(kind) === kind.names.length ? "" : String(countOf(kind)),
        ...(key && { [key]: name ?? "on" }),
      });
    // Each goes straight after that one, so the last to come ends up first.
    return send((name ? coming().toReversed() : coming()).map(line));
  }

  /** @param {{ redraw: Function }} dialog */
  function view(dialog) {
    const field = (/** @type {string} */ label, /** @type {unknown} */ control) =>
      control && h("label", h("span", label), control);
    const line = (/** @type {Kind} */ kind) =>
      h(
        "li.foe",
        { key: `${encounter.name}/${kind.name}` },
        h("input.count", {
          type: "number",
          min: 0,
          max: 500,
          "aria-label": `How many of ${kind.name}`,
          value: counts.get(kind) ?? usualCount(kind),
          oninput: changing(dialog, ({ value }) => counts.set(kind, value)),
        }),
        h("div.grow", h("b", kind.name), kind.has_come && h("span.soft", " came on before"), h("p.soft", kind.particulars)),
      );
    const onchange = changing(dialog, ({ value }) => ([encounter, chosen] = [named(value) ?? encounter, {}]));
    const places = [
      ...(muster.has_scores ? [["initiative", "Roll initiative"]] : []),
      ["", "Last"],
      ...standing().map((/** @type {{ name: string }} */ { name }) => [`after:${name}`, `After ${name}`]),
    ];
    const isHidden = chosen.hidden ?? (coming().length > 0 && coming().every((kind) => kind.hidden));
    return [
      field(
        "From the encounter",
        menu(
          encounters.map(({ name }) => [name]),
          { name: "encounter", value: encounter.name, onchange },
        ),
      ),
      h("ul.muster", encounter.kinds.map(line)),
      h(
        "div.fields",
        field(
          "Place in the order",
          round > 0 && menu(places, { value: place, onchange: changing(dialog, ({ value }) => (place = value)) }),
        ),
        field(
          "Where",
          whereMenu(encounter, coming(), {
            name: "zone",
            value: chosen.zone ?? "",
            onchange: changing(dialog, ({ value }) => (chosen.zone = value)),
          }),
        ),
      ),
      tick(
        "Hidden from the players",
        isHidden,
        changing(dialog, ({ checked }) => (chosen.hidden = checked)),
        { name: "hidden" },
      ),
      footer(dialog, "Bring them on"),
    ];
  }
  return openSender("Bring on reinforcements", view, work, "").closed;
}

/** @param {Encounter} encounter */
function waitingView(encounter) {
  const { name } = encounter;
  const [kinds, chosen] = [waitingIn(encounter), choices.get(name) ?? {}];
  const choose = (/** @type {(control: HTMLInputElement) => object} */ read) =>
    changing(table, (control) => choices.set(name, { ...chosen, ...read(control) }));
  async function onclick() {
    const initiative = screenNow().muster.has_scores ? "on" : "";
    const { done } = await act(kinds.map((kind) => bringing(encounter, kind, { ...chosen, initiative })));
    if (done) choices.delete(name);
  }
  const label = (/** @type {Kind} */ kind) => kind.how_many + (kind.hidden && chosen.hidden === undefined ? " (hidden)" : "");
  return h(
    "li.line.small",
    { key: name },
    h("p.grow", h("b", name), " ", h("span.soft", kinds.map(label).join(", "))),
    h(
      "div.line.end",
      whereMenu(encounter, kinds, {
        "aria-label": `Where ${name} comes on`,
        value: chosen.zone ?? "",
        onchange: choose(({ value }) => ({ zone: value })),
      }),
      tick(
        "Hidden",
        chosen.hidden ?? kinds.every((kind) => kind.hidden),
        choose(({ checked }) => ({ hidden: checked })),
        { "aria-label": `${name} comes on hidden` },
      ),
      h("button.once", { "aria-label": `Bring on ${name}`, onclick }, "Bring on"),
    ),
  );
}

export function reinforcementsView() {
  const { muster, round } = screenNow();
  const prepared = muster.encounters.filter((each) => each.kinds.length > 0);
  const waiting = prepared.filter((each) => waitingIn(each).length > 0);
  const more = waiting.length - MOST_SHOWN;
  if (!round || !prepared.length) return null;
  return h(
    "section.reinforcements",
    { "aria-label": "Reinforcements", class: waiting.length > 0 && "some" },
    h(
      "div.line.small",
      waiting.length > 0 && h("span.eyebrow.grow", "Waiting to come on"),
      h("button.link", { onclick: () => openBring() }, more > 0 ? `${more} more…` : "Reinforcements…"),
    ),
    h("ul", waiting.slice(0, MOST_SHOWN).map(waitingView)),
  );
}
