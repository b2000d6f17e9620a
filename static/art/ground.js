import { html } from "../vendor/preact.js";
import { CurrentArt } from "./current.js";
import { PALETTE, SQUARE } from "./palette.js";
import { along, box, line, oval, scatter, shape, times, wash, wobble } from "./pen.js";

const { ink, cream, stone } = PALETTE;

/** @typedef {{x: number, y: number, width: number, height: number}} Area In squares. */
/** @typedef {Area & {kind: string, difficult?: boolean, current?: import("../types.js").Current | null}} GroundPatchProps */

/** @type {Record<string, string>} */
export const GROUND_COLOURS = {
  grass: "#8aa85f",
  road: "#bfa076",
  cobbles: "#a69f93",
  sand: "#dcc28c",
  water: "#4f8fa8",
  shallows: "#80b8bb",
  planks: "#b99465",
  snow: "#dfe8ec",
  mud: "#86694b",
  incline: "#a8a36d",
  sky: "#9fc4d8",
  paper: "#f3ead3",
};

const HALF = 4 * SQUARE;

/** @type {(count: number, mark: string, seed?: number) => string} */
const strew = (count, mark, seed) =>
  scatter(count, HALF - 9, HALF - 5, (x, y) => `M${x - 8} ${y}${mark}`, seed);

/** Heaps of rounds, like clouds. @type {(count: number, r: number, seed: number) => string} */
const drifts = (count, r, seed) =>
  scatter(
    count,
    HALF - r * 2.4,
    HALF - r * 1.3,
    (x, y, i) =>
      times(5, (n) =>
        oval(x + (n - 2) * r * 0.8, y + wobble(i + n) * r * 0.3, r * (1 - Math.abs(n - 2) * 0.22)),
      ),
    seed,
  );

/** Staggered courses that fill a tile of half size `half`. @type {(half: number, w: number, l: number, draw: (x: number, y: number) => string) => string} */
const courses = (half, w, l, draw) =>
  along(-half, half, 2 * l, (y, i) =>
    times(half / w + 1, (n) => draw(-half + (2 * n + (i % 2)) * w, y)),
  );

/** @type {(w: number, l: number, round: number, joint: number) => unknown} */
const paving = (w, l, round, joint) => [
  wash(
    courses(SQUARE, w, l, (x, y) =>
      wobble(((x + SQUARE) % 80) + y * 7) > 0.3 ? box(x, y, w, l, round) : "",
    ),
    cream,
    joint / 2,
  ),
  line(
    courses(SQUARE, w, l, (x, y) => box(x, y, w, l, round)),
    ink,
    1.1,
    joint,
  ),
];

const pebbles = [
  wash(drifts(6, 18, 3), ink, 0.04),
  line(strew(40, "h1"), ink, 3.5, 0.14),
  line(strew(24, "h2", 60), cream, 4, 0.3),
];
const waves = [
  line(strew(9, "h16", 40), ink, 9, 0.04),
  line(strew(22, "q4 4 8 0q4 4 8 0"), cream, 1.5, 0.32),
];

/** @type {Record<string, unknown>} */
const TEXTURES = {
  grass: [
    wash(drifts(7, 20, 2), cream, 0.07),
    line(strew(36, "m4 3l-2-4m5 4v-7m3 7l2-4"), ink, 1.4, 0.18),
  ],
  road: pebbles,
  sand: line(strew(30, "q4-3 8-1t8-1") + strew(60, "h1", 40), ink, 1.5, 0.14),
  water: waves,
  shallows: waves,
  snow: line(strew(30, "q8-5 16 0"), "#fff", 4, 0.6),
  mud: pebbles,
  incline: line(strew(70, "l8-6 8 6"), ink, 1.4, 0.2),
  sky: [
    wash(drifts(5, 26, 11), "#7fae9f", 0.16),
    wash(drifts(3, 18, 1), "#fff", 0.3),
    wash(drifts(5, 6, 20), "#fff", 0.25),
  ],
  paper: null,
};

/** Small tiles: a base colour, and what is laid on it. @type {Record<string, [string, unknown]>} */
const PAVINGS = {
  cobbles: [GROUND_COLOURS.cobbles, paving(8, 20 / 3, 6, 0.15)],
  planks: [GROUND_COLOURS.planks, paving(40, 5, 0, 0.22)],
  masonry: [stone, paving(10, 5, 1, 0.55)],
  hewn: ["#85838a", paving(20, 10, 3, 0.55)],
  tiles: [
    "#b85c3c",
    line(
      courses(SQUARE, 5, 5, (x, y) => `M${x - 5} ${y - 4}c0 10 10 10 10 0`),
      ink,
      1,
      0.35,
    ),
  ],
  difficult: [
    "none",
    line(
      courses(SQUARE, 20, 20, (x, y) => `M${x - 14} ${y + 14}l4-7 4 7z`),
      ink,
      1.4,
      0.4,
    ),
  ],
  finish: [
    cream,
    wash(
      courses(SQUARE, 20, 10, (x, y) => box(x + 10, y, 10, 10)),
      ink,
    ),
  ],
};

/** @type {(kind: string, half: number, base: string, marks: unknown) => unknown} */
const tile = (kind, half, base, marks) =>
  html`<pattern id="ground-${kind}" width=${2 * half} height=${2 * half} patternUnits="userSpaceOnUse"
    patternTransform="scale(${kind === "sky" ? 3 : 1})">
    <g transform="translate(${half} ${half})" stroke-linecap="round">${wash(box(0, 0, half + 9, half + 9), base)}${marks}</g>
  </pattern>`;

const tiles = [
  ...Object.entries(TEXTURES).map(([kind, marks]) => tile(kind, HALF, GROUND_COLOURS[kind], marks)),
  ...Object.entries(PAVINGS).map(([kind, [base, marks]]) => tile(kind, SQUARE, base, marks)),
];

export const GroundDefs = () => html`<defs>${tiles}</defs>`;

/** @param {string} kind */
export const groundFill = (kind) =>
  `url(#ground-${Object.hasOwn(GROUND_COLOURS, kind) ? kind : "paper"})`;

/** Crisp edges leave no hairline between neighbours. @type {(area: Area, fill: string) => unknown} */
const cover = ({ x, y, width, height }, fill) =>
  shape(`M${x * SQUARE} ${y * SQUARE}h${width * SQUARE}v${height * SQUARE}H${x * SQUARE}z`, fill, {
    "shape-rendering": "crispEdges",
  });

const BUILT = ["cobbles", "planks", "paper"];

/** Natural ground spills over its edge in round, uneven lobes. @param {GroundPatchProps} patch */
export function GroundPatch(patch) {
  const [x, y, width, height] = [patch.x, patch.y, patch.width, patch.height].map(
    (n) => n * SQUARE,
  );
  const fill = groundFill(patch.kind);
  const edge = { x, y, width, height, rx: 14, fill: "none", stroke: fill };
  return html`${cover(patch, fill)}
    ${
      !BUILT.includes(patch.kind) &&
      html`<rect ...${edge} stroke-width="30" opacity=".35" />
        <rect ...${edge} stroke-width="17" stroke-linecap="round" stroke-dasharray="9 21 31 19 2 24 52 26" />`
    }
    ${patch.difficult && cover(patch, "url(#ground-difficult)")}
    ${patch.current && html`<${CurrentArt} ...${patch} />`}`;
}

/** @param {Area} area */
export const FinishLine = (area) => html`<g opacity=".8">${cover(area, "url(#ground-finish)")}</g>`;
