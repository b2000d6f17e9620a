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
  shade,
  shadow,
  shape,
  shine,
  smoke,
  spar,
  wash,
} from "./pen.js";
import { sail } from "./ships.js";

const { ink, cream, deck, wood, timber, iron, stone, brass, alarm } = PALETTE;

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
      iron,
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
  keg(0, rig.l - 16, 7),
];

/** @type {(rig: import("./vehicle.js").Rig, gap: number) => unknown} */
function wagon(rig, gap) {
  const count = Math.max(2, Math.round(rig.l / gap));
  const axles = Array.from({ length: count }, (_, i) => rig.l * ((2 * i + 1) / count - 1) + 3);
  return [wheels(rig.w, axles, Math.min(15, rig.l * 0.3)), bed(rig)];
}

/** @type {Body} */
const lightWagon = (rig) => [
  wagon(rig, 40),
  keg(rig.w - 21, rig.l - 16, 7),
  keg(21 - rig.w, rig.l - 16, 7),
];

/** @type {Body} */
function coveredWagon(rig) {
  const [x, y, half] = [rig.w - 9, rig.l * 0.32, rig.l * 0.64];
  return [
    wagon(rig, 40),
    overhead(
      rig.open,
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
    ),
  ];
}

/** @type {Body} */
function heavyWagon(rig) {
  const [x, y, half] = [rig.w - 13, rig.l * 0.42, rig.l * 0.48];
  return [
    wagon(rig, 27),
    [-0.6, 0, 0.6].map((at) => keg(at * x, y - half - 10, Math.min(8, x * 0.3))),
    overhead(
      rig.open,
      shape(box(0, y, x, half, 6), rig.colour),
      shade(box(x * 0.7, y, x * 0.3, half, 5)),
      line(
        along(y - half, y + half, 26, (at) =>
          both((s) => `M${-x} ${at - s * 10}L${x} ${at + s * 10}`),
        ),
        cream,
      ),
    ),
  ];
}

/** @type {Body} */
function carriage(rig) {
  const [x, y, half] = [rig.w - 7, rig.l * 0.2, rig.l * 0.68];
  return [
    wagon(rig, 40),
    overhead(
      rig.open,
      shape(box(0, y, x, half, 14), iron),
      shape(box(0, y, x - 4, half - 4, 12), rig.colour),
      shade(box(x / 2 - 2, y, x / 2 - 2, half - 4, 10)),
      line(box(0, y, x - 10, half - 10, 8), brass, 2),
      shape(
        `M0 ${y - 13}q2 11 10 13q-8 2-10 13q-2-11-10-13q8-2 10-13z${both((s) => oval(s * x, 13 - rig.l, 4))}`,
        brass,
      ),
    ),
  ];
}

/** @type {(scythed: boolean) => Body} */
const chariot =
  (scythed) =>
  ({ w, l, colour }) => {
    const car = "M-32 36V0Q-32-34 0-40Q32-34 32 0V36z";
    return [
      scythed &&
        shape(
          both(
            (s) => `M${s * w} ${l * 0.4 + 5}q${s * 19}-1 ${s * 18}-22q${s * -5} 13 ${s * -18} 13z`,
          ),
          cream,
        ),
      wheels(w, [l * 0.4], Math.min(26, l * 0.52)),
      inked(
        `scale(${(w - 7) / 32} ${l / 40})`,
        shadow(car),
        shape(car, colour),
        line("M-27 32V0Q-27-30 0-35Q27-30 27 0V32", brass),
        shape("M-22 36V4Q-22-18 0-20Q22-18 22 4V36z", deck),
        grain(along(0, 36, 8, (y) => `M-22 ${y}H22`)),
        shape("M0-36l7 8-7 6-7-6z", brass),
      ),
    ];
  };

/** @type {Body} */
function sleigh(rig) {
  const shell = "M0-36Q29-36 29 10V32Q0 40-29 32V10Q-29-36 0-36z";
  return [
    inked(
      `scale(${rig.w / 40} ${rig.l / 40})`,
      spar("M-36 20H36M-36-12H36", timber, 3),
      spar(
        both((s) => `M${s * 36} 38V-30c0-11 ${s * -12}-10 ${s * -9}-1`),
        cream,
        3,
      ),
      shadow(shell),
      shape(shell, rig.colour),
      shape(box(0, 2, 21, 24, 18), deck),
      shape(box(0, 20, 24, 8, 7), cream),
    ),
    rig.sailing && sail(rig, 0, rig.w + 4),
  ];
}

/** @type {Body} */
function steamGiant({ w, l, colour, rents }) {
  const torso = "M-46-30Q0-46 46-30L38 40H-38z";
  return inked(
    `scale(${w / 80} ${l / 80})`,
    shadow(torso + both((s) => box(s * 58, -24, 18, 50, 18)), 6),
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
      ink,
    ),
    shape(
      both((s) => `M${s * 3}-56l${s * 11} 8v5l${s * -11}-6z`),
      "#8ff5e0",
    ),
    smoke(46, rents, 7),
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

/** @typedef {{kind: string, plight?: string}} Animal */

const HORSE = {
  body: "M-3-24Q-4-14-8-10Q-12-4-9 6Q-14 31 0 31T9 6Q12-4 8-10Q4-14 3-24z",
  head: "M-4-37C-5-44 5-44 4-37L6-27 9-29Q9-19 0-20T-9-29L-6-27z",
  trim: "M0-26L3-18 1-16 4-10 0-3Q-3-16 0-26M0 28C8 32 2 38 6 43Q-6 40 0 28",
  coat: "#b06c38",
  hair: ink,
};

/** @type {Record<string, typeof HORSE>} */
const BREEDS = {
  pony: { ...HORSE, coat: wood, hair: cream },
  riding_dog: {
    ...HORSE,
    head: "M-3-39H3L4-32Q15-24 13-12L6-18H-6L-13-12Q-15-24-4-32z",
    coat: stone,
    hair: iron,
  },
  aurochs: {
    body: box(0, 6, 13, 27, 16),
    head: "M-8-16L-5-37Q0-42 5-37L8-16",
    trim: both((s) => `M${s * 5}-23q${s * 14} 0 ${s * 8}-16q0 11 ${s * -8} 11z`),
    coat: timber,
    hair: cream,
  },
};

/** A team abreast, centred on the origin. @type {(team: Animal[], w: number, l: number, colour: string, cut: boolean) => unknown} */
export function harness(team, w, l, colour, cut) {
  const stall = Math.min((2 * w) / team.length, l);
  const wide = Math.min(stall / 25, l / 40 + 0.2);
  const long = Math.min(wide * 1.5, l / 42);
  return team.map(({ kind, plight }, i) => {
    const lost = plight === "dead" || plight === "dying";
    const down = lost || ["prone", "asleep", "unconscious"].includes(plight ?? "");
    const { body, head, trim, coat, hair } = BREEDS[kind] ?? HORSE;
    const hide = lost ? stone : coat;
    const x = (i - (team.length - 1) / 2) * stall;
    return [
      line(
        both((s) => {
          const rest = cut ? `q${s * 12} 4 ${s * 7} 20` : `L${x * 0.3 + s * 3} ${l + 12}`;
          return `M${x + s * 11 * wide} ${l - 36 * long}${rest}`;
        }),
        cut ? alarm : timber,
        cut ? 3 : undefined,
      ),
      inked(
        `translate(${x} ${l - 42 * long}) scale(${wide} ${long}) rotate(${down ? -14 : 0})`,
        !down && shadow(body + head),
        spar(
          down
            ? "M5-9l15-5M5-4l16 2M5 20l16-3M5 26l14 5"
            : "M-7-5l-3-9M7-5l2-6M-7 24l-1 8M7 24l2 12",
          hide,
          1.5,
        ),
        shape(body, hide),
        shape(head, hide),
        wash(trim, hair),
        lost
          ? spar("M-6 1L6 15M6 1L-6 15", alarm, 3)
          : [shape(box(0, 6, 10.5, 7, 2), colour), line("M-10 6H10M0-38v8", cream)],
      ),
    ];
  });
}
