// One step of the replay: what happened, its arithmetic, and the board, as corrected or beside as played.
import { board } from "../common/board.js";
import { figure, h, prose } from "../common/dom.js";
import { inFull, sums } from "../common/working.js";

// The words that the other telling lacks are lit.
function telling(lines, others) {
  const theirs = others.join(" ").split(" ");
  const word = (text) => {
    const place = theirs.indexOf(text);
    if (place >= 0) theirs.splice(place, 1);
    return [place < 0 ? h("mark", text) : text, " "];
  };
  return lines.map((line) => h("p", line.split(" ").map(word)));
}

const boardOf = (now, before, how) => board([...now.rows.values()], { ...how, active: now.active, former: before.rows });

function unsaid(frame) {
  return !frame.lines.length && h("p", frame.notes.length ? h("s", h("code", frame.command)) : h("code", frame.command));
}

function arithmetic(frame, title) {
  return (
    frame.working.length > 0 &&
    h(
      "section.arithmetic",
      { "aria-label": title },
      sums(frame.working),
      h("details", h("summary", "The rule behind each number"), inFull(frame.working)),
    )
  );
}

function captions(frame, compares) {
  const { lines, played } = frame;
  const live = { "aria-live": "polite" };
  if (!compares || !frame.isRetold) {
    return h(
      "div.caption",
      live,
      compares && h("h3.eyebrow", "As played and as corrected"),
      lines.map((line) => h("p", line)),
      unsaid(frame),
    );
  }
  const asPlayed = played.lines.length ? telling(played.lines, lines) : h("p.soft", "This was not played at the time.");
  return h(
    "div.sides",
    h("div.caption.as-played", h("h3.eyebrow", "As played"), asPlayed),
    h("div.caption.as-corrected", live, h("h3.eyebrow", "As corrected"), telling(lines, played.lines), unsaid(frame)),
  );
}

// On a long board, those who differ may be out of sight.
function differences({ differ, board: corrected, played }) {
  const state = (row) => (row ? `${figure(row.hp)}, ${row.health}` : "not there");
  const told = [...differ].map((name) => {
    const [then, now] = [played.board, corrected].map(({ rows }) => state(rows.get(name)));
    return then === now ? name : `${name} (${then} → ${now})`;
  });
  return h("p.soft.differences", told.length ? `≠ ${told.join(" · ")}` : "The two boards are the same here.");
}

function bothBoards(frame, how) {
  const { played, differ } = frame;
  const side = (kind, title, now, before) =>
    h(
      "section",
      { class: kind, "aria-label": `The board ${title.toLowerCase()}` },
      h("h3.eyebrow", now.heading === frame.board.heading ? title : `${title} · ${now.heading}`),
      boardOf(now, before, { ...how, differ }),
    );
  return [
    differences(frame),
    h(
      "div.sides",
      side("as-played", "As played", played.board, played.before),
      side("as-corrected", "As corrected", frame.board, frame.before),
    ),
  ];
}

export function stage(frame, { compares, corrections, tools, ...how }) {
  const cited = corrections.filter(({ entry }) => frame.notes.some((note) => note.includes(`by entry ${entry}.`)));
  const notes = [frame.notes.map((note) => h("p.note", "✎ ", prose(note))), cited.map(({ command }) => h("code.soft", command))];
  return [
    captions(frame, compares),
    h("div.notes", tools, notes),
    arithmetic(frame, "The arithmetic"),
    compares ? bothBoards(frame, how) : boardOf(frame.board, frame.before, how),
  ];
}
