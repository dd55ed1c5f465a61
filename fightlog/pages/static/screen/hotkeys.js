// The screen's keys. Each needs Alt or Ctrl, so that no letter typed in the wrong place can do anything.
import { $ } from "../common/dom.js";
import { takesText } from "../common/hands.js";

const focus = (selector) => () => $(selector)?.focus();
const press = (selector) => () => $(selector)?.click();
const WITH_ALT = {
  n: press("#next"),
  u: press("#undo"),
  r: press("#redo"),
  a: focus("#roll"),
  t: focus("#target"),
  m: () => ($("#field .way:not(.barred)") ?? $("#field .token"))?.focus(),
  p: focus("#parry input"),
};

function wanted(event) {
  const { target, key, code } = event;
  const takesWords = takesText(target) && !target.matches("[inputmode], [type=number]");
  // On a Mac, Alt and a letter types another letter, which the key's place then stands in for.
  const letter = /^[a-z]$/i.test(key) ? key.toLowerCase() : !takesWords && code.replace("Key", "").toLowerCase();
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.altKey) return !isCommand && WITH_ALT[letter];
  if (!isCommand) return key === "/" && !takesWords && focus("#line");
  if (takesWords || (takesText(target) && target.value)) return null; // the field's own undo
  return { z: WITH_ALT[event.shiftKey ? "r" : "u"], y: WITH_ALT.r }[letter];
}

document.addEventListener("keydown", (event) => {
  const action = event.key && !event.repeat && !$("dialog[open]") && wanted(event);
  if (!action) return;
  event.preventDefault();
  action();
});
