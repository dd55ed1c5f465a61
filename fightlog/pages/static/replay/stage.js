// One step of the replay: what happened, its arithmetic, the field and the board, as corrected or beside as played.
import { board } from "../common/board.js";
import { figure, h, prose } from "../common/dom.js";
import { inFull, sums } from "../common/working.js";
import { fieldDrawing } from "../field/field.js";

const sentencesOf = (line) => line.split(/(?<=\.) /);

// What the other telling lacks is lit: a few words of a sentence that it nearly has, or else the whole sentence.
function telling(lines, others) {
  const theirs = others.flatMap(sentencesOf).map((sentence) => sentence.split(" "));
  function lit(sentence) {
    const words = sentence.split(" ");
    const shared = (other) => words.filter((word) => other.includes(word)).length;
    const nearest = theirs.toSorted((one, other) => shared(other) - shared(one))[0] ?? [];
    if (2 * shared(nearest) < words.length) return [h("mark", sentence), " "];
    return words.map((word) => [nearest.includes(word) ? word : h("mark", word), " "]);
  }
  return lines.map((line) => h("p", sentencesOf(line).map(lit)));
}

const boardOf = (now, before, how) => board([...now.rows.values()], { ...how, active: now.active, former: before.rows });

const fieldOf = (now, before, how) =>
  fieldDrawing(now.zones, [...now.rows.values()], { ...how, active: now.active, former: before.rows });

function bothFields({ played, differ, board: corrected, before }) {
  const side = (title, now, earlier) =>
    h("div", h("h3.eyebrow", title), fieldOf(now, earlier, { differ, label: `The field ${title.toLowerCase()}` }));
  return (
    played.board.zones.length + corrected.zones.length > 0 &&
    h("div.sides.fields-compared", side("As played", played.board, played.before), side("As corrected", corrected, before))
  );
}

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
  const told = [...differ].map((name) => {
    const [then, now] = [played.board, corrected].map(({ rows }) => rows.get(name));
    const health = (row) => (then?.health === now?.health ? "" : `, ${row.health}`);
    const where = (row) => (then?.zone === now?.zone ? "" : row.zone ? `, in ${row.zone}` : ", not placed");
    const state = (row) => (row ? figure(row.hp) + health(row) + where(row) : "not there");
    return state(then) === state(now) ? name : `${name} (${state(then)} → ${state(now)})`;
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

export function stage(frame, { compares, corrections, challenges, tools, ...how }) {
  const cited = corrections.filter(({ entries, clean_ups: cleanUps }) => [...entries, ...cleanUps].includes(frame.corrected_by));
  const notes = [frame.notes.map((note) => h("p.note", "✎ ", prose(note))), cited.map(({ command }) => h("code.soft", command))];
  return [
    challenges,
    captions(frame, compares),
    h("div.notes", tools, notes),
    compares ? bothFields(frame) : fieldOf(frame.board, frame.before),
    arithmetic(frame, "The arithmetic"),
    compares ? bothBoards(frame, how) : boardOf(frame.board, frame.before, how),
  ];
}
