// The players' view. It knows only what their stream has sent, so it can give nothing else away.
import { board, toggle } from "../common/board.js";
import { $, draw, h } from "../common/dom.js";
import { follow } from "../common/stream.js";
import { fieldDrawing } from "../field/field.js";
import { revisionBetween, revisionView, textOf } from "./revision.js";
import { keptSeat, phone, takeSeat } from "./seat.js";

const LATEST = 2;
const opened = new Set();
const token = takeSeat();
const seat = token && (await import("./own.js"));
let revision = null;

const told = (passage) => {
  const words = [
    passage.entry > 0 && h("span.entry", `p${passage.entry} `),
    textOf(passage),
    " ",
    h("span.note", passage.notes.join(" ")),
  ];
  return seat ? seat.passageView(passage, words) : h("p", words);
};

phone.redraw = () => {
  const { heading, active, rows, zones = [], passages, folded_away: bygones } = phone.table;
  const onOpen = (key) => {
    toggle(opened, key);
    phone.redraw();
  };
  const others = rows.filter((row) => row.name !== phone.own?.name);
  draw($("#heading"), heading);
  draw(
    $("#view"),
    phone.wasRevoked && h("p.panel", "Your seat has been revoked or replaced, so this page only follows the fight."),
    seat ? seat.ownView() : keptSeat() && h("p.soft", h("a", { href: "#seat" }, "Back to your character")),
    zones.length > 0 && !phone.own?.name && h("div.the-field", fieldDrawing(zones, rows, { active })),
    revisionView(revision),
    passages.length > 0 && h("div.latest.panel", passages.slice(-LATEST).map(told)),
    board(others, { active, opened, onOpen, inFull: true }),
    bygones && h("p.soft.folded", bygones),
    seat && seat.recordView(),
    passages.length > LATEST && h("section.panel.story", h("h2", "Before that"), passages.slice(0, -LATEST).reverse().map(told)),
  );
};

function onNews(news) {
  const before = { table: phone.table, own: phone.own };
  Object.assign(phone, token ? news : { table: news });
  revision = before.table && revisionBetween(before.table, phone.table, revision);
  if (seat) seat.followView(before);
  phone.redraw();
}

const stream = token ? `/api/seat/events?${new URLSearchParams({ seat: token })}` : "/api/players/events";
follow(stream, onNews, ({ code }) => code === "no-seat" && phone.leaveSeat());
