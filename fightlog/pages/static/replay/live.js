// The replay as a page of its own: it follows the fight, and the GM corrects from any step.
import { $, h } from "../common/dom.js";
import "../common/hands.js";
import { call, newestOnly } from "../common/server.js";
import { follow, warn } from "../common/stream.js";
import { switchTheme } from "../common/theme.js";
import { hearingView } from "../disputes/hearing.js";
import { correct, correctionList, loadDisputes, looseEnds } from "../disputes/loose_ends.js";
import { repliesIn } from "../forms/replies.js";
import { page } from "../forms/sending.js";
import { liveReview } from "./review.js";
import { Viewer } from "./viewer.js";

const RETRY_MS = 1000;
const newest = newestOnly();
let retry;
let known = { entry: -1, fights: [], fights_seen: 0 };
let loading = null;

async function load({ entry, chapter }) {
  const query = new URLSearchParams(entry ? { entry } : chapter ? { chapter } : {});
  let answer = await newest(call(`/api/playback?${query}`));
  const isNoEntry = entry && answer?.code === "refused";
  if (isNoEntry) page.say(answer);
  if (isNoEntry || (chapter && answer?.playback === null)) answer = await newest(call("/api/playback"));
  if (answer) warn("view", answer.error && `This may be out of date. ${answer.error}`);
  if (answer?.error) {
    clearTimeout(retry);
    retry = setTimeout(refresh, RETRY_MS);
  }
  if (!answer || answer.error) return undefined;
  known = answer;
  return answer.playback;
}

function chapters(isForPlayers) {
  const fights = known.fights.slice(0, isForPlayers ? known.fights_seen : undefined).map((title, index) => [index + 1, title]);
  return isForPlayers || !known.goes_on ? fights : [...fights, [fights.length + 1, "Since then"]];
}

const viewer = new Viewer($("#viewer"), {
  fillsThePage: true,
  load,
  chapters,
  review: liveReview(() => known.head),
  tools: ({ entry, command, notes }) => [
    h("button.correct", { onclick: () => correct(entry) }, "Correct this step…"),
    !notes.length && h("code.soft", command),
  ],
  hearing: (challenge, frame) => hearingView(challenge, frame, () => viewer.redraw()),
  above: () =>
    h(
      "div",
      { id: "notices" },
      looseEnds(() => viewer.redraw()),
    ),
  beside: () => correctionList((entry) => viewer.open({ entry })),
});

// One at a time, so that news from the stream does not overtake the step that the address asked for.
function refresh() {
  const catchUp = async () => {
    await loadDisputes(() => viewer.redraw());
    await (viewer.playback ? viewer.reload() : viewer.followAddress());
  };
  return (loading = loading ? loading.then(catchUp) : catchUp());
}

Object.assign(page, { entry: () => known.entry, refresh, say: repliesIn($("#said")) });
$("#theme").addEventListener("click", switchTheme);
follow("/api/view/events", ({ head }) => head !== known.head && refresh());
