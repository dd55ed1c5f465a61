// Starting a fight: who is in it, which encounter comes on, and in what order.
import { h } from "../common/dom.js";
import { footer, openSender } from "../forms/dialog.js";
import { chips } from "../forms/fields.js";
import { send } from "../forms/sending.js";

export function openStart(rows, camp, wanted = "") {
  const living = rows.filter((row) => row.health !== "dead");
  const encounters = Object.keys(camp.encounters);
  const hasFoes = (isIn) => living.some((row) => row.team === "foe" && isIn(row));
  let encounter = wanted || (encounters.length === 1 && !hasFoes((row) => !row.left) ? encounters[0] : "");
  const present = new Set(living.filter((row) => !row.left).map((row) => row.name));
  let [title, order] = ["", []];

  function work() {
    const leaving = living.filter((row) => !row.left && !present.has(row.name)).map((row) => row.name);
    const joining = living
      .filter((row) => row.left && present.has(row.name))
      .map((row) => ({ verb: "join", values: { name: row.name } }));
    return send([
      leaving.length && { verb: "leave", values: { names: leaving } },
      ...joining,
      { verb: "start", values: { names: order, encounter, title } },
    ]);
  }

  function view(dialog) {
    const changing = (change) => (given) => {
      change(given);
      order = order.filter((name) => present.has(name));
      dialog.redraw();
    };
    const who = ({ name, left }) => {
      const onchange = changing(({ target }) => present[target.checked ? "add" : "delete"](name));
      return h(
        "label.inline",
        { key: name },
        h("input", { type: "checkbox", checked: present.has(name), onchange }),
        name,
        left && h("span.soft", " (had left)"),
      );
    };
    const options = [h("option", { value: "" }, "Nobody else"), encounters.map((name) => h("option", { value: name }, name))];
    return [
      living.length > 0 && h("fieldset.line", h("legend", "Who is in it"), living.map(who)),
      h(
        "div.fields",
        encounters.length > 0 &&
          h(
            "label",
            h("span", "Bring on"),
            h("select", { value: encounter, onchange: changing(({ target }) => (encounter = target.value)) }, options),
          ),
        h(
          "label",
          h("span", "The fight's name"),
          h("input", {
            maxlength: 40,
            placeholder: "Optional. The players see it.",
            "data-waits": "",
            oninput: ({ target }) => (title = target.value),
          }),
        ),
      ),
      h(
        "details",
        h("summary", "Set the order by hand"),
        h("p.soft", "Choose them in the order of their initiative. Anyone not chosen goes after them."),
        chips(
          [...present],
          order,
          changing((chosen) => (order = chosen)),
        ),
      ),
      !encounter && !hasFoes((row) => present.has(row.name)) && h("p.note", "There are no foes in this fight yet."),
      footer(dialog, order.length ? "Start in this order" : "Roll initiative"),
    ];
  }

  openSender("Start the fight", view, work);
}
