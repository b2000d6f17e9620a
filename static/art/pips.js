import { html } from "../vendor/preact.js";
import { PALETTE, SQUARE } from "./palette.js";

/** @import {Mark} from "../types.js" */

const { ink, cream, brass } = PALETTE;
const EFFECT = "#1c5f9e";
/** In its corners, clear of its face, its neighbours' and the drop that shows a wound. */
const PLACES = [
  [15, -15],
  [15, 15],
];

/** An effect shows its rounds left, and anything else the start of its name. @param {Mark} mark */
const signOf = ({ name, rounds }) =>
  rounds && rounds < 100 ? String(rounds) : [...name].slice(0, 2).join("");

/** A token's conditions and effects. The conditions come first, but prone is left to its picture.
 * @param {{marks: Mark[], space: number}} props */
export function Pips({ marks, space }) {
  const shown = marks
    .filter(({ condition }) => condition !== "prone")
    .sort((a, b) => Number(!a.condition) - Number(!b.condition));
  const more = shown.length - PLACES.length + 1;
  return shown.slice(0, PLACES.length).map((mark, n) => {
    const [x, y] = PLACES[n].map((at) => (at * space * SQUARE) / 40);
    const sign = n === PLACES.length - 1 && more > 1 ? `+${more}` : signOf(mark);
    return html`<g class="pip" transform="translate(${x} ${y}) scale(${Math.sqrt(space)})">
      <circle r="7.5" fill=${mark.condition ? brass : EFFECT} stroke=${mark.condition ? ink : cream} stroke-width="1.2" />
      <text y="3.2" font-family="Helvetica, Arial, sans-serif" font-size="9" font-weight="700" text-anchor="middle"
        fill=${mark.condition ? ink : "#fff"}>${sign}</text>
    </g>`;
  });
}
