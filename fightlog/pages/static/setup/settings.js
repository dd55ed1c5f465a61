// Settings: the table's options, the weapons, abilities and presets, and the loaded tables.
import { h } from "../common/dom.js";
import { call } from "../common/server.js";
import { afterLoading, footer, openSender } from "../forms/dialog.js";
import { openForm } from "../forms/form.js";
import { page, send } from "../forms/sending.js";
import { libraryButton } from "./library.js";
import { Options } from "./options.js";
import { tablesSection } from "./tables.js";
import { whatIfButton } from "./whatif.js";

const load = () => call("/api/equipment");
const inFoot = (form) => whatIfButton([form.filled()]);
// A weapon is amended, where an ability or a preset is defined anew.
const standing = (verb, { name, values }) => (verb === "weapon" ? { of: [name] } : { values });

function open(equipment) {
  const options = new Options(equipment.options);
  const toLibrary = libraryButton({ rules: true });

  function view(dialog) {
    const thenReload = (work) => async () => {
      await work();
      const loaded = await load();
      dialog.error = loaded.error;
      if (!loaded.error) equipment = loaded;
      dialog.redraw();
    };
    const part = (title, verb, items) =>
      h(
        "section.stack",
        h(
          "div.line",
          h("h3.grow", title),
          h("button", { onclick: thenReload(() => openForm(verb, { inFoot })) }, `New ${verb}…`),
        ),
        h(
          "ul.items",
          items.map((item) =>
            h(
              "li",
              { key: item.name },
              h("button.link", { onclick: thenReload(() => openForm(verb, { ...standing(verb, item), inFoot })) }, item.name),
              " ",
              h("span.soft", item.summary),
            ),
          ),
        ),
      );
    const lines = options.lines();
    return [
      h(
        "div.line",
        h("h3.grow", "House rules"),
        h("a.button", { href: "/rules", target: "_blank" }, "Summary sheet"),
        toLibrary(dialog, lines.length > 0),
      ),
      options.view(),
      tablesSection(equipment, thenReload),
      part("Weapons and spells", "weapon", equipment.weapons),
      part("Abilities", "ability", equipment.abilities),
      part("Conditions and traits: presets for marks", "preset", equipment.presets),
      footer(
        dialog,
        "Save the options",
        h("p.stands-for", lines.length > 0 && ["As a line: ", h("code", lines)]),
        whatIfButton(lines),
      ),
    ];
  }
  const save = () => (options.lines().length ? send(options.lines()) : { done: true });
  const dialog = openSender("Settings", view, save, "wide tall settings");
  options.redraw = () => {
    dialog.error = "";
    dialog.redraw();
  };
}

export const openSettings = () => afterLoading(load, (error) => page.say({ error }), open);
