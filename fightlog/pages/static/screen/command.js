// The command bar: completion, history and help.
import { $, submitting } from "../common/dom.js";
import { call } from "../common/server.js";
import { act } from "../forms/sending.js";

const line = $("#line");
const list = $("#completions");
const typed = [];
let recalled = 0;
let choices = [];
let chosen = -1;
let asked = 0;

function show(found, index = -1) {
  [choices, chosen] = [found, index];
  list.hidden = !found.length;
  line.setAttribute("aria-expanded", String(!list.hidden));
  if (index < 0) line.removeAttribute("aria-activedescendant");
  else line.setAttribute("aria-activedescendant", `choice-${index}`);
  list.replaceChildren(...found.map(option));
  list.children[index]?.scrollIntoView({ block: "nearest" });
}

function option(choice, index) {
  const item = Object.assign(document.createElement("li"), { id: `choice-${index}`, role: "option" });
  item.setAttribute("aria-selected", String(index === chosen));
  item.append(Object.assign(document.createElement("b"), { textContent: choice.text }), ` ${choice.hint}`);
  item.addEventListener("mousedown", (event) => {
    event.preventDefault();
    accept(choice);
  });
  return item;
}

function hide() {
  asked++;
  show([]);
}

async function complete() {
  hide();
  const mine = asked;
  const found = line.value ? await call("/api/complete", { text: line.value.slice(0, line.selectionStart) }) : [];
  if (mine === asked && !found.error) show(found.map(([text, replaces, hint]) => ({ text, replaces, hint })));
}

function accept({ text, replaces }) {
  const at = line.selectionStart;
  line.setRangeText(/[=:,.]$/.test(text) ? text : `${text} `, at - replaces, at, "end");
  complete();
}

function move(by) {
  if (choices.length) return show(choices, (Math.max(chosen, by < 0 ? 0 : -1) + by + choices.length) % choices.length);
  recalled = Math.min(Math.max(recalled + by, 0), typed.length);
  line.value = typed[recalled] ?? "";
}

line.addEventListener("input", complete);
line.addEventListener("blur", hide);
line.addEventListener("keydown", (event) => {
  const takes = (event.key === "Tab" && !event.shiftKey && choices.length) || (event.key === "Enter" && chosen >= 0);
  if (takes) accept(choices[Math.max(chosen, 0)]);
  else if (event.key === "ArrowUp" || event.key === "ArrowDown") move(event.key === "ArrowUp" ? -1 : 1);
  else if (event.key === "Escape" && choices.length) hide();
  else if (event.key === "Escape") line.blur();
  else return;
  event.preventDefault();
});
async function submit() {
  const text = line.value;
  hide();
  line.value = "";
  if (!text.trim()) return;
  recalled = typed.push(text);
  if (!(await act(text, { queues: true, typed: true })).done) line.value ||= text;
}
$("#command").addEventListener("submit", submitting(submit));
$("#help").addEventListener("click", () => {
  act(`help ${line.value.match(/^(?:[^:]*: *)?(\w*)/)[1]}`, { queues: true, typed: true });
  line.focus();
});
