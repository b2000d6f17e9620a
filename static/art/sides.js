/** Each side has a ring of its own, by shape as well as by colour. */

import { SQUARE } from "./palette.js";
import { box, inked, oval, shape, times } from "./pen.js";

/** @type {(corners: number, radius: (corner: number) => number) => string} */
const ring = (corners, radius) =>
  `${times(corners, (n) => {
    const angle = (n * 2 * Math.PI) / corners;
    return `${n ? "L" : "M"}${radius(n) * Math.sin(angle)} ${-radius(n) * Math.cos(angle)}`;
  })}z`;

const RINGS = [
  [oval(0, 0, 22), "#e8f6ff"],
  [ring(24, (n) => (n % 2 ? 19 : 26)), "#b3160c"],
  [box(0, 0, 20.5, 20.5, 2), "#ffd23d"],
  [ring(6, () => 25), "#b98cff"],
  [ring(4, () => 29), "#5fe0b0"],
];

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

/** Centred on the origin. @param {{side: number, squares: number}} props The side's place in the list. */
export function SideMark({ side, squares }) {
  if (side < 0) return null;
  const [outline, colour] = RINGS[side % RINGS.length];
  return inked(`scale(${(squares * SQUARE) / 40})`, shape(outline, colour));
}
