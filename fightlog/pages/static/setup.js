// The dialogs that set a fight up: a sheet, a roster, and the starting order.
import { $, call, onSubmit, open, refresh, say, send, table } from "./table.js";

const sheet = $("#sheet form");
const valueOf = (field) => (field.type === "checkbox" ? (field.checked ? "on" : "off") : field.value.trim());
const sheetFields = () => [...sheet.querySelectorAll("[name]:not([name=name])")];
let editing = "";
let initialValues = new Map();

export async function editSheet(name) {
  if (!table.view) await refresh(); // Add can be clicked before the first view has come
  if (!table.view) return;
  editing = name;
  sheet.reset();
  $("[name=weapon]", sheet).replaceChildren(...table.view.weapons.map((weapon) => new Option(weapon)));
  for (const [key, value] of Object.entries({ ...table.view.sheets[name], name })) {
    const field = $(`[name=${key}]`, sheet);
    if (field) field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
  const skills = Object.entries(table.view.sheets[name]?.skill ?? {}).map(([skill, total]) => `${skill} ${total}`);
  $("#other-skills").textContent = skills.length ? `Other skills: ${skills.join(", ")}. To change one, type edit NAME skill.cool=45.` : "";
  $("#sheet-title").textContent = name ? `Edit ${name}, from now on` : "Add a combatant";
  $("[name=name]", sheet).disabled = $("#count").hidden = Boolean(name);
  initialValues = new Map(sheetFields().map((field) => [field, valueOf(field)]));
  open($("#sheet"));
}

onSubmit(sheet, async () => {
  const changed = sheetFields().filter((field) => valueOf(field) !== initialValues.get(field));
  const keyOf = (field) => field.name.replace("_", "-");
  const keys = Object.fromEntries(changed.filter(valueOf).map((field) => [keyOf(field), valueOf(field)]));
  const without = changed.filter((field) => !valueOf(field)).map(keyOf);
  if (keys.count === "1") delete keys.count;
  const line = { verb: editing ? "edit" : "add", words: [editing || valueOf($("[name=name]", sheet))], keys, without };
  if ((editing && !changed.length) || (await send(line))) $("#sheet").close();
});

const roster = $("#roster form");
let upload = { source: "" };

async function preview(source, blob) {
  const mine = (upload = { source });
  if (blob) {
    const reader = new FileReader();
    await new Promise((done) => Object.assign(reader, { onloadend: done }).readAsDataURL(blob));
    mine.data = reader.result?.split(",")[1] ?? "";
  }
  if (mine === upload) await show();
}

const talents = $("[name=talents]", roster);
const countFields = () => [...roster.querySelectorAll("[data-combatant]")];

async function show({ keepCounts = false } = {}) {
  const [mine, ticked] = [upload, talents.checked];
  const read = await call("/roster", { ...mine, talents: ticked });
  if (mine !== upload || ticked !== talents.checked) return;
  const counts = new Map(keepCounts ? countFields().map((field) => [field.dataset.combatant, field.value]) : []);
  $("#combatants").innerHTML = read.html ?? "";
  for (const field of countFields()) field.value = counts.get(field.dataset.combatant) ?? field.value;
  $(".error", roster).textContent = read.error ?? "";
}

talents.addEventListener("change", () => upload.source && show({ keepCounts: true }));
roster.addEventListener("click", ({ target }) => target.dataset.builtIn && preview(target.dataset.builtIn));
$("textarea", roster).addEventListener("input", ({ target }) => preview("The pasted text", new Blob([target.value])));
$("[type=file]", roster).addEventListener("change", ({ target: { files } }) => files[0] && preview(files[0].name, files[0]));
onSubmit(roster, async () => {
  const counts = Object.fromEntries(countFields().map((row) => [row.dataset.combatant, row.valueAsNumber || 0]));
  const [side, hidden] = [$("[name=side]", roster).value, $("[name=hidden]", roster).checked];
  const outcome = await call("/roster", { ...upload, counts, side, hidden, talents: talents.checked, seen: table.view.entry });
  if (!outcome.error) {
    $("#roster").close();
    roster.reset();
    upload = { source: "" };
    $("#combatants").replaceChildren();
  }
  say(outcome.error ?? outcome.text, Boolean(outcome.error));
  await refresh();
});

const encounter = $("#start [name=encounter]");
let order = [];

function showOrder() {
  for (const button of $("#starters").children) {
    const place = order.indexOf(button.value) + 1;
    button.textContent = place ? `${place}. ${button.value}` : button.value;
    button.setAttribute("aria-pressed", String(place > 0));
  }
  $("#start .main").textContent = order.length ? "Start in this order" : "Roll initiative";
}

export function chooseOrder() {
  order = [];
  const button = (value) => Object.assign(document.createElement("button"), { type: "button", value });
  $("#starters").replaceChildren(...table.view.living.map(button));
  encounter.replaceChildren(new Option("Nobody else", ""), ...table.view.encounters.map((name) => new Option(name, name)));
  encounter.closest("label").hidden = !table.view.encounters.length;
  showOrder();
}

$("#starters").addEventListener("click", ({ target: { value } }) => {
  if (value) order = order.includes(value) ? order.filter((name) => name !== value) : [...order, value];
  showOrder();
});
onSubmit($("#start form"), async () => {
  const keys = encounter.value ? { encounter: encounter.value } : {};
  if (await send({ verb: "start", words: order, keys })) $("#start").close();
});
