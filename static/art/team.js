import { PALETTE } from "./palette.js";
import { both, box, inked, line, oval, shadow, shape, shine, spar, times } from "./pen.js";

const { ink, cream, timber, stone } = PALETTE;

/** @typedef {{kind: string, down?: boolean}} Animal */

// Each animal is drawn in a stall of 30 by 80 units.
const BARREL =
  "M0-15C9-15 11-7 10 3C9 10 12 15 11 22Q10 32 0 32T-11 22C-12 15-9 10-10 3C-11-7-9-15 0-15z";
const HORSE = {
  body: BARREL,
  head: "M-7-9L-4-22-8-19-6-27-3.5-38Q0-41 3.5-38L6-27 8-19 4-22 7-9",
  mane: "M0-27L2.5-21 1.5-18 3-13 0-6-2-14-1-18-2-22zM0 28Q7 35 0 43Q-6 35 0 28z",
  coat: "#a05f32",
  hair: "#38251b",
};

/** @type {Record<string, typeof HORSE>} */
const BREEDS = {
  pony: { ...HORSE, coat: "#d5a05c", hair: cream },
  riding_dog: {
    body: oval(0, 8, 10, 23),
    head: "M-8-11L-13-16-8-28-4-31-3-38H3L4-31 8-28 13-16 8-11Q0-7-8-11z",
    mane: `M-2 28Q8 33 4 43Q14 33 3 26z${oval(0, -38, 2)}${both((s) => `M${s * 7}-27l${s * 6} 11 ${s * -7}-2z`)}`,
    coat: "#a9a6a2",
    hair: "#4b4746",
  },
  aurochs: {
    body: "M0-21C17-21 15-4 13 6Q16 34 0 34T-13 6C-15-4-17-21 0-21z",
    head: "M-8-16L-7-28-5-37Q0-40 5-37L7-28 8-16",
    mane: `${both((s) => `M${s * 5}-23q${s * 14} 0 ${s * 8}-16q0 11 ${s * -8} 11z`)}${oval(0, 36, 1.5, 4)}`,
    coat: "#5c4334",
    hair: cream,
  },
};

/** @type {(animal: Animal, colour: string) => unknown} */
function beast({ kind, down }, colour) {
  const { body, head, mane, coat, hair } = BREEDS[kind] ?? HORSE;
  const hide = down ? stone : coat;
  const legs = down
    ? "M5-9l15-5M5-4l16 2M5 20l16-3M5 26l14 5"
    : "M-7-8l-2-11M8-6l3-5M-8 25l-2 6M7 26l2 10";
  return inked(
    down ? "rotate(-14) scale(.9)" : "",
    !down && shadow(body + head, 2),
    spar(legs, hide, 2),
    shape(body, hide),
    shine(oval(-4, 22, 3, 5)),
    shape(head, hide),
    shape(mane, hair, { "stroke-width": 1 }),
    down
      ? spar("M-6 1L6 15M6 1L-6 15", PALETTE.alarm, 3)
      : [shape(box(0, 6, 11.5, 8, 2), colour), line("M-10 6H10M-3-33H3", cream)],
  );
}

/**
 * The animals in harness, in a block of half sizes `w` and `l` that ends at y = `l`.
 * @type {(team: Animal[], w: number, l: number, colour: string) => unknown}
 */
export function harness(team, w, l, colour) {
  /** @param {number} rows */
  const fit = (rows) => Math.min(w / Math.ceil(team.length / rows) / 12, l / rows / 41);
  const rows = [1, 2, 3].reduce((best, next) => (fit(next) > fit(best) ? next : best));
  const abreast = Math.ceil(team.length / rows);
  const stall = Math.min((2 * w) / abreast, l);
  const long = Math.min(fit(rows) * 1.3, l / rows / 42);
  const wide = Math.min(stall / 27, long * 1.5);
  const places = team.map((_, i) => {
    const row = Math.floor(i / abreast);
    const inRow = Math.min(abreast, team.length - row * abreast);
    return [((i % abreast) - (inRow - 1) / 2) * stall, l - (row + 0.5) * 84 * long];
  });
  const yoke = ((abreast - 1) * stall) / 2 + 13 * wide;
  const poles = abreast % 2 ? [-13 * wide, 13 * wide] : [0];
  const lead = places[team.length - 1][1];
  return [
    spar(
      poles.map((x) => `M${x} ${l + 8}V${lead - 4 * long}`).join("") +
        times(rows, (row) => `M${-yoke} ${l - (row * 84 + 46) * long}H${yoke}`),
      timber,
      2,
    ),
    team.map((animal, i) =>
      inked(`translate(${places[i]}) scale(${wide} ${long})`, beast(animal, colour)),
    ),
    line(
      places
        .map(([x, y]) => `M${x + 4 * wide} ${y - 26 * long}Q${x + 9 * wide} ${y} 0 ${l + 6}`)
        .join(""),
      ink,
      0.7,
      0.7,
    ),
  ];
}
