import { PALETTE } from "./palette.js";
import { inked, line, scatter, shape, shard, spar, wash, wobble } from "./pen.js";

const { ink, cream, wood, stone } = PALETTE;

/** How many marks suit a box of these half sizes. @type {(w: number, l: number) => number} */
const marks = (w, l) => Math.min(40, Math.ceil(Math.sqrt(w * l) / 26));

/** @type {(w: number, l: number, severity: number) => unknown} */
export function scars(w, l, severity) {
  const size = Math.min(1.8, w / 26, l / 26);
  const [x, y] = [Math.max(0, w - 26 * size), l - 22 * size].map((half) => half / size);
  const cracks = scatter(marks(w, l), x, y, (x, y, i) => {
    const s = i % 2 ? 1 : -1;
    return `M${x - s * 13} ${y - 11}l${s * 8} 4 ${s} 6 ${s * 8} 2 ${s * 6} 10m${s * -6}-10l${s * 7}-5`;
  });
  const holes =
    severity > 1 &&
    scatter(marks(w, l) * (severity - 1), x, y, (x, y, i) => shard(x, y, 10, 11, i), 7);
  return inked(
    `scale(${size})`,
    line(cracks, cream, 3.6, 0.7),
    line(cracks, ink, 1.8),
    holes && shape(holes, ink, { stroke: PALETTE.deck }),
  );
}

/** Loose boards, or stones, lying flat. @type {(w: number, l: number, stony: boolean, colour?: string) => unknown} */
export function debris(w, l, stony, colour = stony ? stone : wood) {
  const count = marks(w, l) * 4;
  const [x, y] = [w, l].map((half) => Math.max(3, half - 10));
  return [
    wash(
      scatter(count, x, y, (x, y, i) => shard(x, y, 16, 8, i)),
      ink,
      0.16,
    ),
    !stony &&
      spar(
        scatter(
          count,
          x,
          y,
          (x, y, i) => `M${x - 7} ${y - 9 * wobble(i)}L${x + 7} ${y + 9 * wobble(i)}`,
        ),
        wood,
        3,
      ),
    shape(
      scatter(
        stony ? count * 2 : count / 2,
        x,
        y,
        (x, y, i) => shard(x, y, 5 + 2 * wobble(i), 5, i),
        20,
      ),
      colour,
      { "stroke-width": 1 },
    ),
  ];
}
