// The party's chance to win, drawn over the replay. templates/evaluation.html draws the same for paper.
import { h } from "../common/dom.js";
import { placeOf } from "./frames.js";

const hundredths = (number) => `${number}%`;

// Where each frame is along the chart. The steps of a round share its stretch evenly.
function framesAlong(frames, spots) {
  const [first, last] = [spots[0].round, spots.at(-1).round];
  const begins = frames.findIndex((frame) => frame.round);
  const rounds = new Map();
  frames.forEach(({ round }, index) => rounds.set(round, { from: rounds.get(round)?.from ?? index, to: index }));
  return frames.map(({ round }, index) => {
    if (!round) return index < begins ? 0 : 100;
    const { from, to } = rounds.get(round);
    const within = (index - from) / Math.max(1, to - from + (round < last));
    return Math.min(100, (100 * (round - first + within)) / (last + 1 - first));
  });
}

function plot({ spots, swings, line, area }, cursor, onSwing) {
  const layer = (viewBox, props, ...paths) => h("svg", { viewBox, preserveAspectRatio: "none", ...props }, paths);
  const round = ({ x, label }) =>
    label && [
      h("line.grid", { x1: hundredths(x), x2: hundredths(x), y2: "100%" }),
      h("text", { x: hundredths(x), y: "100%", dx: 2, dy: 13 }, label),
    ];
  const mark = (swing, index) => {
    const [x, y] = [swing.x, swing.y].map(hundredths);
    return h(
      "g.mark",
      { onclick: (event) => onSwing(event, swing) },
      h("circle", { cx: x, cy: y, r: 9 }),
      h("text", { x, y }, index + 1),
    );
  };
  return h(
    "svg.plot",
    { "aria-hidden": true },
    h("rect", { width: "100%", height: "100%" }),
    layer("0 0 100 50", { height: "50%" }, h("path.ahead", { d: area })),
    layer("0 50 100 50", { y: "50%", height: "50%" }, h("path.behind", { d: area })),
    spots.map(round),
    h("text.axis", { x: -2, y: "100%", dy: 13 }, "Round"),
    [100, 50].map((chance) => h("text.scale", { x: -4, y: hundredths(100 - chance) }, hundredths(chance))),
    h("line.even", { x2: "100%", y1: "50%", y2: "50%" }),
    layer(
      "0 0 100 100",
      { class: "lines" },
      h("path", { d: line }),
      swings.map((swing) => h("path.swing", { d: swing.line })),
    ),
    h("line.cursor", { x1: hundredths(cursor), x2: hundredths(cursor), y2: "100%" }),
    swings.map(mark),
  );
}

function chartOf(evaluation, { frames, place, go }) {
  const { spots, swings } = evaluation;
  const along = framesAlong(frames, spots);
  const startOf = (round) => {
    const found = frames.findIndex((frame) => frame.round >= round);
    return found < 0 ? frames.length - 1 : found;
  };
  const stops = [...spots.slice(0, -1).map((spot) => startOf(spot.round)), frames.findLastIndex((frame) => frame.round)];
  const reached = Math.max(
    0,
    stops.findLastIndex((stop) => stop <= place),
  );
  const toSwing = (event, { entry, round }) => {
    event.stopPropagation();
    go(entry ? placeOf(frames, entry) : startOf(round));
  };
  const onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const distances = along.map((x, index) => (frames[index].round ? Math.abs(x - (100 * (clientX - left)) / width) : Infinity));
    go(distances.indexOf(Math.min(...distances)));
  };
  const onkeydown = (event) => {
    const [back, on] = [stops.findLast((stop) => stop < place) ?? place, stops.find((stop) => stop > place) ?? place];
    const to = { ArrowLeft: back, ArrowDown: back, ArrowRight: on, ArrowUp: on, Home: stops[0], End: stops.at(-1) }[event.key];
    if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    go(to);
  };
  const slider = {
    role: "slider",
    tabindex: 0,
    "aria-label": "The party's chance to win",
    "aria-valuemin": 0,
    "aria-valuemax": spots.length - 1,
    "aria-valuenow": reached,
    "aria-valuetext": spots[reached].text,
  };
  const turningPoint = (swing, index) =>
    h(
      "li",
      h(
        "button",
        { title: swing.text, onclick: (event) => toSwing(event, swing) },
        h("span.number", index + 1),
        h("span.what", `Round ${swing.round}: ${swing.what}`),
        h("span.soft", swing.change),
      ),
    );
  return {
    reading: spots[reached].text,
    graph: h("div.graph", { ...slider, onclick, onkeydown }, plot(evaluation, along[place], toSwing)),
    beside: swings.length
      ? h("ol.swings", { "aria-label": "Turning points" }, swings.map(turningPoint))
      : h("p.soft.swings", "No round stands out as a turning point."),
  };
}

// `work` says how the working-out stands. The chart's room is kept meanwhile, so that no button moves.
export function evaluationView({ evaluation, isOutdated, work }, viewer) {
  if (evaluation && !evaluation.spots.length) return h("p.soft.no-evaluation", evaluation.summary.replaceAll("`", ""));
  const { reading, graph = h("div.graph.awaited"), beside = h("div.swings") } = evaluation ? chartOf(evaluation, viewer) : {};
  const hasField = viewer.frames.some((frame) => [...frame.board.rows.values()].some((row) => row.zone));
  return h(
    "section.evaluation.over",
    { "aria-label": "Review", class: isOutdated && "outdated" },
    h("p.reading", h("span.eyebrow", "Chance to win"), isOutdated ? h("span.stale", "Out of date") : h("span", reading)),
    work,
    h(
      "p.soft.leaves-out",
      { title: evaluation?.notes.join(" ") },
      `It leaves out ${hasField ? "" : "position, "}flight and cunning.`,
    ),
    graph,
    beside,
  );
}
