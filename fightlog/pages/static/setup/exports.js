// The downloads.
import { h } from "../common/dom.js";
import { slowly, workView } from "../common/slow.js";
import { footer, openDialog } from "../forms/dialog.js";

const FOR_ANYONE = {
  recap: "Recap of the last fight",
  html: "Report with the replay",
  markdown: "Account for a wiki",
  csv: "Spreadsheet",
};
const FOR_THE_GM = { script: "Script", jsonl: "Lossless copy" };
const REVIEWED = ["recap", "html"];
const KEPT_MS = 60_000; // for the browser to save it in

function save({ name, media_type: type, text }) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

export function openExports() {
  let withReview = false;
  let making = null;

  function stop() {
    making?.request.abort();
    making = dialog.error = null;
  }

  // A review takes long enough to need progress, which a plain download could not show.
  async function saveReviewed(url) {
    stop();
    const mine = (making = { request: new AbortController(), done: 0, doing: "Reviewing…" });
    dialog.redraw();
    const { answer, refusal, error } = await slowly(url, undefined, mine.request.signal, (done) => {
      mine.done = done;
      dialog.redraw();
    });
    if (making !== mine) return;
    [making, dialog.error] = [null, refusal ?? error];
    if (answer) save(answer);
    dialog.redraw();
  }

  function link(format, query, text) {
    const isReviewed = withReview && REVIEWED.includes(format);
    const onclick = (event) => {
      event.preventDefault();
      saveReviewed(`/api/progress/export/${format}?${query}`);
    };
    const asked = [query, isReviewed && "review"].filter(Boolean).join("&");
    return h(
      "a",
      { href: `/export/${format}${asked && `?${asked}`}`, download: true, onclick: isReviewed ? onclick : null },
      text,
    );
  }

  const row = ([format, title]) =>
    h(
      "tr",
      h("td", title),
      h("td", link(format, "", format)),
      h("td", format in FOR_ANYONE && link(format, "players", `${format} for the players`)),
    );
  const onchange = ({ target }) => {
    withReview = target.checked;
    dialog.redraw();
  };
  const onStop = () => {
    stop();
    dialog.redraw();
  };
  const dialog = openDialog("Export", (self) => [
    h("table", h("tbody", Object.entries({ ...FOR_ANYONE, ...FOR_THE_GM }).map(row))),
    h(
      "label.inline",
      h("input", { type: "checkbox", onchange }),
      "Put the review in the recap and the report: the chance to win, round by round",
    ),
    footer(self, "", making && workView("review", making, onStop)),
  ]);
  dialog.closed.then(stop);
}
