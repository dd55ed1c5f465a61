// @ts-check
// The field, as every view draws it: a card for each zone, with the tokens of those who stand there.
import { h } from "../common/dom.js";
import { cellsOf, tracksIn } from "./layout.js";
import { finishDrawing } from "./overlay.js";
import { tokensView } from "./tokens.js";

/** @typedef {import("./layout.js").Zone} Zone */
/** @typedef {import("./tokens.js").Row} Row */
/**
 * What is lit is named as for the board. Without handlers, the field is only a picture.
 * @typedef {object} How
 * @property {string} [label]
 * @property {string} [active]
 * @property {string} [targeted]
 * @property {Set<string>} [chosen]
 * @property {Set<string>} [differ]
 * @property {Map<string, Row>} [former]
 * @property {string} [chosenZone]
 * @property {boolean} [takesGroups] whether anyone can be placed, and several at once
 * @property {(name: string) => boolean} [mayPick]
 * @property {(names: string[], event: MouseEvent) => void} [onPick]
 * @property {(name: string) => boolean} [mayDrag]
 * @property {(event: PointerEvent, names: string[]) => void} [onDrag]
 * @property {(zone: Zone) => void} [onPickZone]
 * @property {(event: PointerEvent, zone: Zone) => void} [onDragZone]
 * @property {(event: KeyboardEvent) => void} [onKey]
 * @property {(zone: Zone) => unknown} [footOf] what can be done about a zone, for the foot of its card
 */

const CROWD = 6;
const MOST_WITH_ROOM = 14; // tokens, beyond which they are drawn smaller

/** @param {Zone} zone */
function traitsOf({ cover, holds, rough, walled, hidden }) {
  const traits = { cover: cover && `cover ${cover}`, holds: holds && `holds ${holds}`, rough, walled, hidden };
  return Object.entries(traits).flatMap(([kind, value]) =>
    value ? h("span.trait", { class: `is-${kind}` }, value === true ? kind : value) : [],
  );
}

/** @param {Zone} zone @param {import("./layout.js").Cell | undefined} cell @param {Row[]} rows @param {How} how */
function zoneCard(zone, cell, rows, how) {
  const { name, next = [] } = zone;
  const here = rows.filter((row) => row.zone === name);
  const handle = {
    class: how.onDragZone && "movable",
    "aria-label": `Zone ${name}`,
    onpointerdown: (/** @type {PointerEvent} */ event) => how.onDragZone?.(event, zone),
    onclick: () => how.onPickZone?.(zone),
  };
  const onclick = (/** @type {Event} */ { target }) =>
    /** @type {Element} */ (target).closest("button, .token") || how.onPickZone?.(zone);
  return h(
    "div.zone",
    {
      key: name,
      class: [
        zone.rough && "rough",
        zone.walled && "walled",
        zone.hidden && "veiled",
        Boolean(zone.cover) && "covered",
        name === how.chosenZone && "chosen",
        here.some((row) => row.name === how.active) && "active",
      ],
      style: { "--x": (cell?.x ?? 0) + 1, "--y": (cell?.y ?? 0) + 1 },
      role: "group",
      "aria-label": next.length ? `${name}, next to ${next.join(" and ")}` : name,
      "data-zone": name,
      onclick,
    },
    h("div.zone-head", how.onPickZone ? h("button.zone-name", handle, name) : h("b.zone-name", name), traitsOf(zone)),
    tokensView(here, rows, how),
    how.footOf && h("div.zone-foot", how.footOf(zone)),
  );
}

/** A column with a crowd in it is wider, which keeps the map low. Two widths only, so that most moves shift no card.
 * @param {Map<string, import("./layout.js").Cell>} cells @param {Row[]} rows @param {"x" | "y"} axis */
function widths(cells, rows, axis) {
  /** @type {number[]} */
  const shares = [];
  for (const [name, cell] of cells) {
    const room = rows.reduce((sum, row) => sum + (row.zone !== name ? 0 : row.mob && !row.engaged?.length ? 0.6 : 1), 0);
    shares[cell[axis]] = Math.max(shares[cell[axis]] ?? 1, room >= CROWD ? 1.6 : 1);
  }
  return shares.map((share) => `minmax(4.9rem, ${share}fr)`).join(" ");
}

/** @param {Zone[]} zones @param {Row[]} everyone @param {How} how */
export function fieldDrawing(zones, everyone, how = {}) {
  if (!zones.length) return null;
  const cells = cellsOf(zones);
  const rows = everyone.filter((row) => !row.left);
  const unplaced = rows.filter((row) => !row.zone && !row.is_out && row.health !== "dead");
  const hasTray = unplaced.length > 0 && (how.takesGroups || rows.some((row) => row.zone));
  const scene = { zones, rows, columns: tracksIn(cells, "x"), lines: tracksIn(cells, "y") };
  return h(
    "div.battlefield",
    { role: "group", "aria-label": how.label ?? "The field", tabindex: 0, onkeydown: how.onKey },
    h(
      "div.ground",
      {
        class: [rows.length <= MOST_WITH_ROOM && scene.lines < 3 && "roomy", scene.columns < 3 && "broad"],
        style: { "--widths": widths(cells, rows, "x"), "--turned-widths": widths(cells, rows, "y"), "--lines": scene.lines },
        whenDrawn: (/** @type {HTMLElement} */ ground) => finishDrawing(ground, scene),
      },
      h("svg.links", { "aria-hidden": true, drawnElsewhere: true }),
      h(
        "div.zones",
        zones.map((zone) => zoneCard(zone, cells.get(zone.name), rows, how)),
      ),
      h("svg.engagements", { "aria-hidden": true, drawnElsewhere: true }),
      hasTray &&
        h(
          "div.tray",
          h("span.eyebrow", how.takesGroups ? "Not placed" : "Elsewhere"),
          tokensView(unplaced, rows, how, (row) => row.mob || (how.takesGroups ? row.side : "")),
        ),
    ),
  );
}
