import { PALETTE } from "./palette.js";
import {
  along,
  both,
  box,
  grain,
  inked,
  line,
  oval,
  shade,
  shadow,
  shape,
  spar,
  wash,
} from "./pen.js";

const { cream, deck, wood, timber, iron, brass } = PALETTE;

/** @typedef {import("./vehicle.js").Body} Body @typedef {import("./vehicle.js").Rig} Rig */

/** A hull's outline; `transom` is the share of the beam left at the stern. @type {(w: number, l: number, transom?: number) => string} */
export function hull(w, l, transom = 0.65) {
  const bow = Math.min(w * 2.2, l);
  const stern = Math.min(bow, l * 0.8) * (1 - transom * 0.6);
  return `M0 ${-l}Q${w} ${bow * 0.35 - l} ${w} ${bow - l}V${l - stern}Q${w} ${l - stern * 0.4} ${w * transom} ${l}H${-w * transom}Q${-w} ${l - stern * 0.4} ${-w} ${l - stern}V${bow - l}Q${-w} ${bow * 0.35 - l} 0 ${-l}z`;
}

/** A yard at `y`, its sail set or furled. @type {(rig: Rig, y: number, reach: number, slant?: number) => unknown} */
export function sail({ l, colour, uses, torn }, y, reach, slant = 0) {
  const belly = Math.min(reach * 0.8, l * 0.55);
  /** @type {(from: number, to: number) => string} */
  const cloth = (from, to) => {
    /** @param {number} at */
    const edge = (at) => `${at * reach * 0.92} ${-belly * (1 - 0.6 * at * at)}`;
    return `M${from * reach} 0L${edge(from)}Q${(from + to) * reach * 0.46} ${-belly * (1 - 0.6 * from * to)} ${edge(to)}L${to * reach} 0z`;
  };
  return inked(
    `translate(0 ${y}) rotate(${slant})`,
    uses("air_current")
      ? [
          shadow(cloth(-1, 1), 6),
          wash(cloth(-1, 1), cream),
          wash(cloth(-0.72, -0.43) + cloth(-0.15, 0.15) + cloth(0.43, 0.72), colour),
          shade(`M${-reach} 0Q0 ${-belly * 0.7} ${reach} 0z`),
          torn &&
            shape(
              both(
                (s) =>
                  `M${s * reach * 0.5} 0l6 ${-belly * 0.6} 5 ${belly * 0.3} 6-6 3 ${belly * 0.3 + 6}z`,
              ),
              timber,
            ),
          line(cloth(-1, 1)),
        ]
      : shape(
          along(-reach * 0.9, reach * 0.9, 26, (x) => oval(x, -4, 13, 5)),
          cream,
        ),
    spar(`M${-reach} 0H${reach}`, timber, 3),
    shape(oval(0, 3, 4 + reach / 25), wood),
  );
}

/** A planked hull with its oars `oarGap` apart. @type {(rig: Rig, transom: number, oarGap: number) => unknown} */
function boat({ w, l, colour, uses, torn }, transom, oarGap) {
  const rowing = oarGap > 0 && uses("pushed");
  const beam = w - 3;
  const rail = 4 + Math.min(w, l) / 11;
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
    rowing && [spar(oars(-6, 10), deck, 1.5), spar(oars(9, 17), deck, 4)],
    shape(hull(beam, l - 1, transom), colour),
    shape(hull(inner, l - rail * 1.6, transom), deck),
    grain(
      along(-inner, inner, 11, (x) => {
        const end = Math.max(0, l - rail * 2 - Math.min(w * 2, l) * (Math.abs(x) / inner) ** 1.8);
        return `M${x} ${-end}V${end}`;
      }),
    ),
    oarGap > 0 &&
      shape(
        along(-straight, straight, oarGap * 1.5, (y) =>
          w > 20 ? both((s) => box(s * inner * 0.68, y, inner * 0.3, 3)) : box(0, y, inner, 3),
        ),
        wood,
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

/** @type {(y: number, r: number) => unknown} */
const hatch = (y, r) => [
  shape(box(0, y, r, r), timber),
  line(
    along(-r, r, 9, (at) => `M${at} ${y - r + 2}v${2 * r - 4}M${2 - r} ${y + at}h${2 * r - 4}`),
    wood,
    2.5,
  ),
];

/** @type {(rig: Rig, gap: number, fill: string) => unknown} */
function shields({ w, l }, gap, fill) {
  const straight = Math.max(l - w * 1.9, 1);
  /** @param {number} r */
  const row = (r) => along(-straight, straight, gap, (y) => both((s) => oval(s * (w - 8), y, r)));
  return [shape(row(8), fill), shape(row(2), iron)];
}

/** @type {Body} */
export function rowboat(rig) {
  const { w, l } = rig;
  return [
    boat(rig, 0.65, 40),
    shape(box(0, l * 0.7, w * 0.5, 4), wood),
    rig.uses("air_current") && sail(rig, 0, w + 8),
  ];
}

/** @type {Body} */
function sailingShip(rig) {
  const { w, l, colour } = rig;
  return [
    boat(rig, 0.65, 0),
    cabin(l * 0.77, w * 0.62, l * 0.15, colour),
    hatch(l * 0.12, Math.min(w, l) / 4),
    spar(`M0 ${-l - 10}V${-l * 0.75}`, timber, 4),
    [-0.46, -0.04, 0.48].map((at, i) => sail(rig, at * l, w + (i === 1 ? 18 : 2))),
  ];
}

/** @type {Record<string, Body>} */
export const WATER = {
  rowboat,
  sailing_ship: sailingShip,
  keelboat: (rig) => [
    boat(rig, 0.75, 36),
    cabin(rig.l * 0.42, rig.w * 0.5, rig.l * 0.3, wood),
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
    shape(box(0, 0, rig.w / 7, rig.l * 0.75), wood),
    cabin(rig.l * 0.82, rig.w * 0.45, rig.l * 0.1, rig.colour),
    [-0.5, -0.02, 0.46].map((at) => sail(rig, at * rig.l, rig.w * 1.1 + 18, -28)),
  ],
  warship: (rig) => [
    boat(rig, 0.7, 22),
    shields(rig, 22, "#b9c0c8"),
    [-0.66, 0.8].map((at) => {
      const [y, r] = [at * rig.l, Math.min(rig.w * 0.6, rig.l * 0.15)];
      return [
        cabin(y, r, r, iron),
        shape(box(0, y, r * 0.78, r * 0.78), rig.colour),
        line(`M${-r * 0.6} ${y}L0 ${y + r * 0.4}L${r * 0.6} ${y}`, cream),
        spar(
          `M0 ${y - r * 0.65}v${r * 1.2}M${-r * 0.6} ${y}q${r * 0.6} ${-r * 0.7} ${r * 1.2} 0`,
          deck,
          4,
        ),
      ];
    }),
    hatch(-rig.l * 0.05, Math.min(rig.w, rig.l) / 4),
    [-0.22, 0.4].map((at) => sail(rig, at * rig.l, rig.w + 14)),
  ],
};
