// Looking back from a seat: a step's working, the replay, challenges, and the receipts.
import { $, capital, h, stored } from "../common/dom.js";
import { call } from "../common/server.js";
import { afterLoading, footer, openExplanation, openSender } from "../forms/dialog.js";
import { page, send } from "../forms/sending.js";
import { liveReview } from "../replay/review.js";
import { Viewer } from "../replay/viewer.js";
import { phone } from "./seat.js";

const MOST_RECEIPTS = 500;
const CLAIMS = {
  "": { label: "Nothing in particular" },
  shield: { label: "My shield was up" },
  pool: { label: "I spent pool", asks: "How much" },
  roll: { label: "The roll was another", asks: "Its faces" },
  mod: { label: "The modifier was another", asks: "The whole modifier" },
};

function openChallenge(step, lines) {
  let [claim, amount, reason] = ["", "", ""];
  const change = () => (CLAIMS[claim].asks ? `${claim}=${amount.trim().replace(/[\s.]+/g, ",")}` : claim);
  const view = (dialog) => {
    const onchange = ({ target }) => {
      claim = target.value;
      dialog.redraw();
    };
    return [
      h("p.told", { tabindex: -1, "data-first": true }, lines.join(" ")),
      h(
        "label",
        h("span", "What should change"),
        h(
          "select",
          { onchange },
          Object.entries(CLAIMS).map(([value, { label }]) => h("option", { value }, label)),
        ),
      ),
      CLAIMS[claim].asks &&
        h(
          "label",
          h("span", CLAIMS[claim].asks),
          h("input", {
            required: true,
            pattern: "[\\-+0-9 ,.]+",
            value: amount,
            oninput: ({ target }) => (amount = target.value),
          }),
        ),
      h("label", h("span", "Why"), h("input", { maxlength: 300, oninput: ({ target }) => (reason = target.value) })),
      h("p.soft", "It goes on the record, and changes nothing until the GM upholds it."),
      footer(dialog, "Challenge"),
    ];
  };
  const work = () => send({ verb: "challenge", values: { entry: String(step), change: change(), reason } });
  return openSender(`Challenge step ${step}`, view, work).closed;
}

export function openStep(step) {
  const open = ({ explanation }) => {
    const challenge = (dialog) => async () => (await openChallenge(step, explanation.sections.at(-1).remarks)) && dialog.close();
    openExplanation({ ...explanation, heading: `Step ${step} · ${explanation.heading}` }, (dialog) =>
      h("button", { onclick: challenge(dialog) }, "Challenge…"),
    );
  };
  afterLoading(
    () => call(`/api/why/${step}`),
    (error) => page.say({ error }),
    open,
  );
}

function showReplay(isShown) {
  $("#viewer").hidden = $("#back").hidden = !isShown;
  $("#view").hidden = isShown;
  scrollTo(0, 0);
}

let fights = [];
const viewer = new Viewer($("#viewer"), {
  hasAddress: false,
  async load({ entry, chapter }) {
    const answer = await call(`/api/playback?${new URLSearchParams(entry ? { entry } : chapter ? { chapter } : {})}`);
    if (answer.error) return void page.say(answer);
    fights = answer.fights;
    return answer.playback;
  },
  chapters: () => fights.map((title, index) => [index + 1, title]),
  review: liveReview(() => phone.table.seen),
  tools: ({ entry, lines }) =>
    h(
      "button.correct",
      { onclick: async () => (await openChallenge(entry, lines)) && showReplay(false) },
      "Challenge this step…",
    ),
});
$("#back").addEventListener("click", () => showReplay(false));

export async function openReplay() {
  await viewer.open({});
  showReplay(Boolean(viewer.playback));
}

// The replay gives way when the player is needed, and otherwise keeps up with the fight.
export function followInReplay(isNeeded) {
  if ($("#viewer").hidden) return;
  if (isNeeded) showReplay(false);
  else viewer.reload();
}

export function challengesView() {
  const { challenges } = phone.own;
  const item = ({ step, reason, outcome, ruling }) =>
    h(
      "li",
      h("b", outcome === "open" ? "Open" : capital(outcome)),
      ` · ${step ? `Step ${step}` : "A step that is gone"}`,
      reason && `: “${reason}”`,
      ruling && h("p.soft", `The GM: “${ruling}”`),
    );
  return (
    challenges.length > 0 &&
    h(
      "section.panel.stack",
      { "aria-label": "Your challenges" },
      h("h2", "Your challenges"),
      h("ul", challenges.toReversed().map(item)),
    )
  );
}

const kept = () => JSON.parse(stored.receipts ?? "[]");

// A receipt is kept even if its round is later undone, since the log can only grow.
export function keepReceipts() {
  const known = kept();
  const fresh = phone.table.receipts.filter(({ hash }) => !known.some((each) => each.hash === hash));
  const date = new Date().toLocaleDateString();
  if (fresh.length)
    stored.receipts = JSON.stringify([...known, ...fresh.map((each) => ({ ...each, date }))].slice(-MOST_RECEIPTS));
}

export function receiptsView() {
  const receipts = kept().toReversed();
  const item = ({ round, date, hash }) => h("li", { key: hash }, h("span.soft", `${round}, ${date} `), h("code", hash));
  return (
    receipts.length > 0 &&
    h(
      "details.panel.receipts",
      h("summary", `Receipts: ${receipts[0].round}, `, h("code", receipts[0].hash.slice(0, 12))),
      h(
        "p.soft",
        "With one of these, ",
        h("code", "fightlog audit FILE --head HASH"),
        " shows that nothing up to that round has been rewritten.",
      ),
      h("ul", receipts.map(item)),
    )
  );
}
