// The players' view. It knows only what their stream has sent, so it can give nothing else away.
import { board, toggle } from "../common/board.js";
import { $, draw, h } from "../common/dom.js";
import { follow } from "../common/stream.js";
import { fieldDrawing } from "../field/field.js";
import { storyViews } from "../watching/story.js";
import { fitToScreen, largeScreen } from "../watching/tv.js";
import { revisionBetween, revisionView } from "./revision.js";
import { keptSeat, phone, takeSeat } from "./seat.js";

const LATEST = 2;
const opened = new Set();
const token = takeSeat();
const seat = token && (await import("./own.js"));
let revision = null;

phone.redraw = () => {
  if (!phone.table) return;
  const { heading, active, next, rows, zones = [], folded_away: bygones } = phone.table;
  const isOnTv = document.documentElement.classList.toggle("tv", !seat && largeScreen.matches);
  const onOpen = (key) => {
    toggle(opened, key);
    phone.redraw();
  };
  const others = rows.filter((row) => row.name !== phone.own?.name);
  const story = storyViews(phone.table, seat ? seat.passageView : undefined);
  const notices = [
    phone.wasRevoked && h("p.panel", "Your seat has been revoked or replaced, so this page only follows the fight."),
    seat ? seat.ownView() : keptSeat() && h("p.soft", h("a", { href: "#seat" }, "Back to your character")),
  ];
  const mobs = new Set(rows.map((row) => row.mob).filter(Boolean));
  const field =
    zones.length > 0 &&
    !phone.own?.name &&
    h("div.the-field", { class: mobs.size === 1 && "one-mob" }, fieldDrawing(zones, rows, { active }));
  const order = [board(others, { active, next, opened, onOpen, inFull: !isOnTv }), bygones && h("p.soft.folded", bygones)];
  draw($("#heading"), heading);
  draw($("#next-up"), isOnTv && next && next !== active && ["Next: ", h("b", next)]);
  if (isOnTv) {
    const told = story.length ? story.toReversed() : h("p", "Nothing has happened yet.");
    draw(
      $("#view"),
      field,
      h("section.the-story.panel", { "aria-label": "The latest" }, notices, revisionView(revision), h("div.latest", told)),
      h("section.the-order", { "aria-label": "The order", tabindex: 0 }, order),
    );
    return fitToScreen();
  }
  draw(
    $("#view"),
    notices,
    field,
    revisionView(revision),
    story.length > 0 && h("div.latest.panel", story.slice(-LATEST)),
    order,
    seat && seat.recordView(),
    story.length > LATEST && h("section.panel.story", h("h2", "Before that"), story.slice(0, -LATEST).reverse()),
  );
};
addEventListener("resize", () => seat || phone.redraw());

function onNews(news) {
  const before = { table: phone.table, own: phone.own };
  Object.assign(phone, token ? news : { table: news });
  revision = before.table && revisionBetween(before.table, phone.table, revision);
  if (seat) seat.followView(before);
  phone.redraw();
}

const stream = token ? `/api/seat/events?${new URLSearchParams({ seat: token })}` : "/api/players/events";
follow(stream, onNews, ({ code }) => code === "no-seat" && phone.leaveSeat());
