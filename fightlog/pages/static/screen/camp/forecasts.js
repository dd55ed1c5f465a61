// The forecast beside each prepared encounter.
import { capital, counted, h, prose } from "../../common/dom.js";
import { Slow, workView } from "../../common/slow.js";
import { table } from "../table.js";

const forecasts = new Map(); // by encounter
let isStopped = false;

// Asks for whatever the fight now needs, and gives up the rest.
export function followEncounters() {
  const names = table.screen.camp ? table.screen.muster.encounters.map(({ name }) => name) : [];
  for (const [name, forecast] of forecasts) {
    if (names.includes(name)) continue;
    forecast.cancel();
    forecasts.delete(name);
  }
  for (const name of names) {
    if (!forecasts.has(name)) forecasts.set(name, Object.assign(new Slow("camp", { redraw: table.redraw }), { isStopped }));
    forecasts.get(name).ask(table.view.head, "/api/progress/forecast", { encounter: name });
  }
}

function setStopped(wanted) {
  isStopped = wanted;
  for (const forecast of forecasts.values()) forecast[wanted ? "stop" : "goOn"]();
  table.redraw();
}

// One line for them all, which keeps its place when they are done so that no button moves.
export function forecastsProgress() {
  const all = [...forecasts.values()];
  const due = all.filter((each) => !each.isCurrent);
  const error = due.length ? undefined : all.find((each) => each.outcome.error)?.outcome.error;
  if (!due.length && !error) return all.length > 0 && h("div.work", h("span.soft", "Each against the party as it is now."));
  const finished = all.length - due.length;
  const doing = all.length > 1 ? `Forecasting ${finished + 1} of ${all.length}…` : "Forecasting…";
  const done = due.reduce((sum, each) => sum + (each.done ?? 0), finished) / all.length;
  return workView(
    "forecast",
    { doing, done, isStopped, error },
    () => setStopped(true),
    () => setStopped(false),
  );
}

// Until there are figures it has dashes in their places, so that nothing moves when they come.
export function forecastView(name, party) {
  const { outcome, isCurrent, done, soFar } = forecasts.get(name);
  const { answer, refusal } = soFar ? { answer: soFar } : outcome;
  // A refusal that may no longer hold stays only until the server is plainly at work.
  if (refusal && (isCurrent || !(done || isStopped))) return h("p.soft.forecast", prose(refusal));
  const { verdict, wins = "–", margin, death = "–", rounds, falls = party.map((hero) => [hero, "–"]) } = answer ?? {};
  const figure = (label, ...value) => h("div", h("dt", label), h("dd", ...value));
  const isOutdated = answer && !isCurrent && !soFar;
  return h(
    "div.forecast",
    { role: "group", "aria-label": `Forecast for ${name}`, class: isOutdated && "outdated" },
    h(
      "p.line",
      verdict && !soFar
        ? h("b.verdict", { class: verdict }, capital(verdict))
        : h("span.verdict", soFar ? `${capital(verdict)}, so far` : "No forecast yet"),
      isOutdated && h("span.stale", "Out of date"),
    ),
    h(
      "dl.outlook",
      figure("To win", h("b", wins), margin && ` ±${margin}`),
      figure("A death", h("b", death)),
      figure("Likely length", h("b", rounds ? counted(rounds, "round") : "–")),
    ),
    h("p.soft", "Chance of falling"),
    h(
      "dl.falls",
      falls.map(([hero, chance]) => figure(hero, chance)),
    ),
  );
}

export function omissionsView() {
  const notes = new Set([...forecasts.values()].flatMap(({ outcome }) => outcome.answer?.notes ?? []));
  return notes.size > 0 && h("p.soft.omissions", [...notes].join(" "));
}
