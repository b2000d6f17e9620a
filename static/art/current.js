import { html } from "../vendor/preact.js";
import { PALETTE, SQUARE } from "./palette.js";

const TURNS = { north: 0, east: 90, south: 180, west: 270 };

/** The most squares from one arrow to the next. */
const SPACING = 7;

/**
 * Arrows with the water's speed, spread evenly over a patch.
 * @param {import("./ground.js").Area & {current: import("../types.js").Current}} patch
 */
export function CurrentArt({ x, y, width, height, current: { toward, speed } }) {
  const [w, h] = [width, height].map((side) => (side * SQUARE) / Math.ceil(side / SPACING));
  const id = ["current", x, y, width, height, toward, speed].join("_");
  const place = { x: x * SQUARE, y: y * SQUARE };
  return html`<pattern id=${id} ...${place} width=${w} height=${h} patternUnits="userSpaceOnUse">
      <g transform="translate(${w / 2} ${h / 2}) scale(${Math.min(w, h, 200) / 160})">
        <path transform="rotate(${TURNS[toward]})" d="M-22-44L0-66L22-44M-22 66L0 44L22 66" fill="none"
          stroke=${PALETTE.cream} stroke-width="8" stroke-linecap="round" stroke-linejoin="round" opacity=".7" />
        <text font-size="26" font-weight="700" fill="#0c2a3a" opacity=".8" text-anchor="middle"
          dominant-baseline="central">${speed} ft</text>
      </g>
    </pattern>
    <rect ...${place} width=${width * SQUARE} height=${height * SQUARE} fill="url(#${id})" role="img"
      aria-label="A current of ${speed} ft toward the ${toward}, at ${x}, ${y}" />`;
}
