// An open challenge, laid beside its entry and the preview of what it asks for.
import { $, h, prose } from "../common/dom.js";
import { call } from "../common/server.js";
import { chancesWith } from "../forms/chances.js";
import { errorLine } from "../forms/dialog.js";
import { previewView } from "../forms/questions.js";
import { page, post } from "../forms/sending.js";

const heard = new Map(); // by the challenge's entry, for the fight as this page last saw it
const reasons = new Map();

function hearingOf(entry, redraw) {
  const seen = page.entry();
  if (heard.get(entry)?.askedAt !== seen) {
    heard.get(entry)?.chances.cancel();
    const isWanted = () => Boolean($(`.hearing[data-entry="${entry}"]`));
    const asking = { askedAt: seen, chances: chancesWith([`uphold ${entry}`], seen, { redraw, isWanted }) };
    heard.set(entry, asking);
    call(`/api/hearing/${entry}`).then((answer) => Object.assign(asking, answer) && redraw());
  }
  return heard.get(entry);
}

async function rule(verb, entry, more = {}) {
  const written = await call("/api/line", {
    line: { verb, values: { entry: String(entry), reason: reasons.get(entry) ?? "", ...more } },
  });
  const outcome = written.error ? written : await post("/api/do", written);
  if (outcome.error) page.say(outcome);
}

function outcomeView({ challenge, preview, why_not: whyNot, error }) {
  if (error || whyNot) return errorLine(error ?? `That change can't be made. ${whyNot}`);
  if (!challenge) return h("p.soft", "Working it out…");
  return preview
    ? previewView(preview, [])
    : h(
        "p",
        challenge.change ? "The entry is like that already." : "It asks for no change. Correct the step yourself if need be.",
      );
}

export function hearingView({ entry, text }, frame, redraw) {
  const hearing = hearingOf(entry, redraw);
  const { challenge, why_not: whyNot } = hearing;
  const part = (title, ...inside) => h("div.stack", h("h3.eyebrow", title), ...inside);
  return h(
    "section.panel.hearing",
    { key: entry, "data-entry": entry, "aria-label": `The challenge in entry ${entry}` },
    h(
      "div.parts",
      part(`Entry ${frame.entry}`, h("p.told", frame.lines.join(" ")), h("code.soft", frame.command)),
      part(
        challenge ? `${challenge.by || "The table"} challenges it` : "The challenge",
        h("p.told", challenge ? (challenge.reason ? `“${challenge.reason}”` : "No reason is given.") : prose(text)),
        challenge?.change && h("p", "Asks for ", h("code", challenge.change)),
        h("input", {
          "aria-label": "Your reason",
          placeholder: "Your reason, if any",
          maxlength: 300,
          value: reasons.get(entry) ?? "",
          oninput: ({ target }) => reasons.set(entry, target.value),
        }),
        h(
          "div.line",
          h(
            "button.main.once",
            { disabled: !challenge, onclick: () => rule("uphold", entry, whyNot && { unchanged: "on" }) },
            whyNot ? "Uphold with no change" : "Uphold",
          ),
          h("button.once", { onclick: () => rule("overrule", entry) }, "Overrule"),
        ),
      ),
      part("If it is upheld", outcomeView(hearing)),
    ),
    hearing.preview && hearing.chances.view(),
  );
}
