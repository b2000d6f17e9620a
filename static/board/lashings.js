import { PALETTE, SQUARE } from "../art/palette.js";
import { html } from "../vendor/preact.js";
import { spotOf } from "./geometry.js";

/** @import {Rect, Thing} from "../types.js" */

/** Ropes between the hulls of grappled vehicles. @param {{things: Thing[]}} props */
export function Lashings({ things }) {
  const ropes = things.flatMap(({ id, hull, lashed_to = [], hooked = [] }) =>
    things.flatMap((other) =>
      hull && other.hull && id < other.id && [...lashed_to, ...hooked].includes(other.id)
        ? ropesBetween(hull, other.hull)
        : [],
    ),
  );
  return ropes.length > 0 && html`<path class="ropes" d=${ropes.join("")} />`;
}

/** A link from each driver to whoever has hold of her. @param {{things: Record<string, Thing>, vehicles: Thing[]}} props */
export const Holds = ({ things, vehicles }) =>
  vehicles.map(({ driver, grappler }) => {
    const pair = [things[driver ?? ""], things[grappler ?? ""]];
    if (!pair.every(Boolean)) return null;
    const [from, to] = pair.map(spotOf);
    const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const reach = Math.hypot(to.x - from.x, to.y - from.y) * SQUARE;
    const near = (pair[0].rect[2] * SQUARE) / 2;
    const far = Math.max(near, reach - (pair[1].rect[2] * SQUARE) / 2);
    const links = `M${near + 2} -4h-8a4 4 0 0 0 0 8h8zM${far - 2} -4h8a4 4 0 0 1 0 8h-8zM${near} 0H${far}`;
    return html`<g class="hold-link" transform="translate(${from.x * SQUARE} ${from.y * SQUARE}) rotate(${angle})"
      fill="none" stroke-linejoin="round" pointer-events="none">
      <path d=${links} stroke=${PALETTE.ink} stroke-width="6" /><path d=${links} stroke=${PALETTE.brass} stroke-width="3" />
    </g>`;
  });

/** @param {Rect} one @param {Rect} other */
function ropesBetween(one, other) {
  /** The nearest point that is well on the deck, which narrows toward its ends.
   * @param {Rect} hull @param {number[]} point */
  const onto = (hull, point) =>
    point.map((at, n) => {
      const [along, across] = [hull[n + 2], hull[3 - n]];
      const inset = along > across ? Math.min(across, along / 3) : 0.6;
      return Math.min(Math.max(at, hull[n] + inset), hull[n] + along - inset);
    });
  /** @param {Rect} hull */
  const middle = ([x, y, width, height]) => [x + width / 2, y + height / 2];
  const [near, far] = [onto(one, middle(other)), onto(other, middle(one))];
  const [x, y] = near.map((at, n) => (at + far[n]) / 2);
  return [-1.5, 0, 1.5].map((by) => {
    const from = onto(one, onto(other, [x + by, y + by]));
    const ends = [from, onto(other, from)].map((end) => end.map((at) => at * SQUARE).join(" "));
    return `M${ends.join("L")}`;
  });
}
