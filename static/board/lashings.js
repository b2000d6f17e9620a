import { SQUARE } from "../art/palette.js";
import { html } from "../vendor/preact.js";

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
