// @ts-check
// Saving to the library. It writes nothing to the fight, so it needs no turn among the fight's commands.
import { h } from "../common/dom.js";
import { call } from "../common/server.js";

/** @typedef {import("../../api").Schemas} Schemas */

/** @param {Schemas["SaveToLibraryRequest"]} what */
export const saveToLibrary = (what) => call("/api/library", what);

/**
 * For a dialog, which hides the screen's own replies. Gives a view of the button, with its answer beside it.
 * @param {Schemas["SaveToLibraryRequest"]} what
 */
export function libraryButton(what) {
  /** @type {{ text?: string, error?: string }} */
  let answer = {};
  return (/** @type {{ redraw: () => void }} */ dialog, hasUnsaved = false) => {
    const onclick = async () => {
      answer = await saveToLibrary(what);
      dialog.redraw();
    };
    const title = hasUnsaved ? "Save your changes here first" : null;
    return [
      h("button.once", { disabled: hasUnsaved, title, onclick }, "Save to library"),
      h("span", { class: answer.error ? "error" : "soft", role: "status" }, answer.error ?? answer.text),
    ];
  };
}
