/** Each side has a ring of its own, by shape as well as by colour. */

import { html } from "../vendor/preact.js";
import { OWNER_COLOURS, SQUARE } from "./palette.js";
import { box, inked, shape, times } from "./pen.js";

/**
 * A ring's colour, the teeth that go round a token, and the outline of one tooth: how far along,
 * and how far out. Smooth, spiked, notched, scalloped and starred.
 * @type {[string, number, number[][]][]}
 */
const RINGS = [
  ["#f2fbff", 28, [[0, 0.55]]],
  [
    "#e0261a",
    12,
    [
      [0, 0],
      [0.5, 1.15],
    ],
  ],
  [
    "#33d6a6",
    6,
    [
      [0, 0],
      [0, 0.9],
      [0.25, 0.9],
      [0.5, 0.9],
      [0.5, 0],
      [0.75, 0],
    ],
  ],
  [
    "#c79bff",
    7,
    [
      [0, -0.2],
      [0.15, 0.6],
      [0.5, 1],
      [0.85, 0.6],
    ],
  ],
  [
    "#ff9d2e",
    4,
    [
      [0, 0],
      [0.25, 0],
      [0.5, 1.7],
      [0.75, 0],
    ],
  ],
];
const TOOTH = 5.5;

/**
 * The party first, and hidden sides last, so that every screen gives a side the same ring.
 * One side alone needs none.
 * @param {{side?: string, hidden?: boolean}[]} things
 */
export function sidesAmong(things) {
  /** @param {boolean} secret */
  const named = (secret) =>
    things.flatMap(({ side, hidden = false }) =>
      side && hidden === secret ? side.toLowerCase() : [],
    );
  const sides = [...new Set([...named(false).sort(), ...named(true).sort()])];
  return sides.length < 2
    ? []
    : sides.sort((a, b) => Number(b === "party") - Number(a === "party"));
}

/** @type {(points: number[][]) => string} */
const through = (points) => points.map((point) => `L${point.join(" ")}`).join("");

/** @param {number} teeth @param {number[][]} tooth */
const roundRing = (teeth, tooth) =>
  times(teeth, (n) =>
    through(
      tooth.map(([along, out]) => {
        const [angle, radius] = [((n + along) * 2 * Math.PI) / teeth, 18.5 + out * TOOTH];
        return [radius * Math.sin(angle), -radius * Math.cos(angle)];
      }),
    ),
  );

/** The same teeth along the four edges of a box. @type {(teeth: number, tooth: number[][], w: number, l: number) => string} */
const longRing = (teeth, tooth, w, l) =>
  times(4, (edge) => {
    const [half, away] = edge % 2 ? [l, w] : [w, l];
    const count = Math.ceil((half * teeth) / 72);
    const sign = edge < 2 ? 1 : -1;
    return times(count + 1, (n) =>
      through(
        tooth.slice(0, n < count ? undefined : 1).map(([along, out]) => {
          const [a, b] = [half * ((2 * (n + along)) / count - 1), away + out * TOOTH];
          return edge % 2 ? [sign * b, sign * a] : [sign * a, -sign * b];
        }),
      ),
    );
  });

/**
 * Round a token, or along a vehicle's edge. Centred on the origin.
 * @param {{side: number, name?: string, size: number[], round: boolean, children: unknown}} props
 *   `side` is its place in the list, and `size` is in squares. The Blues, or Blue, wear blue.
 */
export function SideRing({ side, name = "", size, round, children }) {
  if (side < 0) return children;
  const [usual, teeth, tooth] = RINGS[side % RINGS.length];
  const worn = Object.keys(OWNER_COLOURS).find((one) => RegExp(`\\b${one}s?\\b`, "i").test(name));
  const colour = worn ? OWNER_COLOURS[worn] : usual;
  // A ship is seen from farther off than a chariot.
  const scale = round ? size[0] : Math.min(0.55 + Math.min(...size) / 5, 1.6);
  const [w, l] = size.map((squares) => (squares * SQUARE) / 2 / scale + 1);
  const edge = round ? roundRing(teeth, tooth) : longRing(teeth, tooth, w, l);
  const outline = `M${edge.slice(1)}z${round ? "" : box(0, 0, w - 1.5, l - 1.5)}`;
  return [
    inked(`scale(${scale})`, shape(outline, colour, { "fill-rule": "evenodd", "stroke-width": 1 })),
    html`<g transform=${round ? "scale(.9)" : undefined}>${children}</g>`,
  ];
}
