import { html } from "../vendor/preact.js";
import { Face, Picture, portraitOf } from "./face.js";
import { ownerColour, PALETTE, SQUARE } from "./palette.js";
import { inked, line, oval, shadow, shape, spar } from "./pen.js";

const { cream, stone, iron, brass, alarm } = PALETTE;

/** @typedef {{kind: string, space?: number, colour?: string | null, state?: string, conditions?: string[],
 *   portrait?: string, portrait_name?: string}} CreatureArtProps */

/** A round token centred on the origin. @param {CreatureArtProps} props */
export function CreatureArt({ kind, space = 1, colour, state, conditions = [], ...own }) {
  const dead = state === "dead";
  const prone = conditions.includes("prone");
  const down = dead || state === "dying" || state === "stable";
  const lying = prone || down;
  const href = portraitOf(own);
  const rim = oval(0, 0, 18);
  return inked(
    `scale(${(space * SQUARE) / 40})`,
    !lying && shadow(rim, 1.8),
    shape(rim, dead ? iron : ownerColour(colour), { "stroke-width": 1.6 / Math.sqrt(space) }),
    shape(oval(0, 0, 14), state === "dying" ? "#eba79a" : down ? stone : cream, {
      "stroke-width": 0.6,
    }),
    html`<g transform=${lying ? "rotate(-90)" : undefined} opacity=${href && down ? 0.45 : undefined}>
      <${href ? Picture : Face} kind=${kind} href=${href} radius=${14.5} />
    </g>`,
    (state === "damaged" || state === "disabled") &&
      shape("M-13-19q5 6 5 9a5 5 0 0 1-10 0q0-3 5-9z", alarm, {
        stroke: cream,
        "stroke-width": 1.2,
      }),
    state === "dying" && spar("M-17 2h9l3-7 5 13 3-6h14", alarm, 1.8),
    state === "stable" && spar("M-17 2h34", iron, 1.8),
    dead && line("M-11-11L11 11M11-11L-11 11", alarm, 3),
    prone && !dead && spar("M-8 9l8 6 8-6", brass, 3),
  );
}
