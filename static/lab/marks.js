/** The marks that the server puts on a diagram. Attributes alone style them, so they can be saved. */

import { PALETTE, SQUARE } from "../art/palette.js";
import { Squares } from "../art/squares.js";
import { bounds, box } from "../board/geometry.js";
import { TurningArea } from "../board/marks.js";
import { html } from "../vendor/preact.js";

/** @import {Rect} from "../types.js" */
/** @import {Label} from "./labels.js" */
/** @import {Diagram} from "../types.js" */

/** @typedef {Diagram["marks"][number]} DiagramMark @typedef {[number, number]} Point */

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
  const others = line.map(drawn).filter((at) => at[0] !== x || at[1] !== y);
  const [fromX, fromY] = others.pop() ?? [x, y];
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

/** @typedef {(mark: DiagramMark, unit: number, phase: number) => unknown} Layer `unit` is a pixel. */

/** Under the things. @type {Layer} */
export function groundMark(mark, unit, phase) {
  switch (mark.mark) {
    case "squares":
      return html`${mark.rects.map((rect) => html`<rect ...${box(rect)} fill=${PALETTE.cream} />`)}
        <${Squares} kind=${mark.kind} rects=${mark.rects} />`;
    case "landing":
      return html`<${Landing} rect=${mark.rect} unit=${unit} />`;
    case "area": {
      const grown = phase ? Math.max(0, Math.min(phase - mark.first + 1, 1)) : 1;
      const [x, y] = drawn(mark.at).map((value) => value * (1 - grown));
      return html`<g transform="translate(${x} ${y}) scale(${grown})">
        <${TurningArea} rect=${mark.rect} />
      </g>`;
    }
  }
}

/** Over the vehicle. @type {Layer} */
export function lineMark(mark, unit) {
  switch (mark.mark) {
    case "edge":
      return stroke(`M${mark.line.map(drawn).join("L")}`, GOLD, 5 * unit);
    case "track":
      return stroke(`M${mark.line.map(drawn).join("L")}${head(mark.line, unit)}`, "#fff", 3 * unit);
    case "arrow": {
      const [start, ...rest] = mark.line.map(drawn);
      const d = `M${start}${rest.length > 1 ? "Q" : "L"}${rest.join(" ")}`;
      return stroke(d + head(mark.line, unit), "#fff", 3 * unit);
    }
    case "corner": {
      const [cx, cy] = drawn(mark.at);
      return html`<circle cx=${cx} cy=${cy} r=${6.5 * unit} fill=${PURPLE} stroke="#fff"
        stroke-width=${2.5 * unit} />`;
    }
  }
}

/** @param {DiagramMark} mark @returns {Label[]} */
export function labelsOf(mark) {
  if (mark.mark === "squares_label") {
    return [{ rect: mark.rect, text: mark.text, sideways: mark.rect[2] >= mark.rect[3] }];
  }
  if (mark.mark !== "line_label") return [];
  const rect = bounds(mark.line.map(([x, y]) => [x, y, 0, 0]));
  return [{ rect, text: mark.text, sideways: rect[3] > rect[2] }];
}
