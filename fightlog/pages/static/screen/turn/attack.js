// The attack form, laid out by hand, and the parry slider. All that they offer comes with the view.
import { menu, tick } from "../../common/controls.js";
import { $, capital, h, prose, submitting } from "../../common/dom.js";
import { approachView } from "../../field/ways.js";
import { refusalView } from "../../forms/form.js";
import { openDeed, sendFromPanel, strike } from "./acting.js";
import { aim, aimAt, asksSeat, chooseWeapon, draft, isSeated, means, noDefence, set, turn, weaponsReaching } from "./draft.js";
import { attack, pendingParry, shieldIsUp, usesShield } from "./lines.js";
import { oddsOf, oddsView, splitText } from "./odds.js";
import { table } from "../table.js";

const POSITIONS = ["flank", "rear", "surprised", "charge"];
const PARRY_STEP = 5;

const field = (name, props) =>
  h("input", { ...props, value: draft[name], oninput: ({ target }) => set({ [name]: target.value }) });
const box = (label, checked, onChange) => tick(label, checked, ({ target }) => onChange(target.checked));
const choice = (props, value, options, onChange) =>
  menu(options, { ...props, value, onchange: ({ target }) => onChange(target.value) });

function defenceView({ defences, help = {}, meets_shield: meetsShield }) {
  const canChoose = defences.pool > 0 || defences.shield > 0 || defences.reactions.length > 0;
  const { pool, shield, reactions, pool_needs_shield: needsShield } = asksSeat() ? { reactions: [] } : defences;
  const guard = ([name, most]) => {
    const oninput = ({ target }) => set({ guards: { ...draft.guards, [name]: target.value } });
    return h(
      "label.inline",
      { key: name },
      `${name} guards`,
      h("input", { type: "number", min: 0, max: most, placeholder: "0", value: draft.guards[name] ?? "", oninput }),
      h("span.soft", `of ${most}`),
    );
  };
  const screens = help.screens ?? [];
  return h(
    "div.line.small",
    { role: "group", "aria-label": "Defence" },
    isSeated() &&
      canChoose &&
      box(`${draft.target} chooses the defence`, asksSeat(), (asks) => set({ ...noDefence(), answersForSeat: !asks })),
    pool > 0 &&
      h(
        "label.inline",
        "Their pool",
        field("pool", { type: "number", min: 0, max: pool, placeholder: "0", "aria-label": "Their pool" }),
        h("span.soft", `of ${pool}`),
      ),
    meetsShield && !draft.positions.rear && h("span", "Their shield faces this way, and counts."),
    shield > 0 &&
      !meetsShield &&
      box(`Shield ${shield}`, usesShield(), (checked) =>
        set({ shield: checked === shieldIsUp() ? null : checked, ...(needsShield && !checked && { pool: "" }) }),
      ),
    shield > 0 && usesShield() && draft.positions.rear && h("span.note", "A shield, against a blow from the rear?"),
    reactions.length > 0 &&
      choice(
        { "aria-label": "Reaction" },
        draft.reaction,
        [["", "No reaction"], ...reactions.map((each) => [each, capital(each)])],
        (reaction) => set({ reaction }),
      ),
    reactions.includes(draft.reaction) &&
      field("reactionRoll", { "aria-label": "Reaction roll", placeholder: "Its roll", inputmode: "decimal" }),
    Object.entries(help.guards ?? {}).map(guard),
    screens.length > 0 &&
      choice(
        { "aria-label": "An ally's shield" },
        draft.screen,
        [["", "No ally's shield"], ...screens.map((name) => [name, `${name}'s shield`])],
        (screen) => set({ screen }),
      ),
    !canChoose && !meetsShield && h("span.soft", "They have no pool, shield or reaction left."),
  );
}

function targetLabel({ name, is_foe: isFoe, stands }) {
  const alias = table.screen.rows.find((row) => row.name === name)?.alias;
  return name + (alias ? `, seen as ${alias}` : "") + (stands ? "" : " (fallen)") + (isFoe ? "" : " (ally)");
}

const openWhole = () => openDeed(attack({ withDice: true }), { isAnAttack: true });
const setPosition = (name, value) => set({ positions: { ...draft.positions, [name]: value } });

// What the field gives is ticked already, and is sent only if the GM says otherwise.
function positionBox(name) {
  const isGiven = Boolean(aim()?.[name]);
  const checked = draft.positions[name] ? draft.positions[name] === "on" : isGiven;
  return box(capital(name), checked, (wanted) => setPosition(name, wanted === isGiven ? "" : wanted ? "on" : "off"));
}

function outOfReachView() {
  const { target } = draft;
  if (!target || aim()) return null;
  const other = (weapon) => h("button.link", { onclick: () => chooseWeapon(weapon) }, `With the ${weapon}`);
  return h(
    "p.why-not.out-of-reach",
    { role: "status" },
    prose(turn().out_of_reach?.[target] ?? `The ${means().weapon} does not reach ${target}.`),
    weaponsReaching(target).map((weapon) => [" ", other(weapon)]),
    " ",
    h("button.link", { onclick: openWhole }, "Attack all the same…"),
  );
}

function attackForm(odds) {
  const weapons = turn().attacks.map(({ weapon }) => [weapon, weapon]);
  const targets = [...(aim() ? [] : [["", "Choose a target"]]), ...means().targets.map((each) => [each.name, targetLabel(each)])];
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    $("#roll").focus();
  };
  return h(
    "form",
    { id: "attack", autocomplete: "off", onsubmit: submitting(() => strike()) },
    weapons.length > 1 && h("label.inline", "With", choice({}, means().weapon, weapons, chooseWeapon)),
    h(
      "div.line.aim",
      h(
        "label.grow",
        h("span", `Target${weapons.length > 1 ? "" : `, with the ${means().weapon}`}`),
        choice(
          { id: "target", "aria-label": "Target", required: true, onkeydown },
          aim()?.name ?? "",
          targets,
          (name) => aimAt(name) && set({}),
        ),
      ),
      h(
        "label",
        h("span", "Roll"),
        field("roll", { id: "roll", inputmode: "decimal", placeholder: "Or blank", "data-waits": "" }),
      ),
      h("button.main", { type: "submit" }, "Attack"),
    ),
    aim()?.values.cost && h("p.note", `Hastened to the ${aim().values.cost} activity that is left.`),
    outOfReachView(),
    aim() && approachView(aim(), draft.positions.charge, (charges) => setPosition("charge", charges ? "on" : "")),
    aim() && defenceView(aim()),
    h("div.line.small", POSITIONS.map(positionBox)),
    h(
      "div.line.small",
      h("label.inline", "Modifier", field("mod", { type: "number", placeholder: "0" })),
      h(
        "label.inline",
        "Cover",
        field("cover", {
          type: "number",
          min: 0,
          placeholder: String(aim()?.cover ?? 0),
          class: aim()?.cover && "given-by-field",
        }),
      ),
      h("button.link", { onclick: openWhole }, "All options…"),
    ),
    oddsView(odds),
  );
}

function parryForm(odds) {
  const limit = turn().parry_limit;
  const oninput = ({ target }) => set({ parry: Math.min(limit, PARRY_STEP * target.valueAsNumber) });
  const slider = {
    type: "range",
    min: 0,
    max: Math.ceil(limit / PARRY_STEP),
    value: Math.ceil(draft.parry / PARRY_STEP),
    oninput,
  };
  return h(
    "form",
    { id: "parry", onsubmit: submitting(() => draft.parry && sendFromPanel(pendingParry())) },
    h(
      "div.line",
      h("input.grow", { ...slider, "aria-label": "OB to give up for parrying", "aria-valuetext": `${draft.parry} of ${limit}` }),
      h("button", { type: "submit", disabled: !draft.parry }, `Parry ${draft.parry}`),
    ),
    h(
      "p.soft",
      draft.parry
        ? `It goes with whatever is done next. ${splitText(odds)}`
        : `Slide to give up OB for a parry. ${splitText(odds)}`,
    ),
  );
}

export function attackView() {
  const { why_not: whyNot, parry_limit: limit, actor } = turn();
  const odds = aim() ? oddsOf(attack({ withDice: false }), draft.parry) : {};
  return [
    means()
      ? attackForm(odds)
      : h(
          "p.why-not",
          prose(turn().out_of_reach?.[draft.target] ?? whyNot),
          " ",
          h("button.link", { onclick: openWhole }, "Attack all the same…"),
        ),
    refusalView(draft.refusal, draft.refusal?.retry, actor),
    limit > 0 && parryForm(odds),
  ];
}
