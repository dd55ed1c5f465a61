// The review of the fight in a live viewer, asked for once the replay is there and again as the fight changes.
import { Slow, slowView } from "../common/slow.js";

// Gives a viewer's `review`. `version()` names the fight as the page has it.
export function liveReview(version) {
  let [subject, slow] = ["", null];
  return (viewer) => {
    const url = `/api/progress/review?fight=${viewer.playback.number}${viewer.isForPlayers ? "&players" : ""}`;
    if (url !== subject) {
      slow?.cancel();
      const isWanted = () => Boolean(viewer.root.querySelector(".evaluation, .no-evaluation")?.checkVisibility());
      [subject, slow] = [url, new Slow("review", { redraw: () => viewer.redraw(), isWanted, finishes: true })];
    }
    const { answer, refusal, error } = slow.ask(version(), url).outcome;
    const found = refusal ? { summary: refusal, spots: [] } : answer;
    // A sentence in place of the chart stays until the server is plainly at work on one.
    const evaluation = found?.spots.length || !(slow.done || slow.isStopped) ? found : null;
    return {
      evaluation,
      isOutdated: Boolean(evaluation) && !slow.isCurrent,
      work: (!slow.isCurrent || error) && slowView("review", "Reviewing…", slow),
    };
  };
}
