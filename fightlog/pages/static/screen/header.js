// The top of the screen: where the fight stands, going back, and the ways to everything else.
import { $, h } from "../common/dom.js";
import { switchTheme } from "../common/theme.js";
import { openAudit } from "../disputes/audit.js";
import { openForm } from "../forms/form.js";
import { act } from "../forms/sending.js";
import { openExports } from "../setup/exports.js";
import { openRoster } from "../setup/roster.js";
import { openSeats } from "../setup/seats.js";
import { openSettings } from "../setup/settings.js";
import { table } from "./table.js";
import { anyAction } from "./turn/buttons.js";
import { endFight } from "./turn/turn.js";

const button = (label, onclick, kind) => h("button", { class: kind, onclick }, label);

export function navView() {
  const { entry, can_redo: canRedo, round, rows, camp, muster } = table.screen;
  const back = (verb, label, isPossible, keys) =>
    h(
      "button",
      { id: verb, disabled: !isPossible, "aria-keyshortcuts": keys, title: keys, onclick: () => act(verb, { queues: true }) },
      label,
    );
  const canStart = camp && (rows.length > 0 || muster.encounters.length > 0);
  // What a screen has no room for is in its menu.
  const often = (onTablet, onLaptop) => [
    button("Add", () => openForm("add"), onLaptop),
    button("Roster", () => openRoster(), onLaptop),
    button("Any action", anyAction, onTablet),
    h("a.button", { class: onTablet, href: "/replay" }, "Replay"),
    round > 0 && button("End fight", endFight, onLaptop),
  ];
  const showLog = () => {
    document.body.classList.toggle("shows-log");
    table.redraw();
  };
  return [
    back("undo", "Undo", entry > 0, "Alt+U"),
    back("redo", "Redo", canRedo, "Alt+R"),
    often("unless-phone", "if-wide"),
    button(document.body.classList.contains("shows-log") ? "Board" : "Log", showLog, "if-phone"),
    h("button", { popovertarget: "menu" }, "Menu"),
    h(
      "div.panel",
      { id: "menu", popover: true, onclick: () => $("#menu").hidePopover() },
      often("if-phone", "if-narrow"),
      button("Settings", openSettings),
      button("Check the log", openAudit),
      button("Export", openExports),
      button("Seats", openSeats),
      h("a.button", { href: "/players", target: "_blank" }, "Players' view"),
      button("Light or dark", switchTheme),
    ),
    canStart && button("Start fight", () => openForm("start"), "main"),
  ];
}
