// @ts-check
// The hashes that this phone has been shown, and whether the log still has them.
import { counted, h, stored } from "../common/dom.js";
import { call } from "../common/server.js";

/** @import { Schemas } from "../../api" */
/** @typedef {Schemas["Receipt"] & { date: string, file?: string }} Kept its `file` is the one that it was shown for */

const MOST_RECEIPTS = 500;

/** @returns {Kept[]} */
const kept = () => JSON.parse(stored.receipts ?? "[]");
/** @type {Schemas["ReceiptsChecked"] | null} */
let checked = null;
let checkedFor = "";

/**
 * A receipt is kept even if its round is later undone, since the log can only grow.
 * @param {Schemas["Receipt"][]} shown
 * @param {() => void} redraw
 */
export async function keepReceipts(shown, redraw) {
  if (checkedFor === JSON.stringify(shown)) return;
  const mine = (checkedFor = JSON.stringify(shown));
  const known = kept();
  const fresh = shown.filter(({ hash }) => !known.some((each) => each.hash === hash));
  const date = new Date().toLocaleDateString();
  const all = [...known, ...fresh.map((each) => ({ ...each, date }))].slice(-MOST_RECEIPTS);
  if (!all.length) return;
  stored.receipts = JSON.stringify(all);
  const answer = await call("/api/seat/receipts", { hashes: all.map((each) => each.hash) });
  if (mine !== checkedFor) return;
  if ("error" in answer) return void (checkedFor = "");
  const asked = new Set(all.map((each) => each.hash).filter((hash) => !answer.missing.includes(hash)));
  stored.receipts = JSON.stringify(kept().map((each) => (asked.has(each.hash) ? { ...each, file: answer.file } : each)));
  checked = answer;
  redraw();
}

const missing = () => kept().filter((each) => checked?.missing.includes(each.hash));

/** @param {() => void} redraw */
export function lostHistoryView(redraw) {
  const lost = missing().filter((each) => each.file === checked?.file);
  const forget = () => {
    stored.receipts = JSON.stringify(kept().filter(({ hash }) => !lost.some((each) => each.hash === hash)));
    redraw();
  };
  return (
    lost.length > 0 &&
    h(
      "div.conflict.stack.lost-history",
      { role: "alert" },
      h("p", h("b", "The history that this phone was shown is no longer in the log.")),
      h("p", `It was cut off or rewritten by the end of ${lost[0].round}, which you saw on ${lost[0].date}. Ask the GM.`),
      h("button", { onclick: forget }, "Forget those receipts"),
    )
  );
}

export function receiptsView() {
  const receipts = kept().toReversed();
  const absent = missing();
  const others = absent.filter((each) => each.file !== checked?.file).length;
  const item = (/** @type {Kept} */ { round, date, hash }) =>
    h(
      "li",
      { key: hash },
      h("span.soft", `${round}, ${date}${absent.some((each) => each.hash === hash) ? ", not in this log" : ""} `),
      h("code", hash),
    );
  const found = checked && `${receipts.length - absent.length} of ${receipts.length} are in the log.`;
  return (
    receipts.length > 0 &&
    h(
      "details.panel.receipts",
      h(
        "summary",
        `Receipts: ${receipts[0].round}, `,
        h("code", receipts[0].hash.slice(0, 12)),
        checked && !absent.length && " ✓",
      ),
      h("p", found, others > 0 && ` ${counted(others, "is", "are")} from another fight file.`),
      h(
        "p.soft",
        "This phone asks the GM's computer. To be sure, have a copy of the file audited against a receipt, ",
        "which shows that nothing up to that round has been rewritten.",
      ),
      h("ul", receipts.map(item)),
    )
  );
}
