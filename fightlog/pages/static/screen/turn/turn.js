// The turn panel: what the rules say that the active combatant may do now.
import { counted, figure, h } from "../../common/dom.js";
import { openForm } from "../../forms/form.js";
import { sendFromPanel } from "./acting.js";
import { attackView } from "./attack.js";
import { buttonsView } from "./buttons.js";
import { pendingParry } from "./lines.js";
import { refresh, standing, table } from "../table.js";
import { attackWaits } from "../waiting.js";

let isPassing = false;

export async function nextTurn() {
  if (isPassing || !table.screen?.round) return;
  isPassing = true;
  const parry = document.body.ariaBusy || table.actor ? [] : pendingParry();
  await sendFromPanel([...parry, "next"], { queues: true });
  isPassing = false;
}

export const endFight = () => openForm("end");

function backToTheTurn() {
  table.actor = "";
  refresh();
}

export function turnView() {
  const { turn, rows, active, next: coming } = table.screen;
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
      isOutOfTurn
        ? h("button", { onclick: backToTheTurn }, "Not yet")
        : h("div.passing-on", next, coming && h("p.soft", `to ${coming}`)),
    ),
    isOver &&
      h("div.line.chance", h("p.grow", "Only one side is left standing."), h("button", { onclick: endFight }, "End the fight…")),
    turn &&
      !attackWaits() && [
        turn.reminders.map((text) => h("p.reminder", text)),
        turn.attacks_left > 0 && h("p.reminder.attacks-left", `${turn.actor} has ${counted(turn.attacks_left, "attack")} left.`),
        buttonsView(turn, attackView()),
      ],
  ];
}
