// @ts-check
// What comes up for a player in anyone's turn: a forced check, resisting, a free blow, a critical's moves, Fate and Luck.
import { capital, counted, h, submitting } from "../../common/dom.js";
import { footer, openDialog } from "../../forms/dialog.js";
import { openForm } from "../../forms/form.js";
import { page, post } from "../../forms/sending.js";
import { act } from "./answers.js";

/** @typedef {import("../../../api.d.ts").Schemas} Schemas */

/** By the form that each was typed into, for as long as that is shown. @type {Map<string, string>} */
let typed = new Map();

/** @param {string} label @param {string} value @param {(value: string) => unknown} onInput @param {object} [props] */
export const field = (label, value, onInput, props) =>
  h(
    "label",
    h("span", label),
    h("input", {
      inputmode: "decimal",
      placeholder: "Or blank",
      value,
      oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => onInput(target.value),
      ...props,
    }),
  );

/** @param {{ key: string, title: string, about?: string, label: string, more?: unknown }} form @param {(roll: string) => unknown} submit */
const rollForm = ({ key, title, about, label, more }, submit) =>
  h(
    "form.panel.asked",
    { key, "aria-label": title, autocomplete: "off", onsubmit: submitting(() => submit(typed.get(key) ?? "")) },
    h("h2", title),
    about && h("p", about),
    h(
      "div.line.aim",
      field("Roll", typed.get(key) ?? "", (roll) => typed.set(key, roll)),
      h("button.main", { type: "submit" }, label),
      more,
    ),
  );

/** @param {Parameters<typeof rollForm>[0]} form @param {string} verb @param {object} values */
const rolled = (form, verb, values) =>
  rollForm(form, (roll) => act([{ verb, values: { ...values, roll } }], () => typed.delete(form.key)));

/** @param {string} route @param {object} body */
async function answer(route, body) {
  const outcome = await post(route, body);
  if (outcome.error) page.say(outcome);
}

/** @param {Schemas["OwnCheck"]} check */
const checkView = ({ id, what, about }) =>
  rollForm({ key: id, title: `Roll ${what}`, about, label: "Roll" }, (roll) => answer("/api/seat/check", { check: id, roll }));

/** @param {Schemas["Chance"]} chance @param {boolean} [isAwaited] */
function chanceView({ kind: key, about, count = 0, moves = [] }, isAwaited) {
  const more = isAwaited && h("button.once", { onclick: () => answer("/api/seat/forgo", {}) }, "Don't resist");
  const choose = (/** @type {string} */ move) =>
    h("button.once", { key: move, onclick: () => act([{ verb: "choose", values: { moves: [move] } }]) }, capital(move));
  switch (key) {
    case "resist":
      return rolled({ key, title: "You may resist", about, label: "Resist", more }, "resist", {});
    case "counter":
      return rolled({ key, title: `You may strike back at ${about}`, label: "Counter" }, "attack", {
        target: about,
        counter: "on",
      });
    case "intercept":
      return rolled({ key, title: `You may intercept ${about}`, label: "Intercept" }, "intercept", { target: about });
    case "choose":
      return h("div.panel.line.asked", { key }, h("p.grow", `You have ${counted(count, "move")} to choose`), moves.map(choose));
  }
  return null;
}

/** @param {Schemas["Wish"]} wish */
const askFor = ({ label, verb, values, is_whole: isWhole }) =>
  isWhole
    ? act([{ verb, values }])
    : openForm(verb, { values, title: label, about: "It waits for the GM's tap.", needless: ["name"] });

/** @param {Schemas["Wish"]} wish */
const momentView = (wish) =>
  wish.takes_a_roll
    ? rolled({ key: wish.verb, title: wish.label, about: wish.moment, label: "Ask the GM" }, wish.verb, wish.values)
    : h(
        "section.panel.stack.asked",
        { key: wish.verb },
        h("p", wish.moment),
        h("button.main.once", { onclick: () => askFor(wish) }, wish.label),
        h("p.soft", "It waits for the GM's tap."),
      );

/** @param {Schemas["Wish"][]} wishes */
export function openWishes(wishes) {
  openDialog("Ask the GM", (/** @type {ReturnType<typeof openDialog>} */ dialog) => {
    const pick = (/** @type {Schemas["Wish"]} */ wish) => () => {
      dialog.close();
      askFor(wish);
    };
    return [
      h("p.soft", { tabindex: -1, "data-first": true }, "Each waits for the GM's tap."),
      h(
        "div.stack",
        wishes.map((wish) => h("button.once.wish", { onclick: pick(wish) }, wish.label, !wish.is_whole && "…")),
      ),
      footer(dialog, ""),
    ];
  });
}

/** @param {Schemas["Own"]} own */
export function rollsView({ checks = [], chances = [], wishes = [], waiting, wished, is_awaited: isAwaited }) {
  const moments = wishes.filter((wish) => wish.moment && !wished);
  const keys = [...checks.map(({ id }) => id), ...chances.map(({ kind }) => kind), ...moments.map(({ verb }) => verb)];
  typed = new Map([...typed].filter(([key]) => keys.includes(key)));
  const open = waiting || checks.length ? [] : chances;
  return [checks.map(checkView), open.map((chance) => chanceView(chance, isAwaited)), moments.map(momentView)];
}
