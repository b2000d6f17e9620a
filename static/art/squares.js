import { html } from "../vendor/preact.js";
import { PALETTE, SEA_SQUARE, SQUARE } from "./palette.js";
import { line, oval, wash } from "./pen.js";

const { ink } = PALETTE;

/** @typedef {{kind: string, rects: number[][], opacity?: number, tile?: keyof typeof TILES, sea?: boolean}} SquaresProps */

/** @type {Record<string, {label: string, colour: string}>} */
export const SQUARE_KINDS = {
  forward: { label: "Forward", colour: "#ffdf3d" },
  diagonal: { label: "Diagonal", colour: "#1c4fd8" },
  slide: { label: "Inertia slide", colour: "#dd4310" },
  area: { label: "Turning area", colour: "#dcb0ff" },
};

/** @type {Record<string, unknown>} */
const MARKS = {
  forward: line("M20 12v16M12 20h16", ink, 4),
  diagonal: line("M20 9L31 20 20 31 9 20z", "#fff", 3.5),
  slide: line("M0 20L20 0 40 20 20 40zM0 0L40 40M40 0L0 40", "#fff", 2, 0.85),
  area: line(oval(20, 20, 10), "#5b2196", 3),
};

/** The share of a square's side that a tile covers. A wash would take on the ground's colour, so
 * tiles are opaque, and the ground shows between them. */
const TILES = { large: 0.8, small: 0.55 };

export const SquareDefs = () =>
  html`<defs>${Object.entries(SQUARE_KINDS).map(
    ([kind, { colour }]) =>
      html`<pattern id="squares-${kind}" width=${SQUARE} height=${SQUARE} patternUnits="userSpaceOnUse">
        ${wash("M-2-2H42V42H-2z", colour)}${MARKS[kind]}
      </pattern>
      ${Object.entries(TILES).map(
        ([tile, share]) =>
          html`<pattern id="squares-${kind}-${tile}" width=${SQUARE} height=${SQUARE} patternUnits="userSpaceOnUse">
            <g transform="translate(20 20) scale(${share}) translate(-20 -20)">
              ${wash("M0 0H40V40H0z", colour)}${MARKS[kind]}
            </g>
          </pattern>
          <pattern id="squares-${kind}-${tile}-sea" href="#squares-${kind}-${tile}" patternTransform="scale(${SEA_SQUARE})" />`,
      )}`,
  )}</defs>`;

/** The fill is painted over the stroke, so only the outline of the whole shows. @param {SquaresProps} props */
export function Squares({ kind, rects, opacity = 0.8, tile, sea }) {
  const d = rects
    .map(
      ([x, y, w, h]) => `M${x * SQUARE} ${y * SQUARE}h${w * SQUARE}v${h * SQUARE}H${x * SQUARE}z`,
    )
    .join("");
  if (tile) return html`<path d=${d} fill="url(#squares-${kind}-${tile}${sea ? "-sea" : ""})" />`;
  return html`<path d=${d} fill="url(#squares-${kind})" opacity=${opacity}
    stroke=${ink} stroke-width="4" stroke-linejoin="round" paint-order="stroke" />`;
}

/** @param {{kind: string}} props */
export const Swatch = ({ kind }) =>
  html`<svg aria-hidden="true" width="20" height="20" viewBox="-2 -2 44 44">
    <rect width=${SQUARE} height=${SQUARE} rx="5" fill="url(#squares-${kind})" stroke=${ink} stroke-width="2" />
  </svg>`;
