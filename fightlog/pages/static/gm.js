// The GM screen: drawing the view, and handing each click and key to the part that it belongs to.
import { aimAt, showAttack, target } from "./attack.js";
import { begin } from "./command.js";
import { follow } from "./live.js";
import { chooseOrder, editSheet } from "./setup.js";
import { $, call, onSubmit, open, refresh, say, send, table } from "./table.js";

const isTyping = (field) => field.matches("input:not([type=range], [type=checkbox]), textarea") && field.value;

table.addEventListener("view", ({ detail: before }) => {
  const { view } = table;
  $("#heading").textContent = view.heading;
  for (const [id, html] of Object.entries(view.parts)) {
    if (html !== before?.parts[id]) $(`#${id}`).innerHTML = html;
  }
  for (const part of document.querySelectorAll("[data-in-fight]")) part.hidden = !view.fighting;
  $("[data-between-fights]").hidden = view.fighting || !(view.living.length || view.encounters.length);
  $("#chart-panel").hidden = !Object.keys(view.sheets).length;
  $("#undo").disabled = !view.entry;
  $("#redo").disabled = !view.canRedo;
  if (JSON.stringify(view) !== JSON.stringify(before)) showAttack(before);
  if (before?.entry === view.entry) return;
  if (before?.active !== view.active) $("#board .active")?.scrollIntoView({ block: "nearest" });
  const isNews = before?.active !== view.active || before?.parts.notices !== view.parts.notices;
  if (document.body.ariaBusy || (isNews && !isTyping(document.activeElement))) focusOnWhatIsNext();
});

function focusOnWhatIsNext() {
  if ($("dialog[open]") || (document.activeElement === $("#line") && $("#line").value)) return;
  const wanted = $(".offer input") ?? (document.activeElement === $("#line") ? null : $("#roll"));
  wanted?.focus({ preventScroll: true });
}

for (const dialog of document.querySelectorAll("#start, #sheet, #entry")) {
  dialog.addEventListener("close", focusOnWhatIsNext);
}

let entryShown = 0;
async function showEntry(number) {
  const entry = await call(`/entry/${number}`);
  if (entry.error) return say(entry.error, true);
  entryShown = number;
  $("#entry-title").textContent = `Entry ${number}`;
  $("#entry [name=command]").value = entry.command;
  $("#explained").innerHTML = entry.html;
  open($("#entry"));
}

onSubmit($("#entry form"), async ({ submitter: { value: verb } }) => {
  const command = ["fix", "insert"].includes(verb) ? $("#entry [name=command]").value : "";
  if (await send(`${verb} ${entryShown} ${command}`)) $("#entry").close();
});
onSubmit($("#notices"), ({ target: form }) => {
  const roll = form.elements.roll.value.trim();
  send({ verb: "resist", words: [form.dataset.resist], keys: roll ? { roll } : {} });
});

function setTheme(theme) {
  if (theme) document.documentElement.dataset.theme = localStorage.theme = theme;
}

const clicks = {
  "[data-do]": (button) => send(button.dataset.do),
  "[data-type]": (button) => begin(button.dataset.type.replace("TARGET", () => table.view.quoted[target()] ?? "")),
  "[data-reveal]": (button) => send({ verb: "reveal", words: [button.dataset.reveal] }),
  "[data-edit]": (button) => editSheet(button.dataset.edit),
  "[data-entry]": (button) => showEntry(button.dataset.entry),
  "[data-close]": (button) => button.closest("dialog").close(),
  "[data-open]": (button) => {
    chooseOrder();
    open($(`#${button.dataset.open}`));
  },
  "#board [data-name]": (row) => aimAt(row.dataset.name),
  "#earlier": () => (table.pages *= 2) && refresh(),
  "#unfold": async () => {
    table.everyone = !table.everyone;
    await refresh();
    $("#unfold")?.focus();
  },
  "#dismiss": () => say(""),
  "#theme": () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    setTheme((localStorage.theme ?? system) === "dark" ? "light" : "dark");
  },
};
// The second click of a double click must not press a button again.
const isSecondPress = (event) => event.detail > 1 && event.target.closest("[data-do], .main");
document.addEventListener("click", (event) => {
  if (isSecondPress(event)) return event.preventDefault();
  const clicked = event.target;
  const selector = Object.keys(clicks).find((each) => clicked.closest(each));
  if (selector) clicks[selector](clicked.closest(selector));
});

document.addEventListener("keydown", (event) => {
  const takesLetters = event.target.matches("input:not([data-keys], [type=checkbox]), textarea, select");
  if (takesLetters || event.altKey || event.repeat || $("dialog[open]")) return;
  let key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) key = isTyping(event.target) ? "" : { z: event.shiftKey ? "r" : "u", y: "r" }[key];
  const button = [...document.querySelectorAll("[data-key]:not([hidden])")].find((each) => each.dataset.key === key);
  if (button) button.click();
  else if (key === "/") $("#line").focus();
  else if (key === "a") $("#roll").focus();
  else if (key === "t") $("#attack select").focus();
  else if (key === "p") $("#parry input").focus();
  else return;
  event.preventDefault();
});

setTheme(localStorage.theme);
follow("/events", (news) => news.trouble || refresh());
