// The board: in turn order, a row for each combatant and one for those of a mob who act in a row, with the fallen folded away.
//
// `how` may have the `active`, the `next` and the `targeted` name; the `chosen` and the `opened`, as sets; `former` rows by
// name, to light what has changed; the names that `differ`; `inFull`, for every detail; and the handlers
// `onPick(name, event)`, `onChoose(names, isChosen)` and `onOpen(key)`.
import { counted, figure, h, signed } from "./dom.js";

const SMALLEST_MOB = 3;
const FALLEN = "fallen";
export const TEAM_MARKS = { party: "◆", ally: "◇", foe: "▲" };
const FIGURE_TITLES = ["OB", "DB", "Pool", "Act"];
const PRESSING = ["danger", "stun", "offer", "bleed", "mark"];

export const tagsOf = (row) =>
  (row.tags ?? []).map(([kind, text, detail, gist]) => ({ kind, text, detail: detail || text, gist: gist || text }));
const essentials = (row) => JSON.stringify([row.hp, row.health, row.tags, row.figures?.slice(0, 3)]);
export const hasChanged = (row, former) => !former || essentials(row) !== essentials(former);
const isLit = (row, how) => how.differ?.has(row.name) || (how.former && hasChanged(row, how.former.get(row.name)));

export function toneOf(row, rows) {
  const foes = [...new Set(rows.filter((each) => each.team === "foe").map((each) => each.side))].sort();
  return row.team === "foe" ? `foe-${foes.indexOf(row.side) % 3}` : row.team;
}

function tagList(row, how) {
  const isClose = how.inFull;
  const before = how.former?.get(row.name);
  const isNew = (tag) => before && !tagsOf(before).some(({ text }) => text === tag.text);
  const tags = tagsOf(row).filter((tag) => isClose || !["trait", "penalty", "ability"].includes(tag.kind));
  const item = (tag) =>
    h(
      "li",
      { class: [tag.kind, PRESSING.includes(tag.kind) && "pill", isNew(tag) && "new"], title: tag.detail },
      isClose && !(tag.kind === "injury" && how.active) ? tag.detail : tag.text,
    );
  return tags.length > 0 && h("ul.tags", tags.map(item));
}

function healthOf(row, former) {
  const change = row.hp - former?.hp;
  return h(
    "div.health",
    row.hp !== undefined &&
      h("span.hp", h("b", figure(row.hp)), `/${row.max_hp}`, Boolean(change) && h("span.change", ` ${signed(change)}`)),
    h("span.level", row.left && row.health !== "dead" ? `${row.health}, gone` : row.health),
    h("progress", { max: 1, value: row.share, "aria-hidden": true }),
  );
}

function nameOf(row, text, ...more) {
  const side = h("span.side", h("span", { "aria-hidden": true }, `${TEAM_MARKS[row.team]} `), row.side || "no side");
  return h("div.name", h("b", text), " ", side, ...more);
}

const nextMark = (names, how) => names.includes(how.next) && how.next !== how.active && [" ", h("span.up-next", "next")];

// Of a mob, only what all of them have.
function gearOf(rows) {
  const [first, ...rest] = rows.map((row) => row.gear?.split(", ") ?? []);
  const shared = first.filter((part) => rest.every((parts) => parts.includes(part)));
  return shared.length > 0 && [" ", h("span.gear", shared.join(", "))];
}

function chooser(label, names, how) {
  const checked = names.every((name) => how.chosen?.has(name));
  const onclick = (event) => event.stopPropagation();
  const input = h("input", {
    type: "checkbox",
    "aria-label": `Choose ${label}`,
    checked,
    onchange: () => how.onChoose(names, !checked),
  });
  return how.onChoose && h("label.choose", { onclick }, input);
}

function states(row, how) {
  const { name } = row;
  return [
    row.health,
    name === how.active && "active",
    name === how.next && "next",
    name === how.targeted && "targeted",
    how.chosen?.has(name) && "chosen",
  ];
}

function single(row, how, tone) {
  const lit = how.differ?.has(row.name) ? "differs" : isLit(row, how) && "changed";
  const figures = (row.figures ?? []).map((value, index) =>
    h("div", { class: !value && "nil" }, h("dt", FIGURE_TITLES[index]), h("dd", figure(value))),
  );
  return h(
    "li.row",
    {
      key: row.name,
      class: [tone, ...states(row, how), row.is_out && "out", lit],
      "data-name": row.name,
      "aria-current": row.name === how.active ? "true" : null,
      onclick: how.onPick && ((event) => how.onPick(row.name, event)),
    },
    chooser(row.name, [row.name], how),
    nameOf(row, row.name, nextMark([row.name], how), lit === "differs" && h("span.note", " ≠ differs"), gearOf([row])),
    healthOf(row, how.former?.get(row.name)),
    h("div.particulars", figures.length > 0 && h("dl.figures", figures), tagList(row, how)),
  );
}

// The players' number for one of a mob, where it is not the GM's.
const theirNumber = ({ alias, mob: kind }) => alias?.startsWith(kind) && alias.slice(kind.length).trim();

function pip(row, how) {
  const tags = tagsOf(row).filter((tag) => PRESSING.includes(tag.kind));
  const label = [row.name, row.hp !== undefined && `${row.hp} of ${row.max_hp}`, row.health, ...tags.map((tag) => tag.text)]
    .filter(Boolean)
    .join(", ");
  const props = { key: row.name, class: states(row, how), title: label, "data-member": row.name };
  const inside = [
    h("span", row.name.slice(row.mob.length).trim(), theirNumber(row) && ` (${theirNumber(row)})`, tags.length > 0 && "!"),
    h("progress", { max: 1, value: row.share, "aria-hidden": true }),
  ];
  if (!how.onPick) return h("span.pip", { ...props, role: "img", "aria-label": label }, inside);
  return h("button.pip", { ...props, "aria-label": label, onclick: (event) => how.onPick(row.name, event) }, inside);
}

function opener(key, label, how) {
  const isOpen = Boolean(how.opened?.has(key));
  const arrow = h("span.soft", { "aria-hidden": true }, isOpen ? " ▴" : " ▾");
  return h("button.opener", { "aria-expanded": isOpen, onclick: () => how.onOpen(key) }, label, arrow);
}

function mob(key, standing, how, tone) {
  const [{ mob: kind }, names] = [standing[0], standing.map((row) => row.name)];
  const words = standing
    .flatMap(tagsOf)
    .filter((tag) => PRESSING.includes(tag.kind))
    .map((tag) => tag.gist);
  const summary = [...new Set(words)].map((word) => `${words.filter((each) => each === word).length} ${word}`);
  const hidden = standing.filter((row) => row.hidden).length;
  if (hidden) summary.push(`${hidden} hidden`);
  if (standing.some(theirNumber)) summary.push("the players' numbers are in brackets");
  const shown = standing.filter((row) => how.opened?.has(key) || isLit(row, how));
  const head = h(
    "div.row.together",
    { class: [tone, standing.some((row) => row.name === how.active) && "active"] },
    chooser(`every ${kind}`, names, how),
    nameOf(
      standing[0],
      opener(key, `${kind} × ${standing.length}`, how),
      !names.includes(how.active) && nextMark(names, how),
      gearOf(standing),
    ),
    h(
      "div.pips",
      standing.map((row) => pip(row, how)),
    ),
    summary.length > 0 && h("p.tags.soft", summary.join(" · ")),
  );
  return h(
    "li.mob",
    { key: `mob ${key}`, "data-mob": kind },
    head,
    shown.length > 0 &&
      h(
        "ol",
        shown.map((row) => single(row, how, tone)),
      ),
  );
}

// Those of a mob share a row only while nobody else's turn comes between theirs.
function runsOf(rows, everyone) {
  const kindOf = (row) => (row.mob ? `${row.mob} of ${row.side}` : "");
  const kinds = Map.groupBy(everyone, kindOf);
  const runs = [];
  for (const row of rows) {
    const kind = !row.is_out && kinds.get(kindOf(row)).length >= SMALLEST_MOB && kindOf(row);
    const last = runs.findLast((run) => !run.rows[0].is_out);
    if (kind && last?.kind === kind) last.rows.push(row);
    else runs.push({ kind, rows: [row], nth: runs.filter((run) => run.kind === kind).length });
  }
  return runs.map((run) => ({
    ...run,
    isMob: run.kind && (run.rows[1] || !runs.some((other) => other !== run && other.kind === run.kind)),
  }));
}

export function board(rows, how = {}) {
  const isFolded = (row) => row.is_out && row.name !== how.active && !isLit(row, how);
  const items = runsOf(
    rows.filter((row) => !isFolded(row)),
    rows,
  ).map(({ kind, nth, isMob, rows: run }) =>
    isMob ? mob(`${kind} ${nth}`, run, how, toneOf(run[0], rows)) : single(run[0], how, toneOf(run[0], rows)),
  );
  const fallen = rows.filter(isFolded);
  const gone = fallen.filter((row) => row.left).length;
  const label = [fallen.length > gone && `${fallen.length - gone} fallen`, gone && counted(gone, "has left", "have left")]
    .filter(Boolean)
    .join(", ");
  return h(
    "div.board",
    { class: items.length > 7 && "crowded" },
    h("ol", items),
    fallen.length > 0 && opener(FALLEN, label, how),
    fallen.length > 0 &&
      how.opened?.has(FALLEN) &&
      h(
        "ol",
        fallen.map((row) => single(row, how, toneOf(row, rows))),
      ),
  );
}

// All that there is to say of one, in a line.
export function closerLook(row) {
  const figures = (row.figures ?? []).slice(0, 2).map((value, index) => `${FIGURE_TITLES[index]} ${figure(value)}`);
  return [`${figure(row.hp)}/${row.max_hp}`, ...figures, row.gear, ...tagsOf(row).map((tag) => tag.detail)]
    .filter(Boolean)
    .join(" · ");
}

export function toggle(set, member) {
  if (!set.delete(member)) set.add(member);
}
