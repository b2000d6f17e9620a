import { PALETTE, SQUARE } from "./palette.js";
import {
  along,
  both,
  box,
  debris,
  grain,
  inked,
  line,
  oval,
  scars,
  scatter,
  shade,
  shadow,
  shape,
  shard,
  shine,
  spar,
  times,
  wash,
  wobble,
} from "./pen.js";

const { ink, cream, deck, wood, timber, iron, stone, brass, sea, alarm } = PALETTE;

/**
 * @typedef {{kind: string, width: number, height: number, solid?: boolean, state?: string, x?: number, y?: number}} ObjectArtProps
 * @typedef {{from: number[], to: number[], kind: string, door?: boolean, open?: boolean, state?: string}} WallArtProps
 * @typedef {(w: number, l: number, luck?: number) => unknown} Thing
 *   Drawn from its half sizes, long side across. `luck`, in -1..1, tells it from its neighbours.
 */

const ROOFS = ["#b5512f", "#d99a4e", "#5f6670", "#7d3b2c"];

const STONY = /masonry|stone|building|fountain|pillar/;

/** @type {(w: number, l: number, fill: string) => unknown} */
const slab = (w, l, fill) => [
  shadow(box(0, 0, w, l, 2)),
  shape(box(0, 0, w, l, 2), fill),
  shine(box(0, 2.5 - l, w - 1, 1.5)),
  shade(box(0, l - 2, w, 2)),
];

/** @type {(w: number, l: number, gap: number) => unknown} */
const boards = (w, l, gap) => grain(along(-w, w, gap, (x) => `M${x} ${-l}V${l}`));

/** @type {(w: number, l: number, draw: (x: number, i: number) => string) => string} */
const row = (w, l, draw) => along(-w, w, 2 * l, draw);

/** @type {(x: number, y: number, r: number) => string} */
const foliage = (x, y, r) =>
  `M${x + r} ${y}${times(9, (i) => `A${r * 0.4} ${r * 0.4} 0 0 1 ${x + r * Math.cos((i + 1) * 0.698)} ${y + r * Math.sin((i + 1) * 0.698)}`)}z`;

/** @type {Thing} */
function rock(w, l) {
  /** @param {number} inset */
  const ledge = (inset) =>
    `${times(28, (i) => {
      const [x, y] = [Math.cos(i * 0.2244), Math.sin(i * 0.2244)];
      const square = Math.max(Math.abs(x), Math.abs(y)) ** (0.85 - inset);
      const bite = l * (inset + Math.abs(wobble(i + w + inset)) * 0.16);
      return `${i ? "L" : "M"}${(x * (w - bite)) / square - inset * 9} ${(y * (l - bite)) / square - inset * 9}`;
    })}z`;
  return ["#756a60", "#94887a", "#b5a996", "#4f8a3a"]
    .slice(0, l > 60 ? 4 : 3)
    .map((fill, i) => [shadow(ledge(i / 5), l / 14), shape(ledge(i / 5), fill)]);
}

/** @type {Thing} */
const fence = (w, l) => [
  slab(w, l, wood),
  boards(w, l, 9),
  spar(
    both((s) => `M${3 - w} ${s * l * 0.6}H${w - 3}`),
    timber,
    3,
  ),
];

/** @type {Record<string, Thing>} */
const THINGS = {
  masonry_wall: (w, l) => slab(w, l, "url(#ground-masonry)"),
  hewn_stone: (w, l) => slab(w, l, "url(#ground-hewn)"),
  ice: (w, l) => slab(w, l, "#bfe3f2"),
  force: (w, l) => [wash(box(0, 0, w, l), "#b79bff", 0.5), line(box(0, 0, w, l), "#f0e8ff", 2)],
  unworked_stone: rock,
  wooden_wall: fence,
  door: (w, l) => [fence(w, l), spar(oval(w / 2, 0, 4), brass, 2)],
  building(across, down, luck = 0) {
    const [w, l] = [across - 3, down - 3];
    const ridge = w - l * (luck > 0 ? 0.7 : 0.3);
    const tint = ROOFS[Math.floor(Math.abs(luck) * 40) % ROOFS.length];
    return [
      shadow(box(0, 0, w, l), 6),
      shape(box(0, 0, w, l, 2), "url(#ground-tiles)"),
      wash(box(0, 0, w, l), tint, 0.4),
      wash(`M${-w} ${-l}H${w}L${ridge} 0H${-ridge}z`, cream, 0.2),
      shade(`M${w} ${-l}V${l}L${ridge} 0z`),
      shade(`M${w} ${-l}V${l}H${-w}L${-ridge} 0H${ridge}z`),
      spar(
        both(
          (s) => `M0 0H${s * ridge}L${s * (w - 2)} ${l - 2}M${s * ridge} 0L${s * (w - 2)} ${2 - l}`,
        ),
        wood,
        2.5,
      ),
      shape(box(luck * ridge, l * 0.3, l / 10, l / 10), stone),
      wash(box(luck * ridge, l * 0.3, l / 20, l / 20), ink),
    ];
  },
  pier: (w, l) => [
    slab(w, l, deck),
    boards(w, l, 10),
    shape(
      along(-w, w, 60, (x) => both((s) => oval(x, s * (l - 4), 5))),
      timber,
    ),
  ],
  tree(w, l) {
    /** @type {(size: number, shift: number) => string} */
    const crowns = (size, shift) => row(w, l, (x) => foliage(x - l * shift, -l * shift, l * size));
    return [
      shadow(crowns(0.9, 0), 4),
      shape(crowns(0.9, 0), "#35682f"),
      wash(crowns(0.66, 0.1), "#4f8a3a"),
      wash(crowns(0.32, 0.25), "#79ad4e"),
    ];
  },
  fountain: (w, l) => [
    shadow(box(0, 0, w, l, l * 0.7)),
    shape(box(0, 0, w, l, l * 0.7), stone),
    shape(box(0, 0, w - l * 0.2, l * 0.8, l * 0.6), sea),
    line(oval(0, 0, l * 0.55), cream, 1.5, 0.6),
    shape(oval(0, 0, l * 0.3), stone),
    wash(foliage(0, 0, l * 0.16), cream),
  ],
  pillar: (w, l) => [
    slab(w, l, stone),
    shape(
      row(w, l, (x) => foliage(x, 0, l * 0.74)),
      stone,
    ),
    shape(
      row(w, l, (x) => oval(x, 0, l * 0.56)),
      cream,
    ),
  ],
  log: (w, l) => [
    shadow(box(0, 0, w, l * 0.75, 8)),
    spar(
      along(-w, w, 60, (x, i) => `M${x} 0l7 ${(i % 2 ? 0.9 : -0.9) * l}`),
      timber,
      5,
    ),
    shape(box(0, 0, w, l * 0.72, 8), "#86562f"),
    shade(box(0, l * 0.48, w - 2, l * 0.24, 6)),
    line(
      scatter(w / 5, w - 18, l * 0.55, (x, y) => `M${x - 12} ${y}h18`),
      ink,
      1.2,
      0.5,
    ),
    shape(oval(w - 7, 0, 7, l * 0.72), deck),
    grain(oval(w - 7, 0, 3, l * 0.36)),
  ],
  crate: (w, l) => [
    slab(w, l, wood),
    shape(
      row(w, l, (x) => box(x, 0, l * 0.72, l * 0.72)),
      deck,
    ),
    spar(
      row(w, l, (x) =>
        both((s) => `M${x - l * 0.66} ${s * l * 0.66}L${x + l * 0.66} ${-s * l * 0.66}`),
      ),
      wood,
      l / 5,
    ),
  ],
  barrel(w, l) {
    /** @param {number} size */
    const rings = (size) => row(w, l, (x) => oval(x, 0, l * size));
    return [
      shadow(rings(0.92)),
      shape(rings(0.92), wood),
      shape(rings(0.68), deck, { stroke: iron, "stroke-width": 3 }),
      grain(row(w, l, (x) => both((s) => `M${x + s * l * 0.22} ${-l * 0.6}v${l * 1.2}`))),
    ];
  },
  stall: (w, l) => [
    slab(w, l, cream),
    wash(
      along(-w, w, 26, (x) => box(x, 0, 7, l - 1)),
      alarm,
      0.85,
    ),
    shade(box(0, l / 2, w, l / 2)),
    shape(
      along(-w, w, 13, (x) => both((s) => `M${x - 6} ${s * (l - 4)}q6 ${s * 12} 12 0`)),
      cream,
    ),
    line(`M${-w} 0H${w}`),
  ],
  // For painting what is solid on a map, whose own picture must show through.
  outline: (w, l) => [
    wash(box(0, 0, w, l, 3), "#d8321e", 0.3),
    line(box(0, 0, w, l, 3), "#fff", 5, 0.8),
    line(box(0, 0, w, l, 3), "#a8281f", 2.5),
  ],
  hay: (w, l) => [
    slab(w, l, brass),
    line(
      scatter(
        Math.min(300, (w * l) / 24),
        w - 7,
        l - 4,
        (x, y, i) => `M${x - 4} ${y}l9 ${wobble(i) * 3}`,
      ),
      wood,
      1.2,
    ),
    line(
      along(-w, w, 22, (x) => `M${x} ${-l}q3 ${l} 0 ${2 * l}`),
      timber,
    ),
  ],
};

/** Centred on the origin. @param {ObjectArtProps} props */
export function ObjectArt({ kind, width, height, solid, state, x = 0, y = 0 }) {
  const drawn = Object.hasOwn(THINGS, kind) ? kind : solid ? "masonry_wall" : "crate";
  const w = (Math.max(width, height) * SQUARE) / 2 - 1;
  const l = (Math.min(width, height) * SQUARE) / 2 - 1;
  return inked(
    height > width ? "matrix(0 1 1 0 0 0)" : "",
    state === "destroyed"
      ? debris(w, l, STONY.test(drawn))
      : [
          solid && shade(box(0, 0, w, l, 3)),
          THINGS[drawn](w, l, wobble(x * 3 + y * 7)),
          state === "damaged" && scars(w, l, 1),
        ],
  );
}

/** A thin wall between two points of the board. @param {WallArtProps} props */
export function WallArt({ from, to, kind, door, open, state }) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const w = (Math.hypot(dx, dy) * SQUARE) / 2;
  const stony = STONY.test(kind);
  const gate = door || kind === "door";
  const leaf = Math.min(w, SQUARE / 2);
  const fill = stony ? stone : wood;
  const standing = [
    slab(w, stony ? 5 : 4, fill),
    line(
      along(-w, w, stony ? 16 : 8, (x) => `M${x}-4v8`),
      ink,
      1,
      0.6,
    ),
    gate && shape(oval(0, 0, 4), brass),
    state === "damaged" &&
      shape(
        along(-w, w, 40, (x, i) => shard(x + 6, 0, 5, 7, i)),
        ink,
      ),
  ];
  return inked(
    `translate(${(from[0] + dx / 2) * SQUARE} ${(from[1] + dy / 2) * SQUARE}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
    state === "destroyed"
      ? shape(
          along(-w, w, 11, (x, i) => shard(x, wobble(i) * 6, 3.5, 5, i)),
          fill,
          { "stroke-width": 1 },
        )
      : gate && open
        ? spar(
            both((s) => `M${s * w} 0l${s * -3} ${-leaf}`),
            wood,
            3.5,
          )
        : standing,
    gate &&
      shape(
        both((s) => box(s * w, 0, 4, 6, 1)),
        timber,
      ),
  );
}
