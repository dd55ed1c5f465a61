// @ts-check
// The GM's audit: the verdict, the head hash, and what a suspicious player would ask about.
import { h, prose } from "../common/dom.js";
import { slowly, workView } from "../common/slow.js";
import { errorLine, footer, openDialog } from "../forms/dialog.js";

/** @import { Schemas } from "../../api" */

const MOST_AT_FIRST = 200;

/** @param {Schemas["Asked"]} doubt */
const doubtView = ({ entry, step, text }) =>
  h("li", h("p", h("a", { href: `/replay#entry=${step}&undone` }, `Entry ${entry}`), " ", prose(text)));

export function openAudit() {
  const request = new AbortController();
  const work = { doing: "Deciding every entry again…", done: 0 };
  /** @type {{ answer?: Schemas["AuditShown"], refusal?: string, error?: string } | null} */
  let outcome = null;
  let most = MOST_AT_FIRST;

  /** @param {Schemas["AuditShown"]} audit */
  function auditView({ verdict, failure, head, remarks, doubts }) {
    const showAll = () => {
      most = Infinity;
      dialog.redraw();
    };
    return [
      failure && h("p.conflict", { role: "alert" }, "⚠ ", prose(failure)),
      verdict.map((line) => [h("p.told", line), h("p", "Head hash: ", h("code.hash", head))]),
      remarks.map((line) => h("p.soft", prose(line))),
      h(
        "section.corrections",
        h("h3", doubts.length ? "Worth asking about, the latest first" : "Nothing is worth asking about"),
        h("ul", doubts.toReversed().slice(0, most).map(doubtView)),
        doubts.length > most && h("button", { onclick: showAll }, `Show all ${doubts.length}`),
      ),
    ];
  }

  const view = (/** @type {{ close: () => void }} */ self) => [
    h(
      "div.stack",
      { tabindex: -1, "data-first": true },
      outcome?.answer ? auditView(outcome.answer) : outcome && errorLine(outcome.refusal ?? outcome.error),
    ),
    footer(self, "", !outcome && workView("audit", { isStopped: false, error: "", ...work }, self.close)),
  ];
  const dialog = openDialog("Check the log", view, { size: "wide" });
  dialog.closed.then(() => request.abort());
  const onProgress = (/** @type {number} */ done) => {
    work.done = done;
    dialog.redraw();
  };
  slowly("/api/progress/audit", undefined, request.signal, onProgress).then((came) => {
    outcome = came;
    dialog.redraw();
  });
}
