import { engines } from "./engines.js";
import { harness, LAND, wheels } from "./land.js";
import { ownerColour, PALETTE, SQUARE } from "./palette.js";
import {
  along,
  box,
  debris,
  grain,
  inked,
  line,
  oval,
  scars,
  scatter,
  shape,
  shard,
  shine,
  spar,
  times,
  wash,
} from "./pen.js";
import { AIR, hull, WATER } from "./ships.js";

const { ink, cream, wood, timber, iron, brass, sea, alarm } = PALETTE;

/**
 * @typedef {{kind: string, width: number, length: number, teamLength?: number,
 *   team?: import("./land.js").Animal[], colour?: string | null, state?: string,
 *   conditions?: string[], propulsion?: string[], ram?: boolean, travels?: string, open?: boolean,
 *   berth?: number[] | null, burning?: number | null,
 *   battery?: import("./engines.js").BankArt[],
 *   fittings?: {part: string, state: string}[]}} VehicleArtProps
 * @typedef {{w: number, l: number, colour: string, torn: boolean, rents: number, sailing: boolean, rowing: boolean, open: boolean}} Rig
 * @typedef {(rig: Rig) => unknown} Body
 */

const BODIES = new Map(Object.entries({ ...LAND, ...WATER, ...AIR }));

/** The book's kind that a custom vehicle looks most like. @param {VehicleArtProps} props */
function likeness({ travels, width, length, propulsion = [] }) {
  if (travels === "air") return length > width * 1.5 ? "airship" : "glider";
  if (travels !== "water") return "light_wagon";
  if (width < 3 || length < 6) return "rowboat";
  return propulsion.includes("pushed") ? "keelboat" : "sailing_ship";
}

const HARM = ["damaged", "broken", "destroyed"];

const GLYPHS = {
  propulsion: "M-4 0l4-4 4 4M-4 5l4-4 4 4",
  device: `${oval(0, 0, 3.5)}M0-6V6M-6 0H6`,
  falling: "M0-5V5M-4 1l4 4 4-4",
};

/** Gold for trouble, red for a part that is gone. @type {(rig: Rig, conditions: string[]) => unknown} */
function badges({ w, l }, conditions) {
  const size = Math.min(2.4, 0.6 + w / 80 + l / 400);
  return Object.entries(GLYPHS)
    .filter(([part]) => conditions.some((name) => name.startsWith(part)))
    .map(([part, glyph], i) => {
      const gone = conditions.includes(`${part}_destroyed`);
      return inked(
        `translate(${w - 8 * size} ${l - (8 + i * 19) * size}) scale(${size})`,
        shape(oval(0, 0, 9), gone ? alarm : brass),
        line(gone ? `${glyph}M-6 6L6-6` : glyph, gone ? cream : ink),
      );
    });
}

/** @type {(rig: Rig, across: number, down: number) => unknown} */
function deckSquares({ w, l }, across, down) {
  const lines =
    times(across + 1, (n) => `M${w * ((2 * n) / across - 1)} ${-l}V${l}`) +
    times(down + 1, (n) => `M${-w} ${l * ((2 * n) / down - 1)}H${w}`);
  return [line(lines, cream, 3.4, 0.55), line(lines, ink, 1.4, 0.75)];
}

/** @param {Rig} rig */
function flames({ w, l }) {
  /** @param {number} size */
  const tongues = (size) => scatter(5, w * 0.6, l * 0.7, (x, y, i) => shard(x, y, size, 11, i), 3);
  const size = Math.min(14 + w / 4, w);
  return [wash(tongues(size), alarm, 0.85), wash(tongues(size * 0.6), brass)];
}

/** Faces north, team in front. Throughout, `w` and `l` are half sizes. @param {VehicleArtProps} props */
export function VehicleArt(props) {
  const {
    width,
    length,
    teamLength = 0,
    team = [],
    state,
    conditions = [],
    propulsion = [],
  } = props;
  const kind = BODIES.has(props.kind) ? props.kind : likeness(props);
  const colour = ownerColour(props.colour);
  const wheeled = kind in LAND;
  // A giant wagon has giant wheels.
  const zoom = wheeled ? Math.max(1, Math.min(width, length, 12) / 4) : 1;
  const [w, l, reach] = [width, length, teamLength].map((squares) => (squares * SQUARE) / 2 / zoom);
  const working = conditions.includes("propulsion_destroyed") ? [] : propulsion;
  const rig = {
    w,
    l,
    colour,
    torn: conditions.includes("propulsion_broken"),
    rents: HARM.indexOf(props.fittings?.find(({ part }) => part === "propulsion")?.state ?? "") + 1,
    sailing: working.includes("air_current"),
    rowing: working.includes("pushed"),
    open: Boolean(props.open),
  };
  const severity = ["damaged", "broken", "wrecked"].indexOf(state ?? "") + 1;
  const animals = team.length
    ? team
    : Array(Math.min(width, 4)).fill({ kind: teamLength > 1 ? "horse" : "pony" });
  const cut = conditions.includes("device_destroyed");
  const outline = wheeled ? box(0, 0, w - 7, l - 2, 3) : hull(w - 3, l);
  const underside = () =>
    inked(
      `rotate(${240 / (l + w)})`,
      shape(outline, timber, { stroke: colour, "stroke-width": 5 }),
      grain(along(-w * 0.6, w * 0.6, 8, (x) => `M${x} ${-l * 0.6}V${l * 0.8}`)),
      spar(`M0 ${4 - l}V${l - 4}`, wood, 4),
      wheeled && wheels(w - 6, [-l / 2, l / 2], l / 4),
    );
  const body = [
    conditions.includes("prone") ? underside() : BODIES.get(kind)?.(rig),
    props.battery && engines(props.battery, w, l),
    props.ram &&
      inked(
        `translate(0 ${-l}) scale(${Math.min(w / 40, 1.4)})`,
        shape("M0-14L16 24 0 18-16 24z", iron),
        shine("M0-14V18L-16 24z"),
      ),
    severity > 2 && [wash(outline, ink, 0.45), debris(w, l, false, colour)],
    severity > 0 && scars(w, l, severity),
    rig.open && deckSquares(rig, width, length),
    typeof props.burning === "number" && flames(rig),
  ];
  const [across, down, east, south] = props.berth ?? [w, l + reach, 0, reach];
  return inked(
    `scale(${zoom})`,
    shape(box(0, 0, across - 1, down - 1, 5), colour, { "fill-opacity": 0.16, stroke: colour }),
    reach > 0 && inked(`translate(0 ${-l})`, harness(animals, w, reach, colour, cut)),
    inked(
      `translate(${east} ${south})`,
      state === "destroyed"
        ? debris(w, l, false, colour)
        : inked(conditions.includes("falling") ? `rotate(${-400 / l}) scale(.8)` : "", body),
      conditions.includes("sinking") && [
        wash(box(0, l / 2, w, l / 2, 20), sea, 0.8),
        line(
          along(-15, l, 36, (y) => along(-w, w, 24, (x) => `M${x - 12} ${y}q12 12 24 0`)),
          cream,
          2.5,
        ),
      ],
      badges(rig, conditions),
    ),
  );
}
