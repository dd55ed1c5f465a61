// The players' view. It knows only what their stream has sent, so it can give nothing else away.
import { board, toggle } from "./common/board.js";
import { $, draw, h } from "./common/dom.js";
import { follow } from "./common/stream.js";

const LATEST = 2;
const opened = new Set();
let view = null;
let revision = null; // what the GM has just taken back or changed

const textOf = ({ lines }) => lines.join(" ");
const keyOf = (passage) => `${passage.chapter}: ${textOf(passage)}`;

// Play only adds passages at the end, while old ones drop off the front. Anything else is the GM going back.
function revisionBetween(before, after) {
  const [old, now] = [before.passages.map(keyOf), after.passages.map(keyOf)];
  const healthOf = ({ rows }) => String(rows.map((row) => [row.name, row.hp, row.health]));
  if (String(old) === String(now)) return healthOf(before) === healthOf(after) ? revision : { gone: [] };
  const goesOn = old.some(
    (_, dropped) => old.slice(dropped).every((key, index) => key === now[index]) && now.length > old.length - dropped,
  );
  const firstKept = old.findIndex((key) => now.includes(key));
  if (goesOn || (firstKept < 0 && now.length >= old.length)) return null;
  const left = [...now];
  const isGone = (key) => left.indexOf(key) < 0 || !left.splice(left.indexOf(key), 1);
  return { gone: before.passages.filter((passage, index) => index >= firstKept && isGone(keyOf(passage))) };
}

const told = (passage) => h("p", textOf(passage), " ", h("span.note", passage.notes.join(" ")));

function redraw() {
  const { heading, active, rows, passages, folded_away: bygones } = view;
  const onOpen = (key) => {
    toggle(opened, key);
    redraw();
  };
  const notice = revision && [
    h("p", h("b", revision.gone.length ? "The GM has taken back or corrected this:" : "The GM has changed something earlier.")),
    revision.gone.map((each) => h("p", h("s", textOf(each)))),
  ];
  draw($("#heading"), heading);
  draw(
    $("#view"),
    h("div.revised", { role: "status", class: revision && "conflict" }, notice),
    passages.length > 0 && h("div.latest.panel", passages.slice(-LATEST).map(told)),
    board(rows, { active, opened, onOpen, inFull: true }),
    bygones && h("p.soft.folded", bygones),
    passages.length > LATEST && h("section.panel.story", h("h2", "Before that"), passages.slice(0, -LATEST).reverse().map(told)),
  );
}

follow("/players/events", (news) => {
  revision = view && revisionBetween(view, news);
  view = news;
  redraw();
});
