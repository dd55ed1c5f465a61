// The attack form and the parry slider, with their odds.
import { $, call, onSubmit, say, send, table } from "./table.js";

const form = $("#attack");
const fields = form.elements;
const slider = $("#parry input");
const lastTargets = new Map();
let splits = [];
let asked = 0;
let working = null;

export const target = () => fields.target.value;

export function aimAt(name) {
  if (!table.view.targets.includes(name)) return;
  fields.target.value = name;
  retarget();
  fields.roll.focus();
}

function attack(withDice) {
  const keys = { pool: fields.pool.value || "0" };
  for (const box of form.querySelectorAll("[type=checkbox]:checked")) keys[box.name] = "on";
  if (fields.mod.value) keys.mod = fields.mod.value;
  if (fields.reaction.value) keys[fields.reaction.value] = (withDice && fields["reaction-roll"].value.trim()) || "on";
  if (withDice && fields.roll.value.trim()) keys.roll = fields.roll.value.trim().replace(/[ ,.]+/g, ",");
  return { verb: "attack", words: [target()], keys };
}

function showSplit() {
  const split = splits[slider.valueAsNumber];
  $("#parry").hidden = splits.length < 2;
  if (!split) return;
  const percent = (chance) => `${Math.round(100 * chance)}%`;
  const text = `Pool ${split.pool}: ${percent(split.hit)} to hit, ${percent(split.hit_back)} to be hit back.`;
  $("#parry span").textContent = split.parry;
  $("#parry button").disabled = !split.parry;
  $("#split").textContent = text;
  slider.setAttribute("aria-valuetext", `Give up ${split.parry}. ${text}`);
}

async function showOdds() {
  fields["reaction-roll"].hidden = !fields.reaction.value;
  const mine = ++asked;
  await working; // odds are slow, so wait for the request under way and then send only the newest
  if (mine !== asked || !table.view.active || !target()) return;
  const odds = await (working = call("/odds", { line: attack(false) }));
  if (mine !== asked) return;
  if (odds.error) {
    $("#odds").textContent = odds.error;
    return;
  }
  const { pool, shield } = odds.defences;
  $("#odds").innerHTML = odds.html;
  $("#pool").hidden = !pool;
  $("#pool .soft").textContent = `of ${pool}`;
  $("#shield").hidden = !shield;
  $("#shield span").textContent = `Shield ${shield}`;
  splits = odds.splits;
  slider.max = Math.max(0, splits.length - 1);
  slider.disabled = false;
  showSplit();
}

function retarget() {
  fields.pool.value = "";
  fields.shield.checked = false;
  for (const row of document.querySelectorAll("#board [data-name]")) {
    row.classList.toggle("targeted", table.view.fighting && row.dataset.name === target());
  }
  showOdds();
}

const parryChosen = () => ($("#parry").hidden ? 0 : (splits[slider.valueAsNumber]?.parry ?? 0));

async function parry() {
  if (!(await send({ verb: "parry", words: [], keys: { amount: String(parryChosen()) } }))) return false;
  slider.value = 0;
  return true;
}

// A roll typed while the last command was being sent belongs to the next attack, so it can be kept.
function clear(keepRoll) {
  const roll = fields.roll.value;
  form.reset();
  if (keepRoll) fields.roll.value = roll;
}

export function showAttack(before) {
  const { active, weapon, targets } = table.view;
  const sameTurn = before?.active === active;
  const wanted = sameTurn ? target() : lastTargets.get(active);
  if (!sameTurn) {
    clear(document.body.ariaBusy);
    slider.value = 0;
    slider.disabled = true;
    splits = [];
  }
  $("#attacker").textContent = `${active} (${weapon}) attacks`;
  fields.target.replaceChildren(...targets.map((name) => new Option(name, name, false, name === wanted)));
  const defence = [fields.pool.value, fields.shield.checked];
  retarget();
  if (sameTurn && wanted === target()) [fields.pool.value, fields.shield.checked] = defence;
}

form.addEventListener("input", (event) => {
  if (event.target === fields.target) retarget();
  else if (!event.target.name.endsWith("roll")) showOdds();
});
slider.addEventListener("input", showSplit);
fields.target.addEventListener("keydown", (event) => {
  if (!["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  fields.roll.focus();
});
onSubmit($("#parry"), async () => (await parry()) && fields.roll.focus());
onSubmit(form, async () => {
  const [line, attacker, roll, parried] = [attack(true), table.view.active, fields.roll.value, parryChosen()];
  fields.roll.value = "";
  const ready = !parried || (await parry());
  if (!(ready && (await send(line)))) {
    fields.roll.value ||= roll;
    if (ready && parried) say(`${$("#reply").textContent}\nThe parry of ${parried} stands. Undo takes it back.`, true);
    return;
  }
  lastTargets.set(attacker, line.words[0]);
  if (attacker !== table.view.active) return;
  clear(true);
  fields.target.value = table.view.targets.includes(line.words[0]) ? line.words[0] : table.view.targets[0];
  retarget();
});
