/** The marks that the server puts on a diagram. Attributes alone style them, so they can be saved. */

import { PALETTE, SQUARE } from "../art/palette.js";
import { Squares } from "../art/squares.js";
import { bounds, box } from "../board/geometry.js";
import { TurningArea } from "../board/marks.js";
import { html } from "../vendor/preact.js";

/** @import {Rect} from "../types.js" */
/** @import {Label} from "./labels.js" */
/** @import {Mark, Point} from "./types.js" */
/** @typedef {(mark: Mark, pen: {unit: number, phase: number}) => unknown} Draw `unit` is a pixel. */

const { ink } = PALETTE;
const GOLD = "#ffdf3d";
const PURPLE = "#5b2196";

/** @param {Point} point */
const drawn = ([x, y]) => [x * SQUARE, y * SQUARE];

/** A line that shows on any ground. @type {(d: string, colour: string, width: number) => unknown} */
const stroke = (d, colour, width) =>
  html`<g fill="none" stroke-linecap="round" stroke-linejoin="round">
    <path d=${d} stroke=${ink} stroke-width=${width * 1.9} />
    <path d=${d} stroke=${colour} stroke-width=${width} />
  </g>`;

/** @type {(line: Point[], unit: number) => string} */
function head(line, unit) {
  const [x, y] = drawn(line[line.length - 1]);
  const [fromX, fromY] = line.map(drawn).findLast((at) => at[0] !== x || at[1] !== y) ?? [x, y];
  const back = Math.atan2(fromY - y, fromX - x);
  const [left, right] = [back - 0.6, back + 0.6].map((angle) => [
    x + 11 * unit * Math.cos(angle),
    y + 11 * unit * Math.sin(angle),
  ]);
  return `M${left}L${x} ${y}L${right}`;
}

/** @param {{rect: Rect, unit?: number}} props */
export const Landing = ({ rect, unit = 1 }) =>
  html`<rect ...${box(rect)} fill="#fff" fill-opacity="0.7" stroke=${ink} stroke-width=${2 * unit} />`;

/** Under the things. @type {Record<string, Draw>} */
export const GROUND_MARKS = {
  squares: ({ kind, rects }) =>
    html`${rects.map((rect) => html`<rect ...${box(rect)} fill=${PALETTE.cream} />`)}
      <${Squares} kind=${kind} rects=${rects} />`,
  landing: ({ rect }, { unit }) => html`<${Landing} rect=${rect} unit=${unit} />`,
  area({ rect, at, first }, { phase }) {
    const grown = phase ? Math.max(0, Math.min(phase - first + 1, 1)) : 1;
    const [x, y] = drawn(at).map((value) => value * (1 - grown));
    return html`<g transform="translate(${x} ${y}) scale(${grown})">
      <${TurningArea} rect=${rect} />
    </g>`;
  },
};

/** Over the vehicle. @type {Record<string, Draw>} */
export const LINE_MARKS = {
  edge: ({ line }, { unit }) => stroke(`M${line.map(drawn).join("L")}`, GOLD, 5 * unit),
  track: ({ line }, { unit }) =>
    stroke(`M${line.map(drawn).join("L")}${head(line, unit)}`, "#fff", 3 * unit),
  arrow({ line }, { unit }) {
    const [start, ...rest] = line.map(drawn);
    const d = `M${start}${rest.length > 1 ? "Q" : "L"}${rest.join(" ")}`;
    return stroke(d + head(line, unit), "#fff", 3 * unit);
  },
  corner({ at }, { unit }) {
    const [cx, cy] = drawn(at);
    return html`<circle cx=${cx} cy=${cy} r=${6.5 * unit} fill=${PURPLE} stroke="#fff"
      stroke-width=${2.5 * unit} />`;
  },
};

/** @param {Mark} mark @returns {Label} */
export function labelOf({ beside, line, text }) {
  const rect = beside ?? bounds(line.map(([x, y]) => [x, y, 0, 0]));
  return { rect, text, sideways: beside ? rect[2] >= rect[3] : rect[3] > rect[2] };
}
