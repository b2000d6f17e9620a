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
  shine,
  spar,
} from "./pen.js";
import { sail } from "./water.js";

const { cream, deck, wood, timber, iron, stone, brass } = PALETTE;

/** @typedef {import("./vehicle.js").Body} Body */

/** @type {(w: number, axles: number[], radius: number) => unknown} */
export function wheels(w, axles, radius) {
  /** @param {(x: number, y: number) => string} draw */
  const each = (draw) => axles.map((y) => both((s) => draw(s * (w - 3), y))).join("");
  return [
    spar(
      each((x, y) => `M0 ${y}H${x + Math.sign(x) * 5}`),
      brass,
      3,
    ),
    shape(
      each((x, y) => box(x, y, 3.5, radius, 3)),
      "#43352c",
    ),
    line(
      each((x, y) => `M${x} ${y - radius * 0.6}v${radius * 1.2}`),
      stone,
    ),
  ];
}

/** An open bed with a pointed footboard. @type {Body} */
function bed({ w, l, colour }) {
  const x = w - 8;
  const frame = `M0 ${-l}L${x} ${9 - l}V${l - 2}H${-x}V${9 - l}z`;
  return [
    shadow(frame),
    shape(frame, colour),
    shape(box(0, 7, x - 4.5, l - 14), deck),
    grain(along(4 - x, x - 4, 8, (at) => `M${at} ${21 - l}V${l - 7}`)),
    shape(box(0, 20 - l, x - 1, 4, 2), timber),
    line(`M-7 ${11 - l}l7-5 7 5`, cream, 2.5),
  ];
}

/** @type {(x: number, y: number, r: number) => unknown} */
const keg = (x, y, r) => [shape(oval(x, y, r), wood), grain(oval(x, y, r * 0.65))];

/** @type {Body} */
const cart = (rig) => [
  wheels(rig.w, [rig.l * 0.25], Math.min(17, rig.l * 0.6)),
  bed(rig),
  shape(oval(1, rig.l - 24, 6, 7) + oval(-1, rig.l - 14, 7, 6), cream),
];

/** @type {(rig: import("./vehicle.js").Rig, gap: number) => unknown} */
function wagon(rig, gap) {
  const count = Math.max(2, Math.round(rig.l / gap));
  const axles = Array.from(
    { length: count },
    (_, i) => 3 + (rig.l - 7) * ((2 * i + 1) / count - 1) * 1.1,
  );
  return [wheels(rig.w, axles, Math.min(15, rig.l * 0.3)), bed(rig)];
}

/** @type {Body} */
export const lightWagon = (rig) => [
  wagon(rig, 40),
  keg(rig.w - 21, rig.l - 16, 7),
  rig.w > 20 && [
    shape(box(22 - rig.w, rig.l - 17, 7, 7), wood),
    grain(`M${15 - rig.w} ${rig.l - 24}l14 14m-14 0l14-14`),
  ],
];

/** @type {Body} */
function coveredWagon(rig) {
  const [x, y, half] = [rig.w - 9, rig.l * 0.32, rig.l * 0.64];
  return [
    wagon(rig, 40),
    shape(box(0, y, x, half, 7), cream),
    shape(
      along(
        y - half + 3,
        y + half + 3,
        24,
        (at) => `M${-x} ${at - 5}q${x}-8 ${2 * x} 0v9q${-x}-8 ${-2 * x} 0z`,
      ),
      rig.colour,
    ),
    shade(box(x * 0.75, y, x / 4, half, 5)),
    shine(box(-x * 0.4, y, x / 6, half * 0.9, 5)),
  ];
}

/** @type {Body} */
function heavyWagon(rig) {
  const [x, y, half] = [rig.w - 13, rig.l * 0.42, rig.l * 0.48];
  return [
    wagon(rig, 27),
    [-0.6, 0, 0.6].map((at) => keg(at * x, y - half - 10, Math.min(8, x * 0.3))),
    shape(box(0, y, x, half, 6), rig.colour),
    shade(box(x * 0.7, y, x * 0.3, half, 5)),
    line(
      along(y - half, y + half, 26, (at) =>
        both((s) => `M${-x} ${at - s * 10}L${x} ${at + s * 10}`),
      ),
      cream,
    ),
  ];
}

/** @type {Body} */
function carriage(rig) {
  const [x, y, half] = [rig.w - 7, rig.l * 0.2, rig.l * 0.68];
  return [
    wagon(rig, 40),
    shape(box(0, y, x, half, 14), "#43352c"),
    shape(box(0, y, x - 4, half - 4, 12), rig.colour),
    shade(box(x / 2 - 2, y, x / 2 - 2, half - 4, 10)),
    line(box(0, y, x - 10, half - 10, 8), brass, 2),
    shape(
      `M0 ${y - 13}q2 11 10 13q-8 2-10 13q-2-11-10-13q8-2 10-13z${both((s) => oval(s * x, 13 - rig.l, 4))}`,
      brass,
    ),
  ];
}

/** @type {(scythed: boolean) => Body} */
const chariot =
  (scythed) =>
  ({ w, l, colour }) => {
    /** @type {(x: number, front: number) => string} */
    const car = (x, front) =>
      `M${-x} ${l - 4}V0C${-x} ${front * 0.7} ${-x / 2} ${front * 0.9} 0 ${front}C${x / 2} ${front * 0.9} ${x} ${front * 0.7} ${x} 0V${l - 4}z`;
    const axle = l * 0.4;
    const x = w - 8;
    const floor = x * 0.68;
    return [
      scythed &&
        shape(
          both((s) => `M${s * w} ${axle + 5}q${s * 19}-1 ${s * 18}-22q${s * -5} 13 ${s * -18} 13z`),
          "#dfe4e8",
        ),
      shadow(car(x, -l)),
      wheels(w, [axle], Math.min(26, l * 0.52)),
      shape(car(x, -l), colour),
      line(car(x * 0.85, 5 - l), brass),
      shape(car(floor, -l * 0.5), deck),
      grain(along(0, l - 4, 8, (y) => `M${-floor} ${y}H${floor}`)),
      shape(oval(0, -l * 0.7, Math.min(7, x / 4.5)), brass),
      scythed &&
        shape(
          along(-l * 0.4, l * 0.8, 24, (y) => both((s) => oval(s * x * 0.84, y, 7))),
          brass,
        ),
    ];
  };

/** @type {Body} */
function sleigh(rig) {
  const { w, l, colour } = rig;
  /** @type {(x: number, y: number) => string} */
  const shell = (x, y) =>
    `M0 ${-y}Q${x} ${-y} ${x} ${y * 0.3}V${y - 4}Q0 ${y + 4} ${-x} ${y - 4}V${y * 0.3}Q${-x} ${-y} 0 ${-y}z`;
  return [
    spar(
      both((s) => `M0 ${l * 0.5}H${s * (w - 4)}M0 ${-l * 0.3}H${s * (w - 4)}`),
      timber,
      3,
    ),
    spar(
      both((s) => `M${s * (w - 4)} ${l - 2}V${10 - l}c0-11 ${s * -12}-10 ${s * -9}-1`),
      "#dfe4e8",
      3,
    ),
    shadow(shell(w - 11, l - 4)),
    shape(shell(w - 11, l - 4), colour),
    shape(shell(w - 18, l - 15), deck),
    shape(box(0, l * 0.5, w - 16, l * 0.2, 7), cream),
    rig.uses("air_current") && sail(rig, -l * 0.1, w + 4),
  ];
}

/** @type {Body} */
function steamGiant({ w, l, colour }) {
  const torso = "M-46-30Q0-46 46-30L38 40H-38z";
  return inked(
    `scale(${w / 80} ${l / 80})`,
    shadow(box(0, 5, 72, 55, 30), 5),
    shape(
      box(-24, -44, 14, 24, 8) + box(24, 54, 14, 24, 8) + both((s) => box(s * 62, -30, 11, 30)),
      iron,
    ),
    shape(both((s) => box(s * 61, -62, 16, 15, 7)) + box(0, 48, 40, 22, 18), "#c47a3d"),
    line(`${both((s) => along(45, 77, 8, (x) => `M${s * x}-76v10`))}M-26 28v40M26 28v40`),
    shape(torso, stone),
    shape(box(0, 8, 28, 22, 6), deck),
    grain(along(-28, 28, 9, (x) => `M${x}-14v44`)),
    shape(
      both((s) => box(s * 56, -4, 22, 28, 18)),
      colour,
    ),
    shine(both((s) => oval(s * 56 - 7, -14, 7, 10))),
    shape(`M0-66L18-52V-28Q0-16-18-28V-52z${both((s) => oval(s * 16, 54, 11))}`, brass),
    shape(
      both((s) => oval(s * 16, 54, 6)),
      PALETTE.ink,
    ),
    shape(
      both((s) => `M${s * 3}-56l${s * 11} 8v5l${s * -11}-6z`),
      "#8ff5e0",
    ),
    shape(box(0, -34, 3, 12, 3), colour),
    shine(both((s) => oval(s * 20, 64, 10) + oval(s * 28, 72, 8))),
  );
}

/** @type {Record<string, Body>} */
export const LAND = {
  cart,
  carriage,
  light_chariot: chariot(false),
  medium_chariot: chariot(false),
  heavy_chariot: chariot(true),
  sleigh,
  steam_giant: steamGiant,
  light_wagon: lightWagon,
  medium_wagon: coveredWagon,
  heavy_wagon: heavyWagon,
};
