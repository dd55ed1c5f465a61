// What the server asks before it carries a line out: a defence, a die, a critical's branch, a player's check or claim, or a confirmation.
import { capital, counted, h, prose } from "../common/dom.js";
import { typingPauses } from "../common/hands.js";
import { call } from "../common/server.js";
import { chancesWith } from "./chances.js";
import { errorLine, openDialog } from "./dialog.js";

const MOST_UNFOLDED = 6;

function die(question, answer) {
  let faces = "";
  const oninput = ({ target }) => (faces = target.value);
  const engineRollsTheRest = () => answer("", { engineRollsTheRest: true });
  return {
    title: question.text,
    given: () => faces,
    view: () => [
      question.so_far.map((line) => h("p.told", line)),
      h(
        "label",
        h("span", `The d${question.sides}`),
        h("input.big", {
          id: "answer",
          inputmode: "decimal",
          placeholder: "Or blank",
          "data-first": true,
          "data-waits": "new",
          oninput,
        }),
      ),
      h("p.soft", "Left blank, the engine rolls."),
    ],
    buttons: question.sides !== 100 && h("button", { onclick: engineRollsTheRest }, "The engine rolls the rest"),
    agree: "Go on",
  };
}

function resist(question, answer) {
  const roll = die({ ...question, so_far: [] }, answer);
  return {
    ...roll,
    view: () => [h("pre.so-far", { tabindex: 0 }, question.so_far.join("\n")), h("p", question.needs), roll.view()],
    buttons: h("button.once", { onclick: () => answer("n") }, "Go on without"),
    agree: "Resist",
    leave: "Later",
  };
}

function check(question, answer) {
  const roll = die(question, answer);
  const others = question.checks.slice(1).map(({ name, what }) => `${name}'s ${what}`);
  return {
    ...roll,
    view: () => [
      h("p", `The roll, with the skill and any penalty, must reach ${question.checks[0].needed}.`),
      roll.view(),
      others.length > 0 && h("p.soft", `Also still to roll: ${others.join(", ")}.`),
    ],
    buttons: others.length > 0 && h("button.once", { onclick: () => answer("all") }, "The engine rolls them all"),
    leave: "Leave it to them",
  };
}

function defence({ held, onset, is_waiting: waiting }, answer) {
  const chosen = Object.fromEntries(Object.entries(held).map(([name, each]) => [name, { pool: 0, shield: each.is_raised }]));
  const everything = Object.fromEntries(
    Object.entries(held).map(([name, { pool, shield }]) => [name, { pool, shield: shield > 0 }]),
  );
  const fields = ([name, { pool, shield, reactions }]) => {
    const spend = ({ target }) => (chosen[name].pool = target.valueAsNumber || 0);
    const raise = ({ target }) => (chosen[name].shield = target.checked);
    return h(
      "div.line",
      h("b.grow", name),
      pool > 0 &&
        h(
          "label.inline",
          "Pool",
          h("input", {
            type: "number",
            min: 0,
            max: pool,
            placeholder: "0",
            "aria-label": `${name}'s pool`,
            "data-waits": "new",
            oninput: spend,
          }),
          `of ${pool}`,
        ),
      shield > 0 &&
        h(
          "label.inline",
          h("input", { type: "checkbox", "aria-label": `${name}'s shield`, checked: chosen[name].shield, onchange: raise }),
          `Shield ${shield}`,
        ),
      waiting &&
        reactions.length > 0 && [
          h(
            "select",
            { "aria-label": `${name}'s reaction`, onchange: ({ target }) => (chosen[name].reaction = target.value || null) },
            ["", ...reactions].map((each) => h("option", { value: each }, each ? capital(each) : "No reaction")),
          ),
          h("input", {
            "aria-label": `${name}'s reaction roll`,
            placeholder: "Its roll",
            inputmode: "decimal",
            size: 6,
            oninput: ({ target }) => (chosen[name].roll = target.value),
          }),
        ],
    );
  };
  const withShields = ([name, { pool, shield, ...reaction }]) => [
    name,
    { ...reaction, pool, shield: shield || (pool > 0 && held[name].pool_needs_shield) },
  ];
  return {
    title: "How do they defend?",
    given: () => Object.fromEntries(Object.entries(chosen).map(withShields)),
    view: () => [
      h("p.soft", "Before any die is rolled. Each is used against every attack, while it lasts."),
      onset.is_from_the_rear && h("p.note", "The attack is from the rear."),
      Object.entries(held).map(fields),
    ],
    buttons: h("button.once", { onclick: () => answer(everything) }, "With all they have"),
    agree: "Go on",
  };
}

function cover({ text, so_far, covered }, answer) {
  return {
    title: text,
    given: () => "",
    view: () => [
      so_far.map((line) => h("p.told", line)),
      h("p.soft", `The result depends on it. By its armour, it is ${covered ? "covered" : "not covered"}.`),
    ],
    buttons: h("button.once", { onclick: () => answer(covered ? "n" : "y") }, covered ? "Not covered" : "Covered"),
    agree: covered ? "Covered" : "Not covered",
  };
}

export function previewView({ flips, warnings, endings, rest, sample, headlines = [] }, command) {
  const list = (lines) =>
    h(
      "ul",
      lines.map((line) => h("li", prose(line))),
    );
  return h(
    "div.preview",
    sample && h("section.warnings", h("h3", "With sample dice"), h("p", sample)),
    headlines.map((line) => h("p.told.headline", line)),
    flips.length > 0 && h("section.flips", h("h3", "What flips"), list(flips)),
    !flips.length && !headlines.length && h("section.flips", h("h3", "No roll flips, and nobody else falls")),
    warnings.length > 0 && h("section.warnings", h("h3", "⚠ To be settled afterwards"), list(warnings)),
    h(
      "section",
      h("h3", endings.length ? "How it ends differently" : "The board ends the same"),
      endings.length > 0 && list(endings),
    ),
    rest.length > 0 &&
      h(
        "details",
        { open: rest.length <= MOST_UNFOLDED },
        h("summary", `${counted(rest.length, "entry comes out differently", "entries come out differently")}`),
        list(rest),
      ),
    h(
      "p.soft",
      command.slice(0, MOST_UNFOLDED).map((line) => h("code.typed", line)),
    ),
  );
}

function confirmation({ hint, text, preview, lines, seen }, answer, redraw) {
  const chances = preview && chancesWith(lines, seen, { redraw });
  return {
    title: hint,
    given: () => "y",
    view: () => (preview ? [previewView(preview, lines), chances.view()] : text.split("\n").map((each) => h("p", prose(each)))),
    agree: "Confirm",
    prefersLeaving: !preview, // a rest or a sheet that would cost a life
    onClose: chances?.cancel,
  };
}

const claim = ({ text }, answer) => ({
  title: text,
  given: () => "y",
  view: () => null,
  buttons: h("button.once", { onclick: () => answer("n") }, "Go on without"),
  agree: "Allow",
  leave: "Later",
});

// The second of two quick Enters must not take a player's say away, so waiting is what has the focus.
const wait = ({ so_far: soFar }) => ({
  title: "A player is not done",
  given: () => "y",
  view: () => [soFar.map((line) => h("p.told", line)), h("p.soft", "Going on takes that away, and their phone says so.")],
  agree: "Go on anyway",
  leave: "Wait",
  prefersLeaving: true,
});

const KINDS = { die, resist, check, defence, cover, claim, wait, confirm: confirmation };

// A line that has stopped in the middle goes on waiting, and what it has come to so far is kept in sight.
const left = ({ kind, is_waiting: isWaiting, so_far: soFar, id }) =>
  ["resist", "check"].includes(kind) && isWaiting ? { text: soFar.join("\n"), waits: id } : { abandoned: true };

// Resolves to the server's next answer, or to `{ abandoned }`. An error stays in this dialog, which is in front.
function askOne(question, dice, again) {
  return new Promise((resolve) => {
    let failure = {};
    let sending = null;
    async function settle(work) {
      if (sending) return;
      const outcome = await (sending = work());
      sending = null;
      failure = outcome;
      if (outcome.error) return dialog.redraw();
      resolve(outcome);
      dialog.close();
    }
    function answer(text, { engineRollsTheRest = false } = {}) {
      dice.every &&= !engineRollsTheRest;
      return settle(() => call("/api/answer", { question, text, every_die: dice.every }));
    }
    const kind = KINDS[question.kind](question, answer, () => dialog.redraw());
    const foot = (self) =>
      h(
        "div.foot",
        errorLine(failure.error),
        h(
          "div.line.end",
          failure.code === "stale" &&
            question.kind === "confirm" &&
            h("button", { onclick: () => settle(again) }, "See what it changes now"),
          h(
            "button",
            {
              onclick: self.close,
              class: kind.prefersLeaving && "main",
              "data-first": kind.prefersLeaving,
              "data-waits": kind.prefersLeaving && "new",
            },
            kind.leave ?? "Cancel",
          ),
          kind.buttons,
          h("button", { type: "submit", class: !kind.prefersLeaving && "main", "data-waits": "new" }, kind.agree),
        ),
      );
    const dialog = openDialog(kind.title, (self) => [kind.view(), foot(self)], {
      onSubmit: () => answer(kind.given()),
      size: `question ${question.kind}`,
    });
    dialog.element.scrollTop = 0;
    dialog.closed.then(kind.onClose);
    // If it is closed while its answer is on the way, whatever comes of that is the outcome.
    dialog.closed.then(async () => resolve((await sending) ?? left(question)));
  });
}

export async function ask(first, again) {
  await typingPauses();
  const dice = { every: true };
  let outcome = { question: first };
  while (outcome.question) outcome = await askOne(outcome.question, dice, again);
  return outcome;
}
