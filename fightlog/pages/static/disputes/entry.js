// One entry laid open: why it came out so, and every way to correct it.
import { board, toggle } from "../common/board.js";
import { h, prose } from "../common/dom.js";
import { call } from "../common/server.js";
import { inFull } from "../common/working.js";
import { afterLoading, footer, openDialog, openSender } from "../forms/dialog.js";
import { Form, openForm } from "../forms/form.js";
import { page, send } from "../forms/sending.js";
import { pickVerb } from "../forms/verbs.js";
import { openLine, takingBack } from "./line.js";

const isAStep = (choice) => choice.group !== "History";

// The parry goes into the defender's last turn, and its pool onto this attack.
function hadParried(number, defender, onError) {
  const open = ({ limit }) => {
    let amount = 0;
    async function work() {
      const plan = await call(`/api/entry/${number}/parried?amount=${amount}`);
      return plan.error ? plan : send(plan.lines);
    }
    const oninput = ({ target }) => (amount = target.valueAsNumber);
    const view = (dialog) => [
      h(
        "p",
        `${defender} gives up OB in their last turn before this attack, and spends the pool on it. An attack that they made in that turn is the weaker for it.`,
      ),
      h(
        "label",
        h("span", `OB given up, at most ${limit}`),
        h("input.big", { type: "number", min: 1, max: limit, required: true, oninput }),
      ),
      footer(dialog, "See what changes"),
    ];
    return openSender(`${defender} had parried`, view, work).closed;
  };
  return afterLoading(() => call(`/api/entry/${number}/parried`), onError, open);
}

function showEntry(number, { explanation, step }, made, passage) {
  // A dropped step can't be amended, so its form puts the whole of it back.
  const form = new Form({ ...step.form, amends: !step.is_dropped }, { fix: number });
  const { verb, values } = step.form;
  const opened = new Set();
  const closeAfter = async (work) => (await work) && form.onDone();
  const parried = () => hadParried(number, step.defender, (error) => form.refuse({ error }));
  async function insert() {
    const choice = await pickVerb(`What came before entry ${number}?`, { fits: isAStep });
    return choice && openForm(choice.verb, { insert: number, values: choice.values });
  }
  async function replace() {
    const choice = await pickVerb(`What was entry ${number} instead?`, { fits: isAStep });
    return (
      choice &&
      openForm(choice.verb, { fix: number, values: { ...values, ...(!choice.rolls && { roll: "" }), ...choice.values } })
    );
  }
  const sends = (label, line) => h("button.once", { onclick: () => form.submit([line]) }, label);
  const opens = (label, work) => h("button", { onclick: () => closeAfter(work()) }, label);
  const view = (dialog) => {
    const onOpen = (key) => {
      toggle(opened, key);
      dialog.redraw();
    };
    const correcting = [
      h(
        "div.line.claims",
        step.is_dropped && sends("Put it back", { verb, values, fix: number }),
        takingBack(made, [number], sends),
        step.line && opens("Correct its whole line…", () => openLine(number, made)),
        step.unused_shield &&
          sends(`${step.defender} had the shield up`, { ...form.filled(), values: { ...form.values, shield: "on" } }),
        step.defender && opens(`${step.defender} had parried…`, parried),
      ),
      form.fields(),
      h(
        "div.line",
        opens("Insert before it…", insert),
        opens("Replace it…", replace),
        !step.is_dropped && sends("Drop it", `drop ${number}`),
        step.has_dice && !step.is_dropped && sends("Reroll", `reroll ${number}`),
        !step.is_inserted && sends("Rewind to here", `rewind ${number} keep`),
        location.pathname !== "/replay" && h("a.button", { href: `/replay#entry=${number}` }, "Show in the replay"),
      ),
    ];
    const after = h(
      "details",
      h("summary", `The board after it. ${step.heading}`),
      board(step.rows, { active: step.active, opened, onOpen }),
    );
    return [
      h("p.told", { tabindex: -1, "data-first": true }, step.lines.join(" ")),
      explanation.notes.map((note) => h("p.note", prose(note))),
      h("div.halves", h("div.stack", correcting), h("div.stack", inFull(explanation.sections), after)),
      footer(dialog, "See what changes", form.remarks()),
    ];
  };
  const title = `Entry ${number}${passage ? `, the players' p${passage}` : ""}`;
  return form.within(openDialog(title, view, { onSubmit: () => form.submit(), size: "wide entry-dialog" }));
}

// `made` are all the corrections in force.
export function openEntry(number, made, passage) {
  return afterLoading(
    () => call(`/api/entry/${number}`),
    (error) => page.say({ error }),
    (entry) => showEntry(number, entry, made, passage),
  );
}
