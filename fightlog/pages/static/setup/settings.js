// Settings: every table option with its value and meaning, the weapons, abilities and presets, and the loaded tables.
import { h } from "../common/dom.js";
import { call } from "../common/server.js";
import { afterLoading, footer, openDialog } from "../forms/dialog.js";
import { Form, fetchForm, openForm } from "../forms/form.js";
import { page } from "../forms/sending.js";
import { openTables } from "./tables.js";
import { whatIfButton } from "./whatif.js";

const tryIt = (form) => whatIfButton([form.filled()]);

async function load() {
  const [options, equipment] = await Promise.all([fetchForm("option"), call("/api/equipment")]);
  return { options, equipment, error: options.error ?? equipment.error };
}

function open({ options, equipment }) {
  // Each option is shown at the value that counts, so that going back to its default is a change like any other.
  const values = {
    ...Object.fromEntries(options.fields.map((field) => [field.key, field.placeholder ?? ""])),
    ...options.values,
  };
  const fields = options.fields.map((field) => ({
    ...field,
    required: Boolean(field.placeholder),
    placeholder: "",
    help: `${field.help}${field.placeholder ? ` (usually ${field.placeholder})` : ""}`,
  }));
  const form = new Form({ ...options, fields, values });

  function view(dialog) {
    const thenReload = (work) => async () => {
      await work();
      const loaded = await call("/api/equipment");
      if (loaded.error) return form.refuse(loaded);
      equipment = loaded;
      dialog.redraw();
    };
    const part = (title, verb, items) =>
      h(
        "section.stack",
        h(
          "div.line",
          h("h3.grow", title),
          h("button", { onclick: thenReload(() => openForm(verb, { inFoot: tryIt })) }, `New ${verb}…`),
        ),
        h(
          "ul.items",
          items.map((item) =>
            h(
              "li",
              { key: item.name },
              h("button.link", { onclick: thenReload(() => openForm(verb, { values: item.values, inFoot: tryIt })) }, item.name),
              " ",
              h("span.soft", item.summary),
            ),
          ),
        ),
      );
    return [
      h("h3", { tabindex: -1, "data-first": true }, "Table options"),
      form.fields(),
      h(
        "section.stack",
        h(
          "div.line",
          h("h3.grow", "Your own tables"),
          h("button", { onclick: thenReload(() => openTables(equipment.weapons.map((each) => each.name))) }, "Load a table…"),
        ),
        h("p.soft", equipment.tables.join(" · ") || "None is loaded, so the built-in rules and critical tables are used."),
      ),
      part("Weapons and spells", "weapon", equipment.weapons),
      part("Abilities", "ability", equipment.abilities),
      part("Conditions and traits: presets for marks", "preset", equipment.presets),
      footer(dialog, "Save the options", form.remarks(), tryIt(form)),
    ];
  }
  form.within(openDialog("Settings", view, { onSubmit: () => form.submit(), size: "wide" }));
}

export const openSettings = () => afterLoading(load, (error) => page.say({ error }), open);
