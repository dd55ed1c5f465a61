// Looking back from a seat: a step's working, the replay, challenges, and the players' audit.
import { $, capital, h, prose } from "../common/dom.js";
import { closeLayersOnBack } from "../common/layers.js";
import { call } from "../common/server.js";
import { afterLoading, footer, openDialog, openExplanation, openSender } from "../forms/dialog.js";
import { page, send } from "../forms/sending.js";
import { liveReview } from "../replay/review.js";
import { Viewer } from "../replay/viewer.js";
import { phone } from "./seat.js";

const GONE = "The GM has taken that back or changed it, so nothing was sent. Close this, and look at what stands now.";
const CLAIMS = {
  "": { label: "Nothing in particular" },
  shield: { label: "My shield was up" },
  pool: { label: "I spent pool", asks: "How much" },
  cover: { label: "I had cover", asks: "How much" },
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
  // Its number may have passed to another step while the player was writing.
  async function work() {
    const { seen } = phone.table;
    const now = await call(`/api/why/${step}`);
    if (now.error && now.code !== "refused") return now;
    if (now.error || String(now.explanation.sections.at(-1).remarks) !== String(lines)) return { error: GONE };
    if (seen !== phone.table.seen) return work();
    return send({ verb: "challenge", values: { entry: String(step), change: change(), reason } });
  }
  return openSender(`Challenge p${step}`, view, work).closed;
}

export function openStep(step) {
  const open = ({ explanation }) => {
    const challenge = (dialog) => async () => (await openChallenge(step, explanation.sections.at(-1).remarks)) && dialog.close();
    openExplanation({ ...explanation, heading: `p${step} · ${explanation.heading}` }, (dialog) =>
      h("button", { onclick: challenge(dialog) }, "Challenge…"),
    );
  };
  afterLoading(
    () => call(`/api/why/${step}`),
    (error) => page.say({ error }),
    open,
  );
}

export function openAudit() {
  const doubtView = ({ passage, lines }) =>
    h(
      "li",
      passage > 0 && h("button.link", { onclick: () => openStep(passage) }, `p${passage}`),
      h(
        "div.grow",
        lines.map((line) => h("p", prose(line))),
      ),
    );
  const open = ({ doubts, dice, left_out: leftOut }) =>
    openDialog("Check the log", (dialog) => [
      h(
        "div.stack.corrections",
        { tabindex: -1, "data-first": true },
        h("h3", "The dice"),
        h("p.soft", "The first face of each d100. A fair one has a mean of 50.5."),
        dice.map((line) => h("p", line)),
        h("h3", "Taken back, changed or overridden"),
        doubts.length ? h("ul", doubts.toReversed().map(doubtView)) : h("p", "Nothing."),
        h("p.soft", leftOut),
      ),
      footer(dialog, ""),
    ]);
  afterLoading(
    () => call("/api/seat/audit"),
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
closeLayersOnBack(() => ($("#viewer").hidden ? [] : [() => showReplay(false)]));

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
      ` · ${step ? `p${step}` : "A step that is gone"}`,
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
