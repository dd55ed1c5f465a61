// @ts-check
// Opening a sheet. It belongs to one combatant or one prepared kind, so if nobody has said which, that is asked first.
import { h } from "../../common/dom.js";
import { footer, openDialog } from "../../forms/dialog.js";
import { openGenerated } from "../../forms/form.js";
import { screenNow } from "../table.js";

/** @typedef {{ of?: string[], values?: { name?: string | string[], encounter?: string } }} How */

/** @param {string} verb @param {How} how @param {string[][]} choices Each is what the form would be `of`. */
async function onceChosen(verb, how, choices) {
  const open = (/** @type {string[]} */ of) => {
    const title = of[1] ? `${of[1]}, as prepared for ${of[0]}` : `${of[0]}'s sheet, from now on`;
    return openGenerated(verb, { ...how, title, of });
  };
  if (how.of?.length) return open(how.of);
  /** @type {string[] | undefined} */
  let chosen;
  const view = (/** @type {{ close: Function }} */ dialog) => {
    const choose = (/** @type {string[]} */ of) => () => {
      chosen = of;
      dialog.close();
    };
    const button = (/** @type {string[]} */ of) => h("button", { onclick: choose(of) }, of.toReversed().join(" in "));
    return [h("div.line", choices.map(button)), !choices.length && h("p.soft", "There is nobody yet."), footer(dialog, "")];
  };
  await openDialog("Whose sheet?", view).closed;
  return chosen && open(chosen);
}

/** @param {How} how Several who are changed at once have a blank sheet, of which only what is filled in counts. */
export function openWhose(how) {
  const names = [how.values?.name || []].flat();
  if (names.length > 1) return openGenerated("edit", { ...how, title: `Change ${names.length} sheets at once` });
  const everyone = screenNow().rows.map((row) => [row.name]);
  return onceChosen("edit", { ...how, of: how.of?.length ? how.of : names }, everyone);
}

/** @param {How} how */
export function openKind(how) {
  const prepared = screenNow().muster.encounters.flatMap(({ name, kinds }) => kinds.map((kind) => [name, kind.name]));
  return onceChosen("revise", how, prepared);
}

/** @param {How} how Whoever is added in the middle of a fight is most likely a foe. */
export function openAdd(how) {
  const { round, muster } = screenNow();
  const encounter = how.values?.encounter;
  const values = { ...(round > 0 && { side: "foes" }), ...how.values };
  return openGenerated("add", { ...how, title: encounter && "Prepare a foe", values, mayRoll: muster.has_scores });
}
