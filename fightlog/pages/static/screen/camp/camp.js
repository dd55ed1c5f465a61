// Between fights: the party's wounds, the prepared encounters, and the fights so far.
import { counted, h } from "../../common/dom.js";
import { openForm } from "../../forms/form.js";
import { act, page } from "../../forms/sending.js";
import { saveToLibrary } from "../../setup/library.js";
import { openRoster } from "../../setup/roster.js";
import { openStart } from "../../setup/start.js";
import { forecastView, forecastsProgress, omissionsView } from "./forecasts.js";
import { preparedField } from "../field/ready.js";
import { table } from "../table.js";

const button = (text, label, onclick) => h("button.once", { "aria-label": label, onclick }, text);

function patientView({ name, bleed, dying, injuries, medics }, medic) {
  const need = (text, ...buttons) => h("li.line", h("span.grow", text), ...buttons);
  const aid = (number) => openForm("aid", { values: { actor: medics[number - 1], name, injury: String(number) } });
  return h(
    "div.patient",
    { key: name },
    h("h3", name),
    h(
      "ul",
      dying > 0 &&
        need(
          h("b.danger", `Dies in ${counted(dying, "round")}`),
          button("Help came", `Help came for ${name}`, () => act({ verb: "clear", values: { name, what: "dying" } })),
        ),
      bleed > 0 &&
        need(
          h("b.danger", `Bleeding ${bleed}`),
          button("Staunch", `Staunch ${name}`, () => act({ verb: "staunch", values: { actor: medic || name, name } })),
        ),
      injuries.map((text, index) =>
        need(
          `${index + 1}. ${text}`,
          button("First aid…", `First aid for ${name}'s injury ${index + 1}`, () => aid(index + 1)),
        ),
      ),
    ),
  );
}

function encounterView([name, kinds], rows, party) {
  const kind = (each) =>
    h(
      "li.line",
      { key: each.name },
      h("span.grow", { title: each.particulars }, each.how_many),
      button("Change…", `Change ${each.name} in ${name}`, () => openForm("revise", { of: [name, each.name] })),
    );
  return h(
    "div.encounter",
    { key: name },
    h(
      "div.line",
      h("h3.grow", name),
      h("button.main", { "aria-label": `Start ${name}`, onclick: () => openStart(rows, table.screen.camp, name) }, "Start…"),
    ),
    h("ul", kinds.map(kind)),
    preparedField(name, kinds),
    forecastView(name, party),
    h(
      "div.line.small",
      button("Add from a roster…", `Add to ${name} from a roster`, () => openRoster(name)),
      button("Add one…", `Add one to ${name}`, () => openForm("add", { values: { encounter: name, side: "foes" } })),
      button("Save to library", `Save ${name} to library`, async () => page.say(await saveToLibrary({ encounter: name }))),
      button("Discard…", `Discard from ${name}`, () => openForm("discard", { values: { encounter: name } })),
    ),
  );
}

export function campView() {
  const { camp, rows } = table.screen;
  const encounters = Object.entries(camp.encounters);
  const living = (...teams) => rows.filter((row) => teams.includes(row.team) && row.health !== "dead").map((row) => row.name);
  const party = living("party");
  return h(
    "div.camp",
    rows.length > 0 &&
      h(
        "section",
        h(
          "div.line",
          h("h2.grow", "Camp"),
          h("button", { onclick: () => openForm("rest", { values: { names: living("party", "ally") } }) }, "Rest…"),
        ),
        camp.patients.map((patient) => patientView(patient, camp.medic)),
        !camp.patients.length && h("p.soft", "Nobody is bleeding or injured."),
      ),
    h(
      "section",
      h(
        "div.line",
        h("h2.grow", "Encounters"),
        h("button", { onclick: () => openRoster(`Encounter ${encounters.length + 1}`) }, "Prepare one…"),
      ),
      forecastsProgress(),
      encounters.map((each) => encounterView(each, rows, party)),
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
