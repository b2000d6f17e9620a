// Outlines are path strings, so that many join into one node; paints turn them into nodes.
import { html } from "../vendor/preact.js";
import { PALETTE } from "./palette.js";

const { ink, cream, wood, stone } = PALETTE;

/** Gives all inside it the dark outline. @type {(transform: string, ...parts: unknown[]) => unknown} */
export const inked = (transform, ...parts) =>
  html`<g transform=${transform || undefined} stroke=${ink} stroke-width="1.6"
    stroke-linejoin="round" stroke-linecap="round">${parts}</g>`;

/** What hangs over a deck, and fades when it is `open`. @type {(open: boolean, ...parts: unknown[]) => unknown} */
export const overhead = (open, ...parts) =>
  open ? html`<g class="overhead" opacity="0.22">${parts}</g>` : parts;

/** @type {(d: string, fill: string, more?: object) => unknown} */
export const shape = (d, fill, more) =>
  d && html`<path d=${d.replace(/(\.\d\d)\d+/g, "$1")} fill=${fill} ...${more} />`;

/** @type {(d: string, fill: string, opacity?: number) => unknown} */
export const wash = (d, fill, opacity) => shape(d, fill, { stroke: "none", opacity });

/** @type {(d: string, stroke?: string, width?: number, opacity?: number) => unknown} */
export const line = (d, stroke, width, opacity) =>
  shape(d, "none", { stroke, "stroke-width": width, opacity });

/** A thick, outlined line. @type {(d: string, colour: string, width: number) => unknown} */
export const spar = (d, colour, width) => [line(d, ink, width + 2.6), line(d, colour, width)];

/** @param {string} d */
export const shade = (d) => wash(d, ink, 0.2);

/** @param {string} d */
export const shine = (d) => wash(d, "#fff", 0.28);

/** @param {string} d */
export const grain = (d) => line(d, ink, 1, 0.3);

/** @param {string} d */
export const shadow = (d, drop = 3) =>
  shape(d, ink, { stroke: "none", opacity: 0.28, transform: `translate(${drop} ${drop})` });

/** A box by its centre and half sizes. @type {(x: number, y: number, w: number, l: number, round?: number) => string} */
export function box(x, y, w, l, round = 0) {
  const r = Math.min(round, w, l);
  return `M${x - w} ${y - l + r}q0 ${-r} ${r} ${-r}H${x + w - r}q${r} 0 ${r} ${r}V${y + l - r}q0 ${r} ${-r} ${r}H${x - w + r}q${-r} 0 ${-r} ${-r}z`;
}

/** @type {(x: number, y: number, w: number, l?: number) => string} */
export const oval = (x, y, w, l = w) =>
  `M${x - w} ${y}a${w} ${l} 0 0 1 ${2 * w} 0a${w} ${l} 0 0 1 ${-2 * w} 0z`;

/** @param {(side: number) => string} draw */
export const both = (draw) => draw(-1) + draw(1);

/** @type {(count: number, draw: (i: number) => string) => string} */
export const times = (count, draw) => Array.from({ length: count }, (_, i) => draw(i)).join("");

/** Draws at even places about `gap` apart. @type {(from: number, to: number, gap: number, draw: (at: number, i: number) => string) => string} */
export function along(from, to, gap, draw) {
  const count = Math.max(1, Math.round((to - from) / gap));
  return times(count, (i) => draw(from + ((i + 0.5) * (to - from)) / count, i));
}

/** Looks random in -1..1, and is the same each time. @param {number} seed */
export const wobble = (seed) => (Math.sin(seed * 78.233 + 1) * 437.585) % 1;

/** Spreads marks over a box at the origin. @type {(count: number, w: number, l: number, draw: (x: number, y: number, i: number) => string, seed?: number) => string} */
export const scatter = (count, w, l, draw, seed = 0) =>
  times(count, (n) => {
    const i = n + seed;
    /** @param {number} step */
    const place = (step) => ((i * step + 1.3 + wobble(i + step) * 0.06) % 1) * 2 - 1;
    return draw(place(0.7549) * w, place(0.5698) * l, i);
  });

/** A jagged ring. @type {(x: number, y: number, r: number, corners: number, seed: number) => string} */
export const shard = (x, y, r, corners, seed) =>
  `${times(corners, (i) => {
    const angle = seed + (i * 2 * Math.PI) / corners;
    const reach = r * (0.8 + 0.35 * wobble(seed + i));
    return `${i ? "L" : "M"}${x + reach * Math.cos(angle)} ${y + reach * Math.sin(angle)}`;
  })}z`;

/** @type {(w: number, l: number) => number} */
const marks = (w, l) => Math.min(40, Math.ceil(Math.sqrt(w * l) / 26));

/** @type {(w: number, l: number, severity: number) => unknown} */
export function scars(w, l, severity) {
  const size = Math.min(1.8, w / 26, l / 26);
  const [x, y] = [Math.max(0, w - 26 * size), l - 22 * size].map((half) => half / size);
  const cracks = scatter(
    severity > 1 ? marks(w, l) : Math.min(marks(w, l), 2),
    x,
    y,
    (x, y) => `M${x - 13} ${y - 11}l8 4 1 6 8 2 6 10m-6-10l7-5`,
  );
  const holes =
    severity > 1 &&
    scatter(marks(w, l) * (severity - 1), x, y, (x, y, i) => shard(x, y, 10, 11, i), 7);
  return inked(
    `scale(${size})`,
    line(cracks, cream, 3.6, 0.7),
    line(cracks, ink, 1.8),
    holes && shape(holes, ink, { stroke: wood }),
  );
}

/** An engine at `y` smokes when hurt, and burns once broken. @type {(y: number, harm: number, drift?: number) => unknown} */
export const smoke = (y, harm, drift = 26) =>
  harm > 0 && [
    wash(
      times(harm + 2, (i) => oval(wobble(i) * 22, y + i * drift, 12 + harm * 4 + i * 2)),
      harm > 1 ? "#2f2d31" : "#77747b",
      0.8,
    ),
    harm > 1 && [
      shape(shard(0, y, harm * 12, 13, 2), "#ee5a20"),
      wash(shard(0, y, harm * 6, 9, 4), "#ffd23d"),
    ],
  ];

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
