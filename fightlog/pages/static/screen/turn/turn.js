// The turn panel: what the rules say that the active combatant may do now.
import { capital, counted, figure, h } from "../../common/dom.js";
import { abilitiesView, formOf } from "../../forms/abilities.js";
import { openForm } from "../../forms/form.js";
import { pickVerb } from "../../forms/verbs.js";
import { openSettings } from "../../setup/settings.js";
import { attackView } from "./attack.js";
import { chooseWeapon, mobAttack, pendingParry, sendFromPanel, targeted } from "./draft.js";
import { refresh, standing, table } from "../table.js";
import { attackWaits } from "../waiting.js";

// These get a button whenever they are possible. A module's verbs do too, and the rest are behind More.
const PRESSING = ["stand", "load", "abandon", "release"];
const ELSEWHERE = ["parry", "resist", "choose", "finish", "forfeit", "orient", "spend", "prone", "aid", "use"];
const MOST_BUTTONS = 7;
let isPassing = false;

export async function nextTurn() {
  if (isPassing || !table.screen?.round) return;
  isPassing = true;
  const parry = document.body.ariaBusy || table.actor ? [] : pendingParry();
  await sendFromPanel([...parry, "next"], { queues: true });
  isPassing = false;
}

export const endFight = () =>
  openForm("end", { values: { retire: table.screen.rows.some((row) => row.team === "party") && "on" } });

function take({ verb, values, is_whole: isWhole, is_aimed: isAimed }) {
  if (isWhole) return sendFromPanel([{ verb, values }]);
  return openForm(verb, { values: { ...values, ...(isAimed && targeted() && { target: targeted() }) }, first: pendingParry });
}

export async function anyAction() {
  const turn = table.screen?.turn;
  const optionOf = ({ verb }) => turn?.options.find((option) => option.verb === verb);
  const choice = await pickVerb("Do anything", { whyNot: (each) => optionOf(each)?.why_not });
  if (!choice) return;
  if (choice.verb === "option") return void openSettings();
  const passes = ["next", "delay"].includes(choice.verb) && turn;
  openForm(choice.verb, {
    values: { actor: turn?.actor, ...(!optionOf(choice)?.why_not && optionOf(choice)?.values) },
    ...(passes && { first: pendingParry }),
  });
}

function mobView({ name, count, actor, foes }) {
  const button = (target, label, main) =>
    h("button.once", { key: target, class: main && "main", onclick: () => mobAttack(actor, target) }, label);
  return (
    foes.length > 0 &&
    h(
      "div.line.mob-turn",
      { role: "group", "aria-label": `All ${count} attack` },
      h("b", `${name} × ${count} all attack`),
      foes.map(([side, label], index) => button(side, label, !index)),
      targeted() && !foes.some(([side]) => side === targeted()) && button(targeted(), targeted()),
    )
  );
}

function optionButtons({ options, to_finish: fallen, actor }) {
  const possible = options.filter((option) => !option.why_not && !ELSEWHERE.includes(option.verb));
  const isPressing = (option) => PRESSING.includes(option.verb);
  const button = (option) =>
    h(
      "button",
      {
        key: option.verb,
        class: [isPressing(option) && "pressing", option.is_whole && "once"],
        title: option.cost ? `${option.cost} activity` : null,
        onclick: () => take(option),
      },
      capital(option.verb) + (option.is_whole ? "" : "…"),
    );
  const { values } = options.find((option) => option.verb === "finish") ?? {};
  const finish = () =>
    fallen.length > 1
      ? openForm("finish", { values: { ...values, target: fallen[0] } })
      : sendFromPanel([{ verb: "finish", values: { ...values, actor, target: fallen[0] } }]);
  return h(
    "div.line.small.options",
    fallen.length > 0 &&
      h(
        "button.pressing.once",
        { onclick: finish },
        fallen.length > 1 ? `Finish one of ${fallen.length}…` : `Finish ${fallen[0]}`,
      ),
    possible
      .toSorted((one, other) => isPressing(other) - isPressing(one))
      .slice(0, MOST_BUTTONS)
      .map(button),
    h("button", { onclick: anyAction }, "More…"),
  );
}

// One that the attack form can make is chosen there, where its odds and defences are.
function useAbility(ability) {
  if (table.screen.turn.attacks.some(({ weapon }) => weapon === ability.name)) return chooseWeapon(ability.name);
  return openForm(ability.verb, { ...formOf(ability), first: pendingParry });
}

function backToTheTurn() {
  table.actor = "";
  refresh();
}

export function turnView() {
  const { turn, rows, active } = table.screen;
  const row = rows.find((each) => each.name === turn?.actor);
  const isOutOfTurn = turn && turn.actor !== active;
  const teams = new Set(
    standing()
      .filter((each) => !each.is_out && each.health !== "down")
      .map((each) => each.team === "foe"),
  );
  const isOver = rows.some((each) => each.team === "party") && rows.some((each) => each.team === "foe") && teams.size < 2;
  const next = h(
    "button.once",
    { id: "next", class: !turn?.attacks.length && "main", onclick: nextTurn, "aria-keyshortcuts": "Alt+N" },
    "Next turn ",
    h("kbd", { "aria-hidden": true }, "Alt N"),
  );
  return [
    h(
      "div.line.whose",
      h(
        "div.grow",
        h("h2", turn?.actor ?? "Nobody's turn", isOutOfTurn && " interrupts"),
        row?.figures &&
          h(
            "p.soft",
            `${figure(row.hp)}/${row.max_hp} · OB ${figure(row.figures[0])} · ${row.figures[3]} activity`,
            turn.ammo !== null && ` · ${counted(turn.ammo, "shot")}`,
          ),
      ),
      isOutOfTurn ? h("button", { onclick: backToTheTurn }, "Not yet") : next,
    ),
    isOver &&
      h("div.line.chance", h("p.grow", "Only one side is left standing."), h("button", { onclick: endFight }, "End the fight…")),
    turn &&
      !attackWaits() && [
        turn.reminders.map((text) => h("p.reminder", text)),
        turn.mob && mobView(turn.mob),
        attackView(),
        abilitiesView(turn.abilities, useAbility),
        optionButtons(turn),
      ],
  ];
}
