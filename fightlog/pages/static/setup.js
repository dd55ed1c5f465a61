// The dialogs that set a fight up: a sheet, a roster, and the starting order.
import { $, call, onSubmit, open, refresh, say, send, table } from "./table.js";

const sheet = $("#sheet form");
const valueOf = (field) => (field.type === "checkbox" ? (field.checked ? "on" : "off") : field.value.trim());
const sheetFields = () => [...sheet.querySelectorAll("[name]:not([name=name])")];
let editing = "";
let initialValues = new Map();

export function editSheet(name) {
  editing = name;
  sheet.reset();
  $("[name=weapon]", sheet).replaceChildren(...table.view.weapons.map((weapon) => new Option(weapon)));
  for (const [key, value] of Object.entries({ ...table.view.sheets[name], name })) {
    const field = $(`[name=${key}]`, sheet);
    if (field) field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
  $("#sheet-title").textContent = name ? `Edit ${name}, from now on` : "Add a combatant";
  $("[name=name]", sheet).disabled = $("#count").hidden = Boolean(name);
  initialValues = new Map(sheetFields().map((field) => [field, valueOf(field)]));
  open($("#sheet"));
}

onSubmit(sheet, async () => {
  const changed = sheetFields().filter((field) => valueOf(field) !== initialValues.get(field));
  const emptied = changed.find((field) => !valueOf(field));
  if (emptied) return say(`${$("span", emptied.parentElement).textContent} can be changed here, but not left blank.`, true);
  const keys = Object.fromEntries(changed.map((field) => [field.name.replace("_", "-"), valueOf(field)]));
  if (keys.count === "1") delete keys.count;
  const line = { verb: editing ? "edit" : "add", words: [editing || valueOf($("[name=name]", sheet))], keys };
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
  const read = await call("/roster", mine);
  if (mine !== upload) return;
  $("#combatants").innerHTML = read.html ?? "";
  $(".error", roster).textContent = read.error ?? "";
}

roster.addEventListener("click", ({ target }) => target.dataset.builtIn && preview(target.dataset.builtIn));
$("textarea", roster).addEventListener("input", ({ target }) => preview("The pasted text", new Blob([target.value])));
$("[type=file]", roster).addEventListener("change", ({ target: { files } }) => files[0] && preview(files[0].name, files[0]));
onSubmit(roster, async () => {
  const rows = [...roster.querySelectorAll("[data-combatant]")];
  const counts = Object.fromEntries(rows.map((row) => [row.dataset.combatant, row.valueAsNumber || 0]));
  const [side, hidden] = [$("[name=side]", roster).value, $("[name=hidden]", roster).checked];
  const outcome = await call("/roster", { ...upload, counts, side, hidden, seen: table.view.entry });
  if (!outcome.error) {
    $("#roster").close();
    roster.reset();
    $("#combatants").replaceChildren();
  }
  say(outcome.error ?? outcome.text, Boolean(outcome.error));
  await refresh();
});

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
  showOrder();
}

$("#starters").addEventListener("click", ({ target: { value } }) => {
  if (value) order = order.includes(value) ? order.filter((name) => name !== value) : [...order, value];
  showOrder();
});
onSubmit($("#start form"), async () => (await send({ verb: "start", words: order })) && $("#start").close());
