// A seat's part of the players' page: its character, what it is asked, and what it has on record.
import { board } from "../common/board.js";
import { $, h } from "../common/dom.js";
import "../common/hands.js";
import { call } from "../common/server.js";
import { afterLoading, openExplanation } from "../forms/dialog.js";
import { page, send } from "../forms/sending.js";
import { actingView, anyAction, followTurn } from "./acting/turn.js";
import { answerView, dismissible, report } from "./acting/answers.js";
import { defenceView } from "./acting/defence.js";
import { ownField } from "./field.js";
import { deliver, sendWhatWasKept } from "./outbox.js";
import { keepReceipts, lostHistoryView, receiptsView } from "./receipts.js";
import { challengesView, followInReplay, openAudit, openReplay, openStep } from "./record.js";
import { openWishes, rollsView } from "./acting/rolls.js";
import { phone } from "./seat.js";

Object.assign(page, { entry: () => phone.table.seen, deliver, say: report });
Promise.resolve(sendWhatWasKept()).then((outcome) => outcome && report(outcome));

export function followView(before) {
  const { own, table } = phone;
  const isCalled = ({ own: was, table: then }) =>
    was?.attacked?.id ?? was?.checks[0]?.id ?? ((was?.is_awaited || was?.name === then?.active) && then?.heading);
  followTurn(before);
  keepReceipts(table.receipts, phone.redraw);
  if (["waiting", "wished"].some((kind) => before.own?.[kind] && !own[kind]) && !own.checks.length) {
    const { entry, lines } = table.passages.at(-1);
    if (!own.notices.length && entry > before.table.passages.at(-1).entry)
      report({ number: entry, text: lines.join(" "), written: true });
  }
  const isNeeded = isCalled(phone) && isCalled(phone) !== isCalled(before);
  followInReplay(isNeeded);
  if (isNeeded) {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
    if (!$("dialog[open]")) scrollTo(0, 0);
  }
  document.title = `${own.attacked ? "Defend!" : own.name && own.name === table.active ? "Your turn" : own.name || "The fight"} · Fightlog`;
}

function cue({ name, attacked, checks, is_awaited: isAwaited, is_next: isNext }) {
  if (attacked) return h("p.cue.now", "You are attacked");
  if (isAwaited || checks.length) return h("p.cue.now", "The table waits for your roll");
  if (name === phone.table.active) return h("p.cue.now", "Your turn");
  return isNext && h("p.cue", "You are next");
}

const explained = (load) => () => afterLoading(load, (error) => report({ error }), openExplanation);
const openSheet = explained(() => call("/api/seat/sheet"));
const openStory = explained(async () => {
  const answer = await call(`/api/why/${encodeURIComponent(`"${phone.own.name}"`)}`);
  return answer.explanation ?? answer;
});

export function ownView() {
  const { own, table } = phone;
  if (!own.name) return h("p.panel", "Your character is not with the party just now. Ask the GM.");
  const asked = [own.waiting, own.wished].filter(Boolean);
  const withdraw = async () => report(await send("withdraw"));
  return h(
    "section.stack.own",
    { "aria-label": "Your character" },
    lostHistoryView(phone.redraw),
    h("div", { role: "status" }, cue(own)),
    board(
      table.rows.filter((row) => row.name === own.name).map((row) => ({ ...row, is_out: false })),
      { inFull: true },
    ),
    own.attacked && defenceView(own.attacked),
    asked.length > 0 &&
      h(
        "div.panel.line",
        h(
          "p.grow",
          h("b", "Waiting for the GM."),
          asked.map((words) => ` You asked ${words}`),
        ),
        h("button.once", { onclick: withdraw }, "Withdraw"),
      ),
    h(
      "div",
      { role: "status" },
      own.notices.length > 0 &&
        dismissible(
          own.notices.map((text) => h("p", text)),
          async () => report(await send("dismiss")),
        ),
    ),
    own.has_defended && h("p.panel", "Your defence is chosen. The attack is with the GM."),
    answerView(),
    rollsView(own),
    actingView(),
    table.zones?.length > 0 && h("div.own-field", ownField()),
    h(
      "div.line",
      h("button", { onclick: openSheet }, "Sheet"),
      h("button", { onclick: openStory }, "Story"),
      h("button", { onclick: () => openReplay() }, "Replay"),
      h("button", { onclick: openAudit }, "Check the log"),
      !own.waiting && h("button", { onclick: anyAction }, "Any action…"),
      !own.wished && h("button", { onclick: () => openWishes(own.wishes) }, "Ask the GM…"),
    ),
  );
}

export const passageView = (passage, words) =>
  h("button.passage", { key: passage.entry, onclick: () => openStep(passage.entry) }, words);

export const recordView = () => [challengesView(), receiptsView()];
