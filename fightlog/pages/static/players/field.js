// @ts-check
// The field on a seat's phone: in its turn the player moves their own token, and taps a foe to attack.
import { h, prose } from "../common/dom.js";
import { drag, zoneAt } from "../field/dragging.js";
import { fieldDrawing } from "../field/field.js";
import { onArrow } from "../field/keys.js";
import { wayButton, wayText, wayTo } from "../field/ways.js";
import { aimAt, moveTo, targeted } from "./acting/turn.js";
import { phone } from "./seat.js";

/** @typedef {import("../../api.d.ts").Schemas} Schemas */

const now = () => /** @type {{ table: Schemas["Table"], own: Schemas["Own"] }} */ (/** @type {unknown} */ (phone));
const ownTurn = () => (now().own.waiting || now().own.checks?.length ? null : now().own.turn);
let refused = { seen: "", reason: "" };

function refuse(reason = "") {
  refused = { seen: now().table.seen ?? "", reason };
  phone.redraw();
}

/** @param {import("../field/ways.js").Way} way */
function go(way) {
  refuse(way.why_not);
  if (!way.why_not) moveTo(way.zone);
}

/** @param {string[]} names */
function onPick([name]) {
  refuse(aimAt(name) ? "" : ownTurn()?.out_of_reach?.[name] || ownTurn()?.why_not);
}

/** @param {PointerEvent} press @param {string[]} names */
function onDrag(press, [name]) {
  drag(press, name, (point, field) => {
    const over = zoneAt(point, field);
    const way = over && wayTo(ownTurn(), over.name);
    return way ? { box: over.box, text: wayText(way), isRefused: Boolean(way.why_not), drop: () => go(way) } : null;
  });
}

export function ownField() {
  const [{ zones = [], rows, active, seen }, turn] = [now().table, ownTurn()];
  /** @type {import("../field/field.js").How | null | undefined} */
  const handling = turn && {
    targeted: targeted(),
    mayPick: (name) => rows.some((row) => row.name === name && row.team === "foe"),
    onPick,
    mayDrag: (name) => name === turn.actor && Boolean(turn.ways?.length),
    onDrag,
    onKey: onArrow,
    footOf: ({ name }) => {
      const way = wayTo(turn, name);
      return way && wayButton(turn.actor, way, () => go(way));
    },
  };
  return [
    fieldDrawing(zones, rows, { active, ...handling }),
    h("p.refusal", { role: "status" }, refused.seen === seen && prose(refused.reason)),
  ];
}
