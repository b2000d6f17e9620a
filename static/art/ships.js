import { PALETTE } from "./palette.js";
import {
  along,
  both,
  box,
  grain,
  inked,
  line,
  oval,
  overhead,
  scatter,
  shade,
  shadow,
  shape,
  shard,
  shine,
  smoke,
  spar,
  wash,
} from "./pen.js";

const { ink, cream, deck, wood, timber, iron, stone, brass } = PALETTE;

/** @typedef {import("./vehicle.js").Body} Body @typedef {import("./vehicle.js").Rig} Rig */

/** A hull's outline; `transom` is the share of the beam left at the stern. @type {(w: number, l: number, transom?: number) => string} */
export function hull(w, l, transom = 0.65) {
  const bow = Math.min(w * 2.2, l);
  const stern = Math.min(bow, l * 0.8) * (1 - transom * 0.6);
  return `M0 ${-l}Q${w} ${bow * 0.35 - l} ${w} ${bow - l}V${l - stern}Q${w} ${l - stern * 0.4} ${w * transom} ${l}H${-w * transom}Q${-w} ${l - stern * 0.4} ${-w} ${l - stern}V${bow - l}Q${-w} ${bow * 0.35 - l} 0 ${-l}z`;
}

/** @type {(w: number, l: number, rents: number, size: number) => unknown} */
const tears = (w, l, rents, size) =>
  shape(
    scatter(rents * 3 - 1, w, l, (x, y, i) => shard(x, y, size * (0.8 + rents * 0.2), 9, i * 1.7)),
    ink,
    { stroke: "#c9701f" },
  );

/** A yard at `y`, its sail set or furled. @type {(rig: Rig, y: number, reach: number, slant?: number) => unknown} */
export function sail({ l, colour, sailing, rents, open }, y, reach, slant = 0) {
  const belly = Math.min(reach * 0.8, l * 0.55);
  /** @type {(from: number, to: number) => string} */
  const cloth = (from, to) => {
    /** @param {number} at */
    const edge = (at) => `${at * reach * 0.92} ${-belly * (1 - 0.6 * at * at)}`;
    return `M${from * reach} 0L${edge(from)}Q${(from + to) * reach * 0.46} ${-belly * (1 - 0.6 * from * to)} ${edge(to)}L${to * reach} 0z`;
  };
  return inked(
    `translate(0 ${y}) rotate(${slant})`,
    sailing
      ? overhead(
          open,
          shadow(cloth(-1, 1), 6),
          wash(cloth(-1, 1), cream),
          wash(cloth(-0.72, -0.43) + cloth(-0.15, 0.15) + cloth(0.43, 0.72), colour),
          shade(`M${-reach} 0Q0 ${-belly * 0.7} ${reach} 0z`),
          line(cloth(-1, 1)),
          inked(
            `translate(0 ${-belly * 0.45})`,
            tears(reach * 0.65, belly * 0.2, rents, belly / 6),
          ),
        )
      : shape(
          along(-reach * 0.9, reach * 0.9, 26, (x, i) =>
            rents > 2
              ? `M${x - 13} 0l5 ${-belly * (0.3 + (i % 3) / 6)}l6 14 7-9L${x + 13} 0z`
              : oval(x, -4, 13, 5),
          ),
          rents > 2 ? stone : cream,
        ),
    spar(`M${-reach} 0H${reach}`, timber, 3),
    shape(oval(0, 3, 4 + reach / 25), wood),
  );
}

/** A planked hull with its oars `oarGap` apart. @type {(rig: Rig, transom: number, oarGap: number) => unknown} */
function boat({ w, l, colour, rowing, torn }, transom, oarGap) {
  const beam = w - 3;
  const rail = 3 + Math.min(w, l) / 7;
  const inner = beam - rail;
  const straight = Math.max(l - w * 1.7, 1);
  /** @type {(from: number, to: number) => string} */
  const oars = (from, to) =>
    along(-straight, straight, oarGap, (y, i) =>
      both((s) =>
        torn && (i + s) % 3 === 1
          ? ""
          : `M${s * (w + from)} ${y + from / 2}L${s * (w + to)} ${y + to / 2}`,
      ),
    );
  return [
    wash(hull(w + 3, l + 3, transom), "#fff", 0.3),
    shadow(hull(beam, l, transom)),
    rowing && oarGap > 0 && [spar(oars(-6, 10), deck, 1.5), spar(oars(9, 17), deck, 4)],
    shape(hull(beam, l - 1, transom), colour),
    shape(hull(inner, l - rail * 1.6, transom), deck),
    grain(
      along(-inner, inner, 11, (x) => {
        const end = Math.max(0, l - rail * 2 - Math.min(w * 2, l) * (Math.abs(x) / inner) ** 1.8);
        return `M${x} ${-end}V${end}`;
      }),
    ),
    oarGap > 0 &&
      line(
        along(-straight, straight, oarGap * 1.5, (y) => `M${3 - inner} ${y}H${inner - 3}`),
        wood,
        5,
      ),
  ];
}

/** @type {(y: number, w: number, l: number, colour: string) => unknown} */
const cabin = (y, w, l, colour) => [
  shadow(box(0, y, w, l, 5), 4),
  shape(box(0, y, w, l, 5), colour),
  shade(box(w / 2, y, w / 2, l)),
  grain(along(y - l, y + l, 12, (at) => `M${-w} ${at}H${w}`)),
];

/** @type {(rig: Rig, gap: number, fill: string) => unknown} */
function shields({ w, l }, gap, fill) {
  const straight = Math.max(l - w * 1.9, 1);
  /** @param {number} r */
  const row = (r) => along(-straight, straight, gap, (y) => both((s) => oval(s * (w - 8), y, r)));
  return [shape(row(8), fill), shape(row(2), iron)];
}

/** @type {Body} */
function sailingShip(rig) {
  const { w, l, colour } = rig;
  return [
    boat(rig, 0.65, 0),
    cabin(l * 0.77, w * 0.62, l * 0.15, colour),

    spar(`M0 ${-l - 10}V${-l * 0.75}`, timber, 4),
    [-0.46, -0.04, 0.48].map((at, i) => sail(rig, at * l, w + (i === 1 ? 18 : 2))),
  ];
}

/** @type {Record<string, Body>} */
export const WATER = {
  rowboat: (rig) => [boat(rig, 0.65, 40), rig.sailing && sail(rig, 0, rig.w + 8)],
  sailing_ship: sailingShip,
  ships_boat: (rig) => [boat(rig, 0.65, 40), sail(rig, -rig.l * 0.1, rig.w + 4)],
  raft: ({ w, l, colour }) => [
    shape(
      along(-w, w, 16, (x) => box(x, 0, 7.5, l - 3, 6)),
      wood,
    ),
    spar(
      both((s) => `M${4 - w} ${s * l * 0.6}H${w - 4}`),
      colour,
      3,
    ),
  ],
  junk: (rig) => [
    boat(rig, 0.95, 0),
    cabin(rig.l * 0.8, rig.w * 0.7, rig.l * 0.13, rig.colour),
    [-0.55, -0.08, 0.45].map((at, i) => sail(rig, at * rig.l, rig.w + (i === 1 ? 22 : 0), 35)),
  ],
  keelboat: (rig) => [
    boat(rig, 0.75, 36),
    cabin(rig.l * 0.42, rig.w * 0.5, rig.l * 0.3, rig.colour),
    spar(`M0 ${rig.l * 0.8}L6 ${rig.l + 12}`, timber, 4),
    sail(rig, -rig.l * 0.15, rig.w + 8),
  ],
  longship: (rig) => [
    boat(rig, 0, 22),
    shields(rig, 22, brass),
    spar(`M0 ${rig.l - 30}v22c0 12 13 10 9 1M0 ${-rig.l + 20}v26`, timber, 6),
    shape(`M-4 ${-rig.l - 6}h8l6 18 6 16-12-7h-8l-12 7 6-16z`, brass),
    sail(rig, rig.l * 0.05, rig.w + 18),
  ],
  galley: (rig) => [
    boat(rig, 0.35, 17),

    cabin(rig.l * 0.82, rig.w * 0.45, rig.l * 0.1, rig.colour),
    [-0.5, -0.02, 0.46].map((at) => sail(rig, at * rig.l, rig.w + 18, -28)),
  ],
  warship: (rig) => [
    boat(rig, 0.7, 22),
    shields(rig, 22, cream),
    [-0.66, 0.8].map((at) =>
      inked(
        `translate(0 ${at * rig.l}) scale(${Math.min(rig.w / 80, rig.l / 320)})`,
        cabin(0, 48, 48, iron),
        shape(box(0, 0, 38, 38), rig.colour),
        spar("M0-32V28M-30 0Q0-34 30 0L0 16z", deck, 4),
      ),
    ),
    [-0.22, 0.4].map((at) => sail(rig, at * rig.l, rig.w + 14)),
  ],
};

/** @type {Body} */
function airship({ w, l, colour, rents, open }) {
  /** @param {number} x */
  const gore = (x) =>
    `M0-178C${x} -178 ${x} -90 ${x} -30C${x} 90 ${x * 0.6} 180 0 222C${-x * 0.6} 180 ${-x} 90 ${-x} -30C${-x} -90 ${-x} -178 0-178z`;
  return inked(
    `scale(${(w + 14) / 94} ${l / 240})`,
    shadow(gore(76), 14),
    shape(hull(open ? 80 : 52, 238), timber),
    shape(hull(open ? 73 : 44, 226), deck),

    shape(
      both((s) => `M${s * 30} 130L${s * 76} 196V238L0 210z`),
      colour,
    ),

    shape(
      both((s) => box(s * 76, 70, 8, 20, 8)),
      brass,
    ),
    spar(
      both((s) => `M${s * 60} 94h${s * 34}`),
      cream,
      3,
    ),
    overhead(
      open,
      shape(gore(77), colour),
      shape(gore(54), cream),
      shape(gore(22), colour),
      shade("M0-178C77-178 77-90 77-30C77 90 46 180 0 222C60 90 70-140 0-178z"),
      shine(oval(-36, -70, 9, 60)),
      tears(42, 120, rents, 19),
      line(
        "M-69-110Q0-134 69-110M-77-24Q0-40 77-24M-69 62Q0 66 69 62M-46 146Q0 160 46 146",
        timber,
        2,
      ),
    ),
    shape(box(0, 206, 3, 32, 3), brass),
  );
}

/** @type {Body} */
function dragon({ w, l, colour, rents }) {
  const wings = both(
    (s) =>
      `M${s * 26}-100L${s * 84}-168Q${s * 104}-60 ${s * 98} 70Q${s * 84} 36 ${s * 72} 112Q${s * 56} 66 ${s * 26} 104z`,
  );
  const body =
    "M-14-240C-12-150-44-140-44-50C-44 90-16 130-5 270H5C16 130 44 90 44-50C44-140 12-150 14-240z";
  return inked(
    `scale(${(w + 20) / 100} ${l / 300})`,
    shadow(wings + body, 14),
    shape(`${wings}M0 236L32 262 0 298-32 262z`, colour),
    shade(both((s) => `M${s * 84}-168L${s * 72} 112Q${s * 56} 66 ${s * 44} 86z`)),
    spar(
      both(
        (s) =>
          `M${s * 30}-96L${s * 84}-168Q${s * 104}-60 ${s * 98} 70M${s * 72} 112L${s * 84}-168L${s * 44} 84`,
      ),
      brass,
      3,
    ),
    shape(body, "#c47a3d"),
    line(along(-230, -160, 16, (y) => `M-13 ${y}l13 8 13-8`)),
    shape(
      along(110, 250, 24, (y) => `M0 ${y - 10}l7 8-7 14-7-14z`),
      brass,
    ),
    shape(box(0, -36, 31, 84, 30), deck),
    grain(along(-26, 26, 10, (x) => `M${x}-104V34`)),
    shape(
      both((s) => box(s * 12, 74, 8, 18, 8)),
      "#8ff5e0",
    ),
    shape(
      both((s) => `M${s * 22}-248Q${s * 40}-226 ${s * 32}-198Q${s * 26}-222 ${s * 10}-230z`),
      cream,
    ),
    shape("M-9-298H9L14-270 26-248 16-226 0-218-16-226-26-248-14-270z", brass),
    shape(
      both((s) => `M${s * 8}-266l${s * 11} 14 ${s * -10}-2z`),
      iron,
    ),
    smoke(74, rents),
  );
}

/** @type {Body} */
function glider({ w, l, colour, rents }) {
  const wing = "M0-38L46 8Q34 4 27 16Q16 8 0 18Q-16 8-27 16Q-34 4-46 8z";
  return inked(
    `scale(${(w + 6) / 46} ${l / 40})`,
    shadow(wing, 8),
    shape(`${wing}M0 22L15 38 0 34-15 38z`, colour),
    wash("M0-38L27 16Q16 8 0 18Q-16 8-27 16z", cream),
    shade("M0-38L46 8Q34 4 27 16Q16 8 0 18z"),
    line(`${wing}M-27 16L0-38 27 16`),
    tears(20, 7, rents, 4.5),
    spar("M0-39V33M-30-8H30", timber, 1.5),
  );
}

/** @type {Record<string, Body>} */
export const AIR = { airship, alchemical_dragon: dragon, glider };
