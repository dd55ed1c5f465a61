// Choosing pool, shield or reaction, before the attacker's die is known.
import { capital, h, submitting } from "../common/dom.js";
import { errorLine } from "../forms/dialog.js";
import { post } from "../forms/sending.js";
import { phone } from "./seat.js";

let draft = {};

export function defenceView({
  id,
  attacker,
  is_a_mobs: isMobs,
  defences: { pool, shield, reactions, pool_needs_shield: needsShield },
}) {
  if (draft.id !== id) draft = { id, pool: 0, shield: false, reaction: "", roll: "", error: "" };
  const set = (changes) => {
    Object.assign(draft, changes);
    phone.redraw();
  };
  const raised = draft.shield || (needsShield && draft.pool > 0);
  async function send() {
    const defence = {
      pool: draft.pool,
      shield: raised,
      reaction: draft.reaction || null,
      roll: draft.reaction ? draft.roll : "",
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
  const reaction = (name) =>
    h(
      "button.chip",
      {
        key: name,
        "aria-pressed": draft.reaction === name,
        onclick: () => set({ reaction: draft.reaction === name ? "" : name }),
      },
      capital(name),
    );
  return h(
    "form.panel.asked",
    { "aria-label": "Your defence", onsubmit: submitting(send) },
    h("h2", isMobs ? `${capital(attacker)} and others attack you` : `${capital(attacker)} attacks you`),
    h("p.soft", `Choose before the die is known.${isMobs ? " It is used against each attack, while it lasts." : ""}`),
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
    reactions.length > 0 &&
      h(
        "div.line",
        { role: "group", "aria-label": "Reaction" },
        h("span.soft", "React, for your activity:"),
        reactions.map(reaction),
      ),
    draft.reaction &&
      h(
        "label",
        h("span", "Its roll"),
        h("input", {
          inputmode: "decimal",
          placeholder: "Or blank",
          value: draft.roll,
          oninput: ({ target }) => (draft.roll = target.value),
        }),
      ),
    errorLine(draft.error),
    h("button.main", { type: "submit" }, draft.pool || raised || draft.reaction ? "Defend" : "No defence"),
  );
}
