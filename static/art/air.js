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
  times,
  wash,
} from "./pen.js";
import { hull } from "./water.js";

const { cream, deck, timber, iron, brass } = PALETTE;

/** @typedef {import("./vehicle.js").Body} Body */

/** @type {Body} */
function airship({ w, l, colour }) {
  /** @param {number} x */
  const gore = (x) =>
    `M0-178C${x} -178 ${x} -90 ${x} -30C${x} 90 ${x * 0.6} 180 0 222C${-x * 0.6} 180 ${-x} 90 ${-x} -30C${-x} -90 ${-x} -178 0-178z`;
  return inked(
    `scale(${w / 80} ${l / 240})`,
    shadow(gore(76), 14),
    shape(hull(52, 238), timber),
    shape(hull(44, 226), deck),
    grain("M0-222v50M-12-214v40M12-214v40"),
    shape(
      both((s) => `M${s * 30} 130L${s * 76} 196V238L0 210z`),
      colour,
    ),
    grain(both((s) => `M${s * 30} 170l${s * 44} 44M${s * 20} 190l${s * 40} 42`)),
    shape(
      both((s) => box(s * 76, 70, 8, 20, 8)),
      brass,
    ),
    spar(
      both((s) => `M${s * 60} 94h${s * 34}`),
      cream,
      3,
    ),
    shape(gore(77), colour),
    shape(gore(54), cream),
    shape(gore(22), colour),
    shade("M0-178C77-178 77-90 77-30C77 90 46 180 0 222C60 90 70-140 0-178z"),
    shine(oval(-36, -70, 9, 60)),
    line(
      "M-69-110Q0-134 69-110M-77-24Q0-40 77-24M-69 62Q0 66 69 62M-46 146Q0 160 46 146",
      timber,
      2,
    ),
    shape(oval(0, -174, 11, 7) + box(0, 206, 3, 32, 3), brass),
  );
}

/** @type {Body} */
function dragon({ w, l, colour }) {
  const wings = both(
    (s) =>
      `M${s * 26}-100L${s * 84}-168Q${s * 104}-60 ${s * 98} 70Q${s * 84} 36 ${s * 72} 112Q${s * 56} 66 ${s * 26} 104z`,
  );
  const body =
    "M-14-240C-12-150-44-140-44-50C-44 90-16 130-5 270H5C16 130 44 90 44-50C44-140 12-150 14-240z";
  return inked(
    `scale(${w / 80} ${l / 300})`,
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
      both((s) => `M${s * 8}-266l${s * 11} 14 ${s * -10}-2z${oval(s * 4, -290, 1)}`),
      iron,
    ),
  );
}

/** @type {Body} */
function glider({ w, l, colour }) {
  const wing = "M0-38L46 8Q34 4 27 16Q16 8 0 18Q-16 8-27 16Q-34 4-46 8z";
  return inked(
    `scale(${w / 40} ${l / 40})`,
    shadow(wing, 8),
    shape(`${wing}M0 22L15 38 0 34-15 38z`, colour),
    wash("M0-38L27 16Q16 8 0 18Q-16 8-27 16z", cream),
    shade("M0-38L46 8Q34 4 27 16Q16 8 0 18z"),
    line(wing + times(2, (i) => `M0-38L${i ? 27 : -27} 16`)),
    spar("M0-39V33M-30-8H30", timber, 1.5),
  );
}

/** @type {Record<string, Body>} */
export const AIR = { airship, alchemical_dragon: dragon, glider };
