import { PALETTE } from "./palette.js";
import { box, inked, line, shape, spar } from "./pen.js";

const { ink, cream, timber, iron, brass } = PALETTE;

/** @typedef {{kind: string, count: number, side: string, ready_in: number}} BankArt */

/** @type {Record<string, number>} */
const ANGLES = { fore: 0, starboard: 90, aft: 180, port: 270, amidships: 270 };

/** Points north. A ballista shows its bolt while it is loaded. @param {BankArt} bank */
const engine = ({ kind, ready_in }) =>
  kind.endsWith("catapult")
    ? [
        spar("M-7-9V10M7-9V10M-7-3H7", timber, 2.5),
        spar(ready_in ? "M0 0V-13" : "M0-3V10", timber, 2),
        shape(box(0, ready_in ? -13 : 11, 3.5, 3.5, 3.5), ready_in ? timber : iron),
      ]
    : kind.endsWith("cannon")
      ? [shape(box(0, 4, 7, 6, 1), timber), spar("M0 8V-13", ready_in ? iron : brass, 5)]
      : [
          spar("M0 10V-7", timber, 3),
          spar("M-10-1Q0-12 10-1", timber, 2),
          line(ready_in ? "M-10-1H10" : "M-10-1L0 7 10-1", ink, 1),
          !ready_in && spar("M0 6V-15", cream, 1.2),
        ];

/** Spread along their sides of a hull of these half sizes. @type {(banks: BankArt[], w: number, l: number) => unknown} */
export const engines = (banks, w, l) =>
  Object.entries(ANGLES).map(([side, angle]) => {
    const row = banks.flatMap((bank) => (bank.side === side ? Array(bank.count).fill(bank) : []));
    const [half, out] = angle % 180 ? [l * 0.62, w] : [w * 0.6, l * 0.85];
    const gap = (2 * half) / row.length;
    return row.map((bank, n) => {
      const size = Math.min(
        gap / 22,
        Math.min(w, l) / 24,
        /^(heavy|fiend)/.test(bank.kind) ? 2.8 : 2,
      );
      const place = `translate(${(n + 0.5) * gap - half} ${side === "amidships" ? 0 : 12 * size - out})`;
      return inked(`rotate(${angle}) ${place} scale(${size})`, engine(bank));
    });
  });
