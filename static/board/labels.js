/** Names and speeds. They keep their size on the screen whatever the zoom. */

import { ownerColour, SQUARE } from "../art/palette.js";
import { html } from "../vendor/preact.js";

/** @import {Thing} from "../types.js" */

const LETTER = 7.4;

/** @param {{x: number, y: number, class?: string, children: unknown}} props At a point, in squares. */
export const Pinned = ({ x, y, class: kind, children }) =>
  html`<g transform="translate(${x * SQUARE} ${y * SQUARE})" class=${kind}>
    <g class="pinned">${children}</g>
  </g>`;

/** @param {{text: string, fill?: string, edge?: string, y?: number}} props */
export function Pill({ text, fill = "#2b1d16", edge = "#f8eed6", y = 0 }) {
  const width = text.length * LETTER + 16;
  return html`<rect x=${-width / 2} y=${y - 11} width=${width} height="22" rx="11" fill=${fill}
      stroke=${edge} stroke-width="2" />
    <text class="pill" y=${y}>${text}</text>`;
}

/** @param {string} name */
const short = (name) => (name.length > 22 ? `${name.slice(0, 21)}…` : name);

/** @param {Thing} thing */
function Label(thing) {
  const [x, y, width, height] = thing.rect;
  const ahead = thing.facing === "south";
  const at = { x: x + width / 2, y: ahead ? y : y + height };
  if (thing.type === "creature") {
    return html`<${Pinned} ...${at} class="name"><text y="6">${short(thing.name)}</text><//>`;
  }
  const figures = [
    short(thing.name),
    thing.speed ? `${thing.speed} ft` : "stopped",
    thing.altitude > 0 && `↑${thing.altitude}`,
  ];
  return html`<${Pinned} ...${at}>
    <${Pill} text=${figures.filter(Boolean).join(" · ")} edge=${ownerColour(thing.colour)}
      y=${ahead ? -15 : 15} />
  <//>`;
}

/** Those aboard go unnamed, since their names would cover the deck. @param {{things: Thing[]}} props */
export const Labels = ({ things }) =>
  things
    .filter((thing) => !thing.aboard && !["destroyed", "dead"].includes(thing.state))
    .reverse()
    .map((thing) => html`<g key=${thing.id} data-label=${thing.id}>${Label(thing)}</g>`);
