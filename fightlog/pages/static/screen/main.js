// The GM screen: drawing its parts, and what follows a new view.
import { $, draw, keepInSight, stored } from "../common/dom.js";
import { offerFocus } from "../common/hands.js";
import { follow } from "../common/stream.js";
import { loadDisputes, looseEnds } from "../disputes/loose_ends.js";
import { repliesIn } from "../forms/replies.js";
import { page } from "../forms/sending.js";
import { campView } from "./camp/camp.js";
import { chancesView, keyOf } from "./chances.js";
import "./command.js";
import { followView } from "./turn/draft.js";
import { boardView, chosenBar, pick } from "./combatants.js";
import { fieldOffer, fieldPanel } from "./field/field.js";
import { reinforcementsView } from "./fights/bring.js";
import "./fights/made.js";
import { followEncounters } from "./camp/forecasts.js";
import { navView } from "./header.js";
import "./hotkeys.js";
import { noticesIn } from "./notices.js";
import { refresh, table, turnOf } from "./table.js";
import { drawTimeline } from "./timeline.js";
import { turnView } from "./turn/turn.js";
import { catchUpWithReply, challengesView, followingWhatWaits, waitingView } from "./waiting.js";

Object.assign(page, { entry: () => table.screen?.entry ?? -1, refresh, say: followingWhatWaits(repliesIn($("#said"), pick)) });

table.redraw = () => {
  const { heading, round, rows } = table.screen;
  document.body.classList.toggle("in-camp", !round);
  followEncounters();
  draw($("#heading"), heading);
  draw($("nav"), navView());
  draw($("#fight-notices"), challengesView(), looseEnds(table.redraw));
  draw($("#field"), fieldPanel());
  draw($("#board"), boardView(), reinforcementsView(), fieldOffer());
  draw($("#chosen"), chosenBar());
  draw($("#chances"), waitingView(), chancesView());
  draw($("#turn"), round ? turnView() : campView());
  drawTimeline();
  $("#chart-panel").hidden = !rows.length;
};

// After the GM's own action, the focus goes to the die that is wanted next. Nothing else ever moves it.
let chancesSeen = null;
function focusOnWhatIsNext() {
  const { chances, active } = table.screen;
  const isDue = (chance) => chance.name === active || chancesSeen?.has(keyOf(chance)) === false;
  const dice = chances.filter(isDue).map((chance) => document.getElementById(keyOf(chance)));
  chancesSeen = new Set(chances.map(keyOf));
  if (!document.activeElement.matches("#undo, #redo, #chances input")) offerFocus(dice.find(Boolean) ?? $("#roll"));
}

// Only once the field has been measured and laid out. On a phone, it scrolls as one with the board.
function showWhoseTurnOnTheField() {
  keepInSight($("#field .battlefield"), $("#field .zone.active"));
  keepInSight($("#scene"), $("#field .token.active"), 40);
}

table.onView = (before, isOwn) => {
  const { screen, view } = table;
  if (!screen) return;
  const isNewTurn = turnOf(before) !== turnOf(screen);
  if (isNewTurn) Object.assign(table, { chosen: new Set(), chosenZone: "" });
  followView(before);
  table.redraw();
  $("#chart").innerHTML = view.chart;
  if (before?.entry !== screen.entry && !isOwn) catchUpWithReply();
  if (isNewTurn) {
    $("#turn").scrollTop = 0;
    keepInSight($("#combatants"), $("#board .active"));
    queueMicrotask(showWhoseTurnOnTheField);
  }
  if (before?.last_history !== screen.last_history) loadDisputes(table.redraw).then(table.redraw);
  // The dialog that sent it closes first.
  if (isOwn || !before) setTimeout(focusOnWhatIsNext);
};

$("#chart-panel").open = table.showsChart;
$("#chart-panel").addEventListener("toggle", ({ target: { open } }) => {
  [table.showsChart, stored.chart] = [open, open ? "open" : ""];
  refresh();
});

const showNotices = noticesIn($("#file-notices"), page.say);
follow(
  "/api/view/events",
  ({ notices }) => {
    refresh();
    showNotices(notices);
  },
  () => showNotices(),
);
