/** Labels keep their size whatever the scale, and keep out of one another's way. */

import { PALETTE, SQUARE } from "../art/palette.js";
import { percent, plain } from "../lib/words.js";
import { html } from "../vendor/preact.js";

/** @import {Rect} from "../types.js" */
/** @import {ContactOdds} from "../types.js" */
/** @typedef {{rect: Rect, text: string, fill?: string, sideways?: boolean}} Label */

export const FONT = "Helvetica, Arial, sans-serif";

const HEIGHT = 20;

/** @type {Record<string, string>} */
const COLOURS = { overrun: "#b3261c", bull_rush: "#1c4fd8", ram: "#2b1d16", missed: "#1d6b2c" };

/** @param {ContactOdds} [verdict] */
export const isMet = (verdict) => verdict !== undefined && !verdict.sheltered;

/** @param {ContactOdds} [verdict] */
export const fateOf = (verdict) => (verdict && isMet(verdict) ? verdict.maneuver : "missed");

/** @param {ContactOdds} [verdict] */
export const colourOf = (verdict) => COLOURS[fateOf(verdict)];

/** @param {ContactOdds} [verdict] @param {boolean} [brief] */
export function worded(verdict, brief) {
  if (!verdict) return "missed";
  if (verdict.sheltered) return "not reached";
  const { maneuver, chance } = verdict;
  if (chance === null) return plain(maneuver);
  return brief ? percent(chance) : `${plain(maneuver)} ${percent(chance)}`;
}

const RANKS = new Intl.PluralRules("en", { type: "ordinal" });

/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} number */
export const ordinal = (number) => number + ENDINGS[RANKS.select(number)];

/** @param {Rect} a @param {Rect} b */
export const overlap = ([x, y, width, height], [x2, y2, width2, height2]) =>
  Math.max(0, Math.min(x + width, x2 + width2) - Math.max(x, x2)) *
  Math.max(0, Math.min(y + height, y2 + height2) - Math.max(y, y2));

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/**
 * The side of its subject where a label covers the least.
 * @param {Label} label @param {number} pixel @param {Rect} sight @param {Rect[]} taken
 * @param {Rect[]} rigs Large enough to bear a label, if need be.
 * @returns {Rect}
 */
function bestPlace({ rect: [x, y, w, h], text, sideways }, pixel, sight, taken, rigs) {
  const [width, height] = [Math.max(text.length * 6.9 + 12, HEIGHT) * pixel, HEIGHT * pixel];
  const gap = (w || h ? 3 : 9) * pixel;
  const upright = [y - gap - height, y + h + gap].map((top) => [x + (w - width) / 2, top]);
  const level = [x + w + gap, x - gap - width].map((left) => [left, y + (h - height) / 2]);
  const [west, north, across, down] = sight;
  const places = (sideways ? [...level, ...upright] : [...upright, ...level]).map(
    ([left, top]) =>
      /** @type {Rect} */ ([
        clamp(left, west + 2 * pixel, west + across - width - 2 * pixel),
        clamp(top, north + 2 * pixel, north + down - height - 2 * pixel),
        width,
        height,
      ]),
  );
  const covered = places.map((place) => {
    const hidden = (/** @type {Rect[]} */ rects) =>
      rects.reduce((sum, other) => sum + overlap(place, other), 0);
    return Math.round((hidden(taken) + hidden(rigs) / 5) / pixel ** 2 / 20);
  });
  return places[covered.indexOf(Math.min(...covered))];
}

/** @param {{labels: Label[], pixel: number, sight: Rect, things: Rect[], rigs: Rect[]}} props */
export function Labels({ labels, pixel, sight, things, rigs }) {
  const taken = [...things];
  return html`<g aria-hidden="true" pointer-events="none" font-family=${FONT} font-size="13"
    font-weight="700" text-anchor="middle">
    ${labels.map((label) => {
      const place = bestPlace(label, pixel, sight, taken, rigs);
      taken.push(place);
      const width = place[2] / pixel;
      return html`<g transform="translate(${place[0] * SQUARE} ${place[1] * SQUARE}) scale(${pixel * SQUARE})">
        <rect width=${width} height=${HEIGHT} rx=${HEIGHT / 2} fill=${label.fill ?? PALETTE.cream}
          stroke=${label.fill ? PALETTE.cream : PALETTE.ink} stroke-width="1.5" />
        <text x=${width / 2} y="14.5" fill=${label.fill ? "#fff" : PALETTE.ink}>${label.text}</text>
      </g>`;
    })}
  </g>`;
}
