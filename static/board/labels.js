/** Names and speeds. They keep their size on the screen whatever the zoom. */

import { ownerColour, SQUARE } from "../art/palette.js";
import { isPhone } from "../lib/screen-size.js";
import { html } from "../vendor/preact.js";
import { AHEAD, bounds, covers } from "./geometry.js";

/** @import {Thing} from "../types.js" */

const LETTER = 6.8;

/** @param {{x: number, y: number, class?: string, children: unknown}} props At a point, in squares. */
export const Pinned = ({ x, y, class: kind, children }) =>
  html`<g transform="translate(${x * SQUARE} ${y * SQUARE})" class=${kind}>
    <g class="pinned">${children}</g>
  </g>`;

/** @param {{text: string, fill?: string, edge?: string, x?: number, y?: number}} props x is in its own half widths. */
export function Pill({ text, fill = "#2b1d16", edge = "#f8eed6", x = 0, y = 0 }) {
  const width = text.length * LETTER + 18;
  return html`<rect x=${((x - 1) * width) / 2} y=${y - 11} width=${width} height="22" rx="11"
      fill=${fill} stroke=${edge} stroke-width="2" />
    <text x=${(x * width) / 2} y=${y}>${text}</text>`;
}

/** @param {string} name */
const short = (name) => (name.length > 22 ? `${name.slice(0, 21)}…` : name);

/** One of a crowd goes by its number. @param {Thing} thing @param {Set<string>} taken Squares. */
function Name(thing, taken) {
  const [x, y, width, height] = thing.rect;
  const { name, rises } = thing;
  const crowded = [-2, -1, 1, 2].some((dx) => taken.has(`${x + dx},${y}`));
  const text = rises
    ? `↑${rises}`
    : crowded
      ? (name.match(/\d+$/)?.[0] ?? name.slice(0, 3))
      : short(name);
  return html`<${Pinned} x=${x + width / 2} y=${y + height} class=${rises ? "tag" : "tag name"}>
    <text y="6">${text}</text>
  <//>`;
}

/**
 * The speed trails behind the stern, where it covers neither the way ahead nor the next lane.
 * @param {Thing} vehicle
 * @param {Thing[]} fleet
 */
function VehicleLabel(vehicle, fleet) {
  const { rect, name, facing = "north", speed, altitude = 0, colour } = vehicle;
  const [x, y, width, height] = rect;
  const [midX, midY] = [x + width / 2, y + height / 2];
  const [dx, dy] = AHEAD[facing];
  const crowded = fleet.some(
    (other) => other !== vehicle && covers(bounds([other.rect], 1), [midX, midY + height / 2]),
  );
  const figures = (speed ? `${speed} ft` : "stopped") + (altitude > 0 ? ` ↑${altitude}` : "");
  const text = crowded && dx && !isPhone() ? `${short(name)} · ${figures}` : figures;
  return html`<${Pinned} x=${midX - (dx * width) / 2} y=${midY - (dy * height) / 2}>
      <${Pill} text=${text} edge=${ownerColour(colour)} x=${-dx} y=${-dy * 11} />
    <//>
    ${
      !crowded &&
      html`<${Pinned} x=${midX} y=${dy > 0 ? y : y + height} class="tag">
        <text y=${dy ? -dy * 32 : 11}>${short(name)}</text>
      <//>`
    }`;
}

/** Those aboard go unnamed, since their names would cover the deck. @param {{things: Thing[]}} props */
export function Labels({ things }) {
  const standing = things.filter(({ state }) => state !== "destroyed" && state !== "dead");
  const fleet = standing.filter(({ facing }) => facing);
  const ridden = new Set(things.map(({ mount }) => mount));
  const named = standing.filter(
    ({ id, type, aboard, rises }) => rises || (type === "creature" && !aboard && !ridden.has(id)),
  );
  const taken = new Set(named.map(({ rect: [x, y] }) => `${x},${y}`));
  return [...named, ...fleet].map(
    (thing) =>
      html`<g key=${thing.id} data-label=${thing.id}>
        ${thing.facing ? VehicleLabel(thing, fleet) : Name(thing, taken)}
      </g>`,
  );
}
