// The replay inside the exported report, where each chapter is already on the page.
import { $, h, span } from "../common/dom.js";
import { Viewer } from "./viewer.js";

const playbacks = [...document.querySelectorAll("script.playback")].map((script) => JSON.parse(script.textContent));
const reviews = new Map(
  [...document.querySelectorAll("script.review")].map((script) => [Number(script.dataset.fight), JSON.parse(script.textContent)]),
);
const trackOf = ({ gm, players }) => gm ?? players;

function findPlayback({ entry, chapter }) {
  const holds = (playback) =>
    entry ? trackOf(playback).frames.some((frame) => frame.entry === entry) : playback.number === chapter;
  return playbacks.find(holds) ?? playbacks[0] ?? null;
}

function correctionsCited() {
  const item = ({ entries, steps: [step], command }) =>
    h(
      "li",
      h(
        "p",
        h("button.link", { onclick: () => reportViewer.open({ entry: step }) }, `Entry ${span(entries)}`),
        " ",
        h("code", command),
      ),
    );
  const { corrections } = reportViewer.playback;
  return (
    corrections.length > 0 &&
    h("section.panel.corrections", { "aria-label": "Corrections" }, h("h2", "Corrections"), h("ul", corrections.map(item)))
  );
}

const reportViewer = new Viewer($("#viewer"), {
  load: findPlayback,
  chapters: () => playbacks.map((each) => [each.number, trackOf(each).title]),
  beside: correctionsCited,
  review: ({ playback: { number } }) => reviews.has(number) && { evaluation: reviews.get(number) },
});
if (playbacks.length) reportViewer.followAddress({ chapter: playbacks[0].number });

for (const button of document.querySelectorAll("[data-chapter]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    reportViewer.open({ chapter: Number(button.dataset.chapter) });
    $("#viewer").scrollIntoView();
  });
}

for (const link of document.querySelectorAll(".turning-points a, #audit a")) {
  link.addEventListener("click", () => $("#viewer").scrollIntoView());
}

// A closed account would be missing from the paper.
addEventListener("beforeprint", () => {
  for (const account of document.querySelectorAll(".account")) account.open = true;
});
