import { PALETTE, SQUARE } from "./palette.js";
import { along, box, inked, line, oval, scatter, shape, times, wash } from "./pen.js";

const { ink, cream, iron, brass, alarm } = PALETTE;

/** @type {(w: number, l: number, each: number) => number} */
const marks = (w, l, each) => Math.min(120, Math.ceil((4 * w * l * each) / SQUARE ** 2));

/** @type {(colour: string) => (w: number, l: number) => unknown} */
const billows = (colour) => (w, l) =>
  wash(
    scatter(marks(w, l, 0.6), w - 16, l - 16, (x, y) => oval(x, y, 22, 15)),
    colour,
    0.5,
  );

/** Each by its tint, and what is drawn on that. @type {Map<string, [string, (w: number, l: number) => unknown]>} */
const LOOKS = new Map(
  Object.entries({
    grease: [
      "#3d3420",
      (w, l) =>
        wash(
          scatter(marks(w, l, 1.5), w - 14, l - 10, (x, y) => oval(x, y, 11, 4)),
          brass,
          0.55,
        ),
    ],
    web: [
      "#6d7078",
      (w, l) => {
        /** @type {(i: number, part: number) => string} */
        const at = (i, part) =>
          `${w * part * Math.cos((i * Math.PI) / 6)} ${l * part * Math.sin((i * Math.PI) / 6)}`;
        const rings = times(4, (n) => `M${times(12, (i) => `${at(i, (n + 1) / 4.4)} `)}z`);
        return line(rings + times(12, (i) => `M0 0L${at(i, 1)}`), cream, 1.5);
      },
    ],
    caltrops: [
      "#8d8574",
      (w, l) =>
        line(
          scatter(marks(w, l, 4), w - 8, l - 8, (x, y) => `M${x} ${y - 5}v5l4 3m-4-3l-4 3`),
          ink,
          2,
        ),
    ],
    vines: [
      "#2c5a24",
      (w, l) =>
        line(
          scatter(marks(w, l, 1), w - 10, l - 10, (x, y) => `M${x - 9} ${y + 8}q0-16 10-14t2 10`),
          "#9fd36a",
          3,
        ),
    ],
    cloud: ["#8a9a3a", billows("#d5e08a")],
    fog: ["#aeb6bd", billows("#fff")],
    ice: [
      "#8fbfd9",
      (w, l) =>
        line(
          scatter(marks(w, l, 1.5), w - 8, l - 8, (x, y) => `M${x - 5} ${y}h10m-8-4l6 8m0-8l-6 8`),
          "#fff",
          1.5,
        ),
    ],
    fire: [
      alarm,
      (w, l) =>
        shape(
          scatter(
            marks(w, l, 2),
            w - 12,
            l - 14,
            (x, y) => `M${x} ${y - 12}q10 10 7 17a7 6 0 0 1-14 0q-1-5 3-8q3 2 4-9z`,
          ),
          brass,
          { stroke: alarm },
        ),
    ],
  }),
);

/** @type {[string, (w: number, l: number) => unknown]} */
const OWN = [
  iron,
  (w, l) =>
    line(
      along(-w + 8, w - 8, 20, (x) => `M${x - 5} ${l - 5}l10-10M${x - 5} ${15 - l}l10-10`),
      brass,
      4,
    ),
];

/** @param {{kind: string, width: number, height: number, covers?: number[][]}} props */
export function HazardArt({ kind, width, height, covers = [] }) {
  const [w, l] = [width, height].map((side) => (side * SQUARE) / 2 - 2);
  const [tint, draw] = LOOKS.get(kind) ?? OWN;
  const squares = covers
    .map(([x, y, across, down]) =>
      [x - width / 2, y - height / 2, across, down].map((at) => at * SQUARE),
    )
    .map(([x, y, across, down]) => `M${x} ${y}h${across}v${down}h${-across}z`)
    .join("");
  // What is drawn on a round one keeps inside it.
  const inner = squares ? 0.74 : 1;
  return inked(
    "",
    squares
      ? wash(squares, tint, 0.6)
      : shape(box(0, 0, w, l, 12), tint, { "fill-opacity": 0.6, "stroke-dasharray": "8 6" }),
    draw(w * inner, l * inner),
  );
}
