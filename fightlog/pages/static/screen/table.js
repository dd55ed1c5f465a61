// The GM screen's view of the fight, and what the GM has chosen on it.
import { stored } from "../common/dom.js";
import { call } from "../common/server.js";
import { warn } from "../common/stream.js";

const RETRY_MS = 2000;

export const table = {
  view: null,
  screen: null,
  pages: 1, // of the timeline
  everyone: false,
  showsChart: stored.chart === "open",
  actor: "", // who is acting out of turn, if anyone
  chosen: new Set(),
  chosenZone: "",
  opened: new Set(),
  redraw: () => {},
  onView: () => {},
};

/** @returns {import("../../api.d.ts").Schemas["View"]} */
export const screenNow = () => table.screen;
export const turnOf = (screen) => `${screen?.fight} ${screen?.round} ${screen?.turn?.actor}`;
export const standing = () => table.screen.rows.filter((row) => row.health !== "dead" && !row.left);

let asked = 0;
let shown = 0;
let retry;

// `isOwn` says that this page has just acted.
export async function refresh({ isOwn = false } = {}) {
  if (isOwn) table.actor = "";
  const mine = ++asked;
  const query = {
    pages: table.pages,
    actor: table.actor,
    ...(table.everyone && { everyone: "" }),
    ...(table.showsChart && { chart: "" }),
  };
  const view = await call(`/api/view?${new URLSearchParams(query)}`);
  const before = table.screen;
  if (mine > shown) {
    clearTimeout(retry);
    warn("view", view.error && `This may be out of date. ${view.error}`);
    if (view.error) return void (retry = setTimeout(refresh, RETRY_MS));
    shown = mine;
    Object.assign(table, { view, screen: view.screen });
  }
  table.onView(before, isOwn);
}
