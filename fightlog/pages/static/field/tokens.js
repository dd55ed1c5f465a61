// @ts-check
// Those who stand in one zone: each melee as two ranks that face each other, each mob as a cluster, and the rest singly.
import { TEAM_MARKS, tagsOf, toneOf } from "../common/board.js";
import { figure, h, signed } from "../common/dom.js";

/** @typedef {import("../../api.d.ts").Schemas["projections.board.rows.Row"]} Row */
/** @typedef {import("./field.js").How} How */

const SMALLEST_CLUSTER = 3;

const hasFallen = (/** @type {Row} */ row) => row.health === "down" || row.health === "dead";
const stunOf = (/** @type {Row} */ row) => tagsOf(row).find((/** @type {{ kind: string }} */ tag) => tag.kind === "stun")?.text;

/** @param {Row} row */
function monogram({ name, mob }) {
  const words = name.split(/\s+/).map((word) => [...word]);
  if (mob) return name.slice(mob.length).trim();
  return words.length > 1 ? words[0][0] + words[words.length - 1][0] : words[0].slice(0, 2).join("");
}

/** All that the token shows, in words. @param {Row} row */
function described(row) {
  const facts = [
    row.name,
    row.team,
    row.hp == null ? row.health : `${figure(row.hp)} of ${row.max_hp}, ${row.health}`,
    stunOf(row),
    row.hidden && "hidden",
    row.facing && `shield towards ${row.facing}`,
    row.engaged?.length && `engaged with ${row.engaged.join(" and ")}`,
  ];
  return facts.filter(Boolean).join(", ");
}

/** @param {Row} row @param {Row[]} everyone @param {How} how */
function token(row, everyone, how) {
  const { name } = row;
  const change = Number(row.hp) - Number(how.former?.get(name)?.hp);
  const isButton = how.onPick && (how.mayPick?.(name) ?? true);
  const states = [
    hasFallen(row) && "fallen",
    row.hidden && "veiled",
    row.mob && "numbered",
    name === how.active && "active",
    name === how.targeted && "targeted",
    how.chosen?.has(name) && "chosen",
    how.differ?.has(name) && "differs",
    how.mayDrag?.(name) && "movable",
  ];
  return h(
    isButton ? "button.token" : "span.token",
    {
      key: name,
      class: [toneOf(row, everyone), row.team, row.health, ...states],
      style: { "--share": row.share },
      role: isButton ? null : "img",
      title: described(row),
      "aria-label": described(row),
      "aria-current": name === how.active ? "true" : null,
      "data-token": name,
      onclick: isButton ? (/** @type {MouseEvent} */ event) => how.onPick?.([name], event) : null,
      onpointerdown: how.mayDrag?.(name) ? (/** @type {PointerEvent} */ event) => how.onDrag?.(event, [name]) : null,
    },
    h(
      "span.disc",
      h("span.face", row.health === "dead" ? "✕" : monogram(row)),
      row.facing && h("span.shield"),
      stunOf(row) && h("span.stunned", "✦"),
      Boolean(change) && h("span.blow", signed(change)),
    ),
    h("span.label", name),
  );
}

/** Several under one caption, which takes them all in hand.
 * @param {string} caption @param {Row[]} members @param {Row[]} everyone @param {How} how */
function cluster(caption, members, everyone, how) {
  const names = members.map((row) => row.name);
  const words = `${TEAM_MARKS[members[0].team]}\u00a0${caption} ×\u00a0${names.length}`;
  const handle = {
    "aria-label": `Choose all ${names.length}: ${caption}`,
    "data-cluster": caption,
    onclick: (/** @type {MouseEvent} */ event) => how.onPick?.(names, event),
    onpointerdown: (/** @type {PointerEvent} */ event) => how.onDrag?.(event, names),
  };
  return h(
    "div.cluster",
    {
      key: `${members[0].side} ${caption}`,
      class: [toneOf(members[0], everyone), members.every((row) => row.mob === caption) && "alike"],
    },
    h(
      "div.rank",
      members.map((row) => token(row, everyone, how)),
    ),
    how.takesGroups ? h("button.all.movable", handle, words) : h("span.all", words),
  );
}

/** Those who are joined by engagements, however indirectly. @param {Row[]} rows */
function meleesAmong(rows) {
  const free = new Map(rows.map((row) => [row.name, row]));
  return rows.flatMap((first) => {
    const melee = free.delete(first.name) ? [first] : [];
    for (const row of melee) {
      for (const name of row.engaged ?? []) {
        const other = free.get(name);
        if (other && free.delete(name)) melee.push(other);
      }
    }
    return melee.length > 1 ? [melee] : [];
  });
}

/** @param {Row[]} melee @param {Row[]} everyone @param {How} how */
function meleeView(melee, everyone, how) {
  const ours = melee.filter((row) => row.team !== "foe");
  const upper = ours.length && ours.length < melee.length ? ours : melee.slice(0, 1);
  const rank = (/** @type {Row[]} */ some) =>
    h(
      "div.rank",
      some.map((row) => token(row, everyone, how)),
    );
  return h("div.melee", { key: upper[0].name }, rank(upper), rank(melee.filter((row) => !upper.includes(row))));
}

/** `kindOf` says which of them cluster together. They keep their places, whatever the order of the turns.
 * @param {Row[]} here @param {Row[]} everyone @param {How} how @param {(row: Row) => string | undefined} kindOf */
export function tokensView(here, everyone, how, kindOf = (row) => row.mob) {
  const rows = here.toSorted(
    (one, other) =>
      +(one.team === "foe") - +(other.team === "foe") || one.name.localeCompare(other.name, "en", { numeric: true }),
  );
  const melees = meleesAmong(rows);
  const loose = rows.filter((row) => !melees.some((melee) => melee.includes(row)));
  const standing = loose.filter((row) => !hasFallen(row));
  const others = standing.map((row) => {
    const kind = kindOf(row);
    const kin = standing.filter((each) => kindOf(each) === kind && each.side === row.side);
    if (!kind || kin.length < SMALLEST_CLUSTER) return token(row, everyone, how);
    return kin[0] === row && cluster(kind, kin, everyone, how);
  });
  return h(
    "div.tokens",
    melees.map((melee) => meleeView(melee, everyone, how)),
    others,
    loose.filter(hasFallen).map((row) => token(row, everyone, how)),
  );
}
