// The control for each kind of field. `form` holds the `values`, and takes changes through `set`.
import { h, prose } from "../common/dom.js";

const asList = (value) => [value || []].flat();

function text(field, form, props) {
  const oninput = ({ target }) => form.set({ [field.key]: target.value });
  return h("input", {
    ...props,
    value: form.values[field.key] ?? "",
    placeholder: field.placeholder,
    required: field.required,
    spellcheck: "false",
    oninput,
  });
}

function one(field, form, props, options = (field.choices ?? []).map((choice) => [choice, choice])) {
  const given = asList(form.values[field.key]);
  const value = given.join(",");
  const own = value && !options.some(([choice]) => choice === value) ? [[value, given.join(", ")]] : [];
  const none = field.required && value ? [] : [["", field.placeholder ? `(${field.placeholder})` : ""]];
  const all = [...none, ...own, ...options];
  const onchange = ({ target }) => form.set({ [field.key]: target.value });
  return h(
    "select",
    { ...props, value, required: field.required, onchange },
    all.map(([choice, label]) => h("option", { key: choice, value: choice }, label)),
  );
}

function injury(field, form, props) {
  const injuries = form.spec.injuries[form.values[field.injury_of]] ?? [];
  return one(
    field,
    form,
    props,
    injuries.map((label, index) => [String(index + 1), `${index + 1}. ${label}`]),
  );
}

const suggestions = (id, field) =>
  h(
    "datalist",
    { id },
    (field.choices ?? []).map((choice) => h("option", { value: choice })),
  );

// They count in the order in which they are chosen, which matters for an initiative order.
export function chips(choices, chosen, onChange) {
  const chip = (choice) => {
    const place = chosen.indexOf(choice) + 1;
    const onclick = () => onChange(place ? chosen.filter((each) => each !== choice) : [...chosen, choice]);
    return h(
      "button.chip",
      { key: choice, "aria-pressed": place > 0, "aria-label": choice, onclick },
      place > 0 && `${place}. `,
      choice,
    );
  };
  return h("div.chips", [...new Set([...choices, ...chosen])].map(chip));
}

// Names with an amount each, such as skills. There is always an empty pair for one more.
function amounts(field, form, { id }) {
  const pairs = (form.pairs[field.key] ??= Object.entries(form.values[field.key] || {}));
  if (pairs.at(-1)?.[0] !== "") pairs.push(["", ""]);
  // The amount may be typed after the name. Only one that was there before can be emptied, to take it away.
  const meant = ([name, amount]) => (!amount && name.match(/^(.*\S)[\s:=]+([+-]?\d+)\s*$/)?.slice(1)) || [name, amount];
  const lacksAmount = (pair) => Boolean(pair[0].trim()) && !meant(pair)[1] && !form.spec.values[field.key]?.[pair[0]];
  const input = (pair, part, props) => {
    const oninput = ({ target }) => {
      pair[part] = target.value;
      form.set({ [field.key]: Object.fromEntries(pairs.filter(([name]) => name.trim()).map(meant)) });
    };
    return h("input", { ...props, value: pair[part], oninput });
  };
  const line = (pair, index) =>
    h(
      "span.pair",
      input(pair, 0, { list: `${id}-list`, "aria-label": `${field.label} ${index + 1}`, required: Boolean(pair[1]) }),
      input(pair, 1, { size: 4, "aria-label": `${field.label} ${index + 1}, how much`, required: lacksAmount(pair) }),
    );
  return h("div.chips", pairs.map(line), suggestions(`${id}-list`, field));
}

function flag(field, form, props) {
  const onchange = ({ target }) => form.set({ [field.key]: target.checked ? "on" : "" });
  return h("input", { ...props, type: "checkbox", checked: !["", "off"].includes(form.values[field.key] ?? ""), onchange });
}

function reactionRoll(field, form) {
  const value = form.values[field.key];
  const oninput = ({ target }) => form.set({ [field.key]: target.value || "on" });
  return (
    value &&
    h("input", {
      inputmode: "decimal",
      "aria-label": `${field.label} roll`,
      placeholder: "Its roll",
      value: value === "on" ? "" : value,
      oninput,
    })
  );
}

const CONTROLS = {
  text,
  one,
  amounts,
  number: (field, form, props) => text(field, form, { ...props, type: "number" }),
  dice: (field, form, props) => text(field, form, { ...props, inputmode: "decimal", "data-waits": "" }),
  suggested: (field, form, props) => [
    text(field, form, { ...props, list: `${props.id}-list` }),
    suggestions(`${props.id}-list`, field),
  ],
  several: (field, form) =>
    chips(field.choices ?? [], asList(form.values[field.key]), (chosen) => form.set({ [field.key]: chosen })),
};

// A `terse` field has its help as a tooltip only.
export function fieldView(field, form, { terse = false } = {}) {
  const id = `${form.id}-${field.key.replace(/\s/g, "_")}`;
  const props = { id, name: field.key, title: terse ? field.help : null, "aria-describedby": terse ? null : `${id}-help` };
  const help = !terse && h("small", { id: `${id}-help` }, prose(field.help));
  const label = h("label", { for: id }, field.label);
  if (field.control === "flag" || field.control === "reaction") {
    return h(
      "div.field.flag",
      { key: field.key },
      h("span.line", flag(field, form, props), label, field.control === "reaction" && reactionRoll(field, form)),
      help,
    );
  }
  const control = (field.injury_of ? injury : CONTROLS[field.control])(field, form, props);
  if (field.control === "several" || field.control === "amounts") {
    return h(
      "div.field.whole",
      { key: field.key, role: "group", "aria-label": field.label },
      h("span.label", field.label),
      control,
      help,
    );
  }
  return h("div.field", { key: field.key }, label, control, help);
}
