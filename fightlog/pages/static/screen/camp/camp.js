// Between fights: the party's wounds, the prepared encounters, and the fights so far.
import { h } from "../../common/dom.js";
import { footer, openSender } from "../../forms/dialog.js";
import { openForm } from "../../forms/form.js";
import { act, page, send } from "../../forms/sending.js";
import { saveToLibrary } from "../../setup/library.js";
import { openRoster } from "../../setup/roster.js";
import { forecastView, forecastsProgress, omissionsView } from "./forecasts.js";
import { button, patientView } from "./patients.js";
import { openRecap } from "./recap.js";
import { preparedField } from "../field/ready.js";
import { table } from "../table.js";

function unusedName(encounters) {
  const taken = new Set(encounters.map(({ name }) => name.toLowerCase()));
  let number = encounters.length + 1;
  while (taken.has(`encounter ${number}`)) number++;
  return `Encounter ${number}`;
}

function openRename(encounter) {
  let called = encounter;
  const oninput = ({ target }) => (called = target.value);
  const props = { name: "as", required: true, maxlength: 40, "data-first": true, onfocus: ({ target }) => target.select() };
  const view = (dialog) => [
    h("label", h("span", "New name. Only you see it."), h("input", { ...props, value: called, oninput })),
    footer(dialog, "Rename"),
  ];
  const work = () => (called === encounter ? { done: true } : send({ verb: "revise", values: { encounter, as: called } }));
  openSender(`Rename ${encounter}`, view, work);
}

const addTo = (encounter) => openForm("add", { values: { encounter, side: "foes" } });

function encounterView({ name, kinds, has_come: isFought }, party) {
  const kind = (each) =>
    h(
      "li.line",
      { key: each.name },
      h("span.grow", { title: each.particulars }, each.how_many),
      button("Change…", `Change ${each.name} in ${name}`, () => openForm("revise", { of: [name, each.name] })),
      button("✕", `Discard ${each.name} from ${name}`, () =>
        act({ verb: "discard", values: { encounter: name, name: each.name } }),
      ),
    );
  const start = () => openForm("start", { values: { encounter: name } });
  return h(
    "div.encounter",
    { key: name },
    h(
      "div.line",
      h("h3.grow", name),
      isFought && h("span.soft", "Brought on before"),
      h("button", { class: !isFought && "main", "aria-label": `Start ${name}`, onclick: start }, "Start…"),
    ),
    h("ul", kinds.map(kind)),
    preparedField(name, kinds),
    forecastView(name, party),
    h(
      "div.line.small",
      button("Add from a roster…", `Add to ${name} from a roster`, () => openRoster(name)),
      button("Add one…", `Add one to ${name}`, () => addTo(name)),
      button("Rename…", `Rename ${name}`, () => openRename(name)),
      button("Save to library", `Save ${name} to library`, async () => page.say(await saveToLibrary({ encounter: name }))),
      button("Discard…", `Discard from ${name}`, () => openForm("discard", { values: { encounter: name } })),
    ),
  );
}

export function campView() {
  const { camp, rows, muster } = table.screen;
  const { encounters } = muster;
  const living = (...teams) => rows.filter((row) => teams.includes(row.team) && row.health !== "dead").map((row) => row.name);
  const party = living("party");
  return h(
    "div.camp",
    (rows.length > 0 || camp.fights.length > 0) &&
      h(
        "section",
        h(
          "div.line",
          h("h2.grow", "Camp"),
          camp.fights.length > 0 && h("button", { onclick: openRecap }, "Recap"),
          h("button", { onclick: () => openForm("rest", { values: { names: living("party", "ally") } }) }, "Rest…"),
        ),
        camp.patients.map((patient) => patientView(patient, camp.medic)),
        !camp.patients.length && h("p.soft", "Nobody needs tending."),
      ),
    h(
      "section",
      h(
        "div.line",
        h("h2.grow", "Encounters"),
        h(
          "button",
          { title: "From a roster or the bestiary", onclick: () => openRoster(unusedName(encounters)) },
          "Prepare one…",
        ),
        h("button", { "aria-label": "Prepare one by hand", onclick: () => addTo(unusedName(encounters)) }, "By hand…"),
      ),
      forecastsProgress(),
      encounters.map((each) => encounterView(each, party)),
      omissionsView(),
      !encounters.length && h("p.soft", "Foes that are prepared stay out of sight until their fight starts."),
    ),
    camp.fights.length > 0 &&
      h(
        "section",
        h("h2", "Earlier fights"),
        h(
          "ul",
          camp.fights.map(([number, name]) => h("li", h("a", { href: `/replay#chapter=${number}` }, name))),
        ),
      ),
  );
}
