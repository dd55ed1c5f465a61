// Keeping a slip of the hand from being taken for an answer, and the focus from being taken from someone typing.
//
// Enter on an empty die lets the engine roll, so `data-waits` marks the controls that ignore a bounce of that
// key. With `data-waits="new"` they have only just come up, and also ignore keys meant for what was there before.
const BOUNCE_MS = 500;
const SETTLE_MS = 350;
const last = { enter: -Infinity, letter: -Infinity, focus: -Infinity };
const since = (time) => performance.now() - time;

export const takesText = (element) =>
  element.matches("textarea, input:not([type=checkbox], [type=range], [type=radio], [type=file])");

function isSlip(event) {
  const { target } = event;
  if (target.dataset?.waits === undefined || (takesText(target) && (target.value || event.key === " "))) return false;
  const isNew = target.dataset.waits === "new" && Math.min(since(last.focus), since(last.letter)) < SETTLE_MS;
  return event.repeat || isNew || since(last.enter) < BOUNCE_MS;
}

function onKey(event) {
  if ((event.key === "Enter" || event.key === " ") && isSlip(event)) event.preventDefault();
  if (event.key === "Enter") last.enter = performance.now();
  else if (event.key?.length === 1 && !event.altKey && !event.ctrlKey) last.letter = performance.now();
}

// The second half of a double click must not press a button again, nor the one that has taken its place.
function onClick(event) {
  if (event.detail < 2 || !event.target.closest("[type=submit], .once")) return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("keydown", onKey, true);
document.addEventListener("click", onClick, true);
document.addEventListener("focusin", () => (last.focus = performance.now()));

export async function typingPauses() {
  while (last.letter > last.enter && since(last.letter) < 2 * BOUNCE_MS && takesText(document.activeElement)) {
    await new Promise((done) => setTimeout(done, 100));
  }
}

// Moves the focus, unless it is in a dialog, in the command bar, or in a field that has something in it.
export function offerFocus(element) {
  const held = document.activeElement;
  const isInUse = held.closest("#command") || (takesText(held) && held.value);
  const wouldRaiseKeyboard = matchMedia("(pointer: coarse)").matches;
  if (!isInUse && !wouldRaiseKeyboard && !document.querySelector("dialog[open]")) element?.focus({ preventScroll: true });
}
