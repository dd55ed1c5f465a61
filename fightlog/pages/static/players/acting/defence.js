// Choosing pool, shield, reaction and cover, before the attacker's die is known.
import { capital, h, submitting } from "../../common/dom.js";
import { errorLine } from "../../forms/dialog.js";
import { post } from "../../forms/sending.js";
import { phone } from "../seat.js";

let draft = {};

export function defenceView({ id, attacker, count, about, reactions, price, may_claim_cover: mayClaimCover, defences }) {
  const { pool, shield, pool_needs_shield: needsShield } = defences;
  if (draft.id !== id) draft = { id, pool: 0, shield: defences.is_raised, reaction: "", roll: "", cover: "", error: "" };
  const set = (changes) => {
    Object.assign(draft, changes);
    phone.redraw();
  };
  const raised = draft.shield || (needsShield && draft.pool > 0);
  const cover = Number(draft.cover) || 0;
  async function send() {
    const defence = {
      pool: draft.pool,
      shield: raised,
      reaction: draft.reaction || null,
      roll: draft.reaction ? draft.roll : "",
      cover,
    };
    set({ error: (await post("/api/seat/defend", { attack: id, chosen: defence })).error });
  }
  const slider = {
    type: "range",
    min: 0,
    max: pool,
    value: draft.pool,
    "aria-label": "Pool",
    oninput: ({ target }) => set({ pool: target.valueAsNumber }),
  };
  const reaction = ([name, takes]) =>
    h(
      "button.reaction",
      {
        key: name,
        "aria-pressed": draft.reaction === name,
        onclick: () => set({ reaction: draft.reaction === name ? "" : name }),
      },
      h("b", capital(name)),
      h("span.soft", ` ${takes}`),
    );
  return h(
    "form.panel.asked",
    { "aria-label": "Your defence", onsubmit: submitting(send) },
    h("h2", count > 1 ? `${count} foes attack` : `${capital(attacker)} attacks you`),
    h(
      "ul",
      about.map((line) => h("li", line)),
    ),
    h(
      "p.soft",
      "Choose before the die is known.",
      count > 1 && " Pool and shield meet each blow while they last, and a reaction the first.",
    ),
    pool > 0 && h("div.line", h("input.grow", slider), h("span", `Pool ${draft.pool} of ${pool}`)),
    shield > 0 &&
      h(
        "label.inline",
        h("input", {
          type: "checkbox",
          checked: raised,
          onchange: ({ target }) => set({ shield: target.checked, ...(needsShield && !target.checked && { pool: 0 }) }),
        }),
        `Shield ${shield}`,
      ),
    defences.reactions.length > 0 &&
      h(
        "div.stack.reactions",
        { role: "group", "aria-label": "Reaction" },
        h("p.soft", price),
        Object.entries(reactions).map(reaction),
      ),
    draft.reaction &&
      h(
        "label.inline.figure",
        "Its roll",
        h("input", {
          inputmode: "decimal",
          placeholder: "Or blank",
          value: draft.roll,
          oninput: ({ target }) => (draft.roll = target.value),
        }),
      ),
    mayClaimCover &&
      h(
        "label.inline.figure",
        "Ask the GM for cover of",
        h("input", {
          type: "number",
          min: 0,
          placeholder: "0",
          value: draft.cover,
          oninput: ({ target }) => set({ cover: target.value }),
        }),
      ),
    errorLine(draft.error),
    h("button.main.defend", { type: "submit" }, draft.pool || raised || draft.reaction || cover ? "Defend" : "No defence"),
  );
}
