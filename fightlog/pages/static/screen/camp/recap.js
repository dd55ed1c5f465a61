// @ts-check
// The last fight's recap, to read aloud or to paste to the group.
import { menu, tick } from "../../common/controls.js";
import { h } from "../../common/dom.js";
import { slowly } from "../../common/slow.js";
import { footer, openDialog } from "../../forms/dialog.js";
import { changing } from "../fights/parts.js";

export function openRecap() {
  let [part, isForPlayers, text, error] = ["", true, "", ""];
  let asking = new AbortController();
  const address = () => `export/recap?${[part, isForPlayers && "players"].filter(Boolean).join("&")}`;

  async function load() {
    asking.abort();
    const { signal } = (asking = new AbortController());
    [text, error] = ["", ""];
    const outcome = await slowly(`/api/progress/${address()}`, undefined, signal, () => {});
    if (signal.aborted) return;
    [text, error] = [outcome.answer?.text ?? "", outcome.refusal ?? outcome.error ?? ""];
    shown.redraw();
  }

  /** @param {{ redraw: Function }} dialog */
  function view(dialog) {
    const reloading = (/** @type {(control: HTMLInputElement) => unknown} */ take) =>
      changing(dialog, (control) => {
        take(control);
        load();
      });
    const parts = [
      ["", "The last fight"],
      ["tonight", "Tonight"],
      ["fight=all", "Every fight"],
    ];
    const passage = (/** @type {string} */ words) => h(/^Fight \d+(:.*)?$/.test(words) ? "h3" : "p.told", words);
    return [
      h(
        "div.line.spaced",
        menu(parts, { "aria-label": "What to tell", value: part, onchange: reloading(({ value }) => (part = value)) }),
        tick(
          "Only what the players know",
          isForPlayers,
          reloading(({ checked }) => (isForPlayers = checked)),
        ),
      ),
      h(
        "div.recap",
        { tabindex: -1, "data-first": true, "aria-busy": !text && !error },
        text ? text.trim().split("\n\n").map(passage) : h("p.soft", error || "Writing it…"),
      ),
      footer(dialog, "", text && h("a.button", { href: `/${address()}`, download: true }, "Download")),
    ];
  }
  const shown = openDialog("Recap", view);
  shown.closed.then(() => asking.abort());
  load();
}
