// A modal dialog. Each is made afresh and thrown away, so that nothing of one use is left for the next.
import { $, draw, h, prose, submitting } from "../common/dom.js";
import { inFull } from "../common/working.js";

let made = 0;

// `view(dialog)` gives what is inside, and is called again by `dialog.redraw()`.
export function openDialog(title, view, { onSubmit = () => {}, size = "" } = {}) {
  const element = Object.assign(document.createElement("dialog"), { className: size });
  const id = `dialog-${++made}`;
  const dialog = {
    element,
    // The `close` event waits for the next frame, by when the next dialog may be there.
    close() {
      element.close();
      element.remove();
    },
    closed: new Promise((done) => element.addEventListener("close", done)),
    redraw() {
      const close = h("button.quiet", { "aria-label": "Close", onclick: dialog.close }, "✕");
      const onsubmit = submitting(() => onSubmit(dialog));
      draw(element, h("form", { autocomplete: "off", onsubmit }, h("div.title", h("h2", { id }, title), close), view(dialog)));
    },
  };
  element.setAttribute("aria-labelledby", id);
  dialog.closed.then(() => element.remove());
  document.body.append(element);
  dialog.redraw();
  element.showModal();
  const blanks = [...element.querySelectorAll("input:not([type=checkbox], [type=file]), select")].filter(
    (each) => !each.value && each.checkVisibility(),
  );
  (
    $("[data-first]", element) ??
    blanks.find((each) => each.required) ??
    blanks.find((each) => each.matches("input")) ??
    $("[type=submit]", element)
  )?.focus();
  return dialog;
}

// A dialog whose form is sent by `work`, once at a time. It closes when that is done, or else shows the error.
// Its `closed` resolves to whether it was done.
export function openSender(title, view, work, size) {
  let [isSending, isDone] = [false, false];
  async function onSubmit() {
    if (isSending) return;
    isSending = true;
    ({ error: dialog.error, done: isDone } = await work());
    isSending = false;
    if (isDone) dialog.close();
    else dialog.redraw();
  }
  const dialog = openDialog(title, view, { onSubmit, size });
  return Object.assign(dialog, { closed: dialog.closed.then(() => Boolean(isDone)) });
}

export const errorLine = (error) => h("p.error", { role: "alert" }, error && prose(error));

// It stays in sight at the foot of a long form, together with whatever is said about that form.
export function footer(dialog, label, ...above) {
  const cancel = h("button", { onclick: dialog.close }, label ? "Cancel" : "Close");
  return h(
    "div.foot",
    dialog.error && errorLine(dialog.error),
    ...above,
    h("div.line.end", cancel, label && h("button.main", { type: "submit", "data-waits": "" }, label)),
  );
}

export function openExplanation({ heading, notes, sections }, more = () => null) {
  const said = notes.map((note) => h("p.note", prose(note)));
  const view = (dialog) => [
    h("div", { tabindex: -1, "data-first": true }, said, inFull(sections)),
    footer(dialog, "", more(dialog)),
  ];
  return openDialog(heading, view, { size: "wide" });
}

// A dialog that must first fetch something. A second click meanwhile does not open a second one.
let isLoading = false;
export async function afterLoading(request, onError, open) {
  if (isLoading) return null;
  isLoading = true;
  const loaded = await request();
  isLoading = false;
  return loaded.error ? void onError(loaded.error) : open(loaded);
}
