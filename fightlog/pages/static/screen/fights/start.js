// @ts-check
// Starting a fight: who is in it, which encounter comes on, where they stand, and in what order.
import { menu, tick } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { footer, openSender } from "../../forms/dialog.js";
import { chips } from "../../forms/fields.js";
import { page, send } from "../../forms/sending.js";
import { screenNow } from "../table.js";
import { bringing, waitingIn } from "./bring.js";
import { changing, inGroups, zoneMenu } from "./parts.js";

/** One line of the form: a combatant, a mob, or a kind that the encounter brings on.
 * @typedef {object} Entrant
 * @property {string} label
 * @property {string[]} names
 * @property {string} team
 * @property {string} note
 * @property {boolean} isIn
 * @property {string} usualZone
 * @property {string} [zone]
 * @property {string[]} dice For initiative, where the table has rolled them.
 * @property {boolean} [hasLeft]
 * @property {import("./bring.js").Kind} [kind] */

/** @returns {Entrant[]} */
function onTheBoard() {
  const { rows, muster } = screenNow();
  const stateOf = (/** @type {import("./parts.js").Row} */ { name, left }) =>
    left ? "had left" : muster.old_foes.includes(name) ? "from the last fight" : "";
  const living = rows.filter((row) => row.health !== "dead");
  return inGroups(living, stateOf).map(({ label, names, state, first }) => {
    const zones = new Set(living.filter((row) => names.includes(row.name)).map((row) => row.zone ?? ""));
    const usualZone = zones.size > 1 ? "Where they are" : [...zones][0];
    return { label, names, team: first.team, note: state, isIn: !state, hasLeft: first.left, usualZone, dice: [] };
  });
}

/** @param {import("./bring.js").Encounter} [encounter] @returns {Entrant[]} */
const comingOn = (encounter) =>
  (encounter?.kinds ?? []).map((kind) => ({
    label: kind.names.length > 1 ? kind.how_many : kind.names[0],
    names: kind.names,
    team: "foe",
    note: kind.hidden ? "hidden" : "",
    isIn: true,
    usualZone: kind.zone,
    dice: [],
    kind,
  }));

/** @param {{ values?: { encounter?: string } }} how */
export function openStart({ values = {} } = {}) {
  const { muster, round, zones: laid } = screenNow();
  if (round) return page.say({ error: "A fight is already under way." });
  const here = onTheBoard();
  const named = (/** @type {unknown} */ name) => muster.encounters.find((each) => each.name === name);
  const hasFoes = (/** @type {Entrant[]} */ some) => some.some((each) => each.isIn && each.team === "foe");
  const unfought = muster.encounters.filter((each) => waitingIn(each).length > 0);
  let encounter = named(values.encounter) ?? (unfought.length === 1 && !hasFoes(here) ? unfought[0] : undefined);
  let coming = comingOn(encounter);
  let [title, isByHand, isOneByOne] = ["", false, false];
  /** @type {string[]} The labels of those who have been put in order. */
  let order = [];
  const entrants = () => [...here, ...coming].filter((each) => each.isIn);
  // The encounter's field is laid as the first of its kinds comes on.
  const ownField = () => (encounter && (!coming.length || coming.some((each) => each.isIn)) ? encounter.zones : []);
  const zonesNow = () => (ownField().length ? ownField() : laid).map((zone) => zone.name);

  // What can be put in order, by its label. Two mobs of one name are told apart by their first members.
  function placeable() {
    /** @type {Map<string, string[]>} */
    const found = new Map();
    for (const { label, names } of entrants()) {
      if (isOneByOne) names.forEach((name) => found.set(name, [name]));
      else found.set(found.has(label) ? `${label}, from ${names[0]}` : label, names);
    }
    return found;
  }

  function work() {
    const namesOf = (/** @type {Entrant[]} */ some) => some.flatMap((each) => each.names);
    const zoneOf = (/** @type {Entrant} */ { zone = "" }) => (zonesNow().includes(zone) ? zone : "");
    const leaving = namesOf(here.filter((each) => !each.isIn && !each.hasLeft));
    const joining = namesOf(here.filter((each) => each.isIn && each.hasLeft));
    const rolled = isByHand ? [] : entrants().filter((each) => each.dice.some(Boolean));
    const start = {
      names: isByHand ? order.flatMap((label) => placeable().get(label) ?? []) : [],
      title,
      label: title.trim() ? "" : (encounter?.name ?? ""),
      ...Object.fromEntries(rolled.map(({ names, dice }) => [`roll.${names[0]}`, dice.join(",")])),
    };
    if (isByHand && !start.names.length) return { error: "Choose who goes first, or let initiative be rolled." };
    return send([
      leaving.length > 0 && { verb: "leave", values: { names: leaving } },
      ...joining.map((name) => ({ verb: "join", values: { name } })),
      encounter?.kinds.length === 0 && { verb: "bring", values: { encounter: encounter.name } },
      ...coming.map((each) => each.isIn && encounter && each.kind && bringing(encounter, each.kind, { zone: zoneOf(each) })),
      ...here.map((each) => each.isIn && zoneOf(each) && { verb: "place", values: { names: each.names, zone: each.zone } }),
      { verb: "start", values: start },
    ]);
  }

  /** @param {{ redraw: Function }} dialog */
  function view(dialog) {
    order = order.filter((label) => placeable().has(label));
    const die = (/** @type {Entrant} */ entrant, /** @type {number} */ place) =>
      h("input.die", {
        type: "number",
        min: 1,
        max: 10,
        placeholder: "d10",
        required: entrant.dice.some(Boolean),
        "aria-label": `${entrant.label}'s initiative die ${place + 1}`,
        value: entrant.dice[place] ?? "",
        oninput: changing(dialog, ({ value }) => (entrant.dice[place] = value)),
      });
    const entrance = ownField().find((zone) => zone.party)?.name;
    const line = (/** @type {Entrant} */ entrant) => {
      const { label, names, team, note, isIn, kind, usualZone } = entrant;
      const usual = team !== "foe" && entrance && !zonesNow().includes(usualZone) ? entrance : usualZone;
      const said = kind && !isIn ? "held back as reinforcements" : note;
      return h(
        "li",
        { key: `${Boolean(kind)} ${names[0]}`, class: team },
        tick(
          h("span", h("b", label), said && h("span.soft", ` (${said})`)),
          isIn,
          changing(dialog, ({ checked }) => (entrant.isIn = checked)),
        ),
        isIn && [
          !isByHand && names.length === 1 && Array.from({ length: muster.initiative_dice }, (_, place) => die(entrant, place)),
          zoneMenu(zonesNow(), usual, {
            "aria-label": `Where ${label} begins`,
            value: zonesNow().includes(entrant.zone ?? "") ? entrant.zone : "",
            onchange: changing(dialog, ({ value }) => (entrant.zone = value)),
          }),
        ],
      );
    };
    const onchange = changing(dialog, ({ value }) => (coming = comingOn((encounter = named(value)))));
    const encounters = [["", "Nobody else"], ...muster.encounters.map(({ name }) => [name])];
    const putInOrder = (/** @type {string[]} */ chosen) => {
      order = chosen;
      dialog.redraw();
    };
    return [
      h(
        "div.fields.halved",
        muster.encounters.length > 0 &&
          h("label", h("span", "Bring on"), menu(encounters, { value: encounter?.name ?? "", onchange })),
        h(
          "label",
          h("span", "The fight's name"),
          h("input", {
            name: "title",
            maxlength: 40,
            placeholder: "Optional. The players see it.",
            "data-waits": "",
            "data-first": true,
            oninput: changing(dialog, ({ value }) => (title = value)),
          }),
        ),
      ),
      h(
        "div.line",
        h("h3.grow", "Who is in it"),
        !isByHand && h("span.soft", "Enter any dice that the table rolled. The rest are rolled for you."),
      ),
      h("ul.muster", [...here, ...coming].map(line)),
      !hasFoes(entrants()) && h("p.note", "There are no foes in this fight yet."),
      h(
        "div.line.spaced",
        tick(
          "Set the order by hand",
          isByHand,
          changing(dialog, ({ checked }) => (isByHand = checked)),
        ),
        isByHand &&
          entrants().some((each) => each.names.length > 1) &&
          tick(
            "A mob's members one by one",
            isOneByOne,
            changing(dialog, ({ checked }) => (isOneByOne = checked)),
          ),
      ),
      isByHand && [
        chips([...placeable().keys()], order, putInOrder),
        h("p.soft", "Choose them from first to last. Anyone not chosen goes after them."),
      ],
      footer(dialog, isByHand ? "Start in this order" : "Roll initiative"),
    ];
  }
  return openSender("Start the fight", view, work, "").closed;
}
