import { AIR } from "./air.js";
import { debris, scars } from "./damage.js";
import { LAND, wheels } from "./land.js";
import { ownerColour, PALETTE, SQUARE } from "./palette.js";
import { along, both, box, grain, inked, line, oval, shape, shine, spar, wash } from "./pen.js";
import { harness } from "./team.js";
import { hull, WATER } from "./water.js";

const { ink, cream, timber, iron, brass, sea, alarm } = PALETTE;

/**
 * @typedef {object} VehicleArtProps
 * @property {string} kind
 * @property {number} width
 * @property {number} length
 * @property {number} [teamLength]
 * @property {import("./team.js").Animal[]} [team]
 * @property {string | null} [colour]
 * @property {string} [state]
 * @property {string[]} [conditions]
 * @property {string[]} [propulsion]
 * @property {boolean} [ram]
 * @property {string} [travels]
 */

/**
 * What a body is drawn from: `w` and `l` are half the hull's width and length.
 * @typedef {{w: number, l: number, colour: string, torn: boolean, uses: (propulsion: string) => boolean}} Rig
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

/** @type {(rig: Rig, wheeled: boolean) => unknown} */
const underside = ({ w, l, colour }, wheeled) =>
  inked(
    `rotate(${240 / (l + w / 2)})`,
    shape(wheeled ? box(0, 0, w - 7, l - 3, 3) : hull(w - 3, l), colour),
    shape(wheeled ? box(0, 0, w - 12, l - 8) : hull(w - 9, l - 9), timber),
    grain(along(-w * 0.6, w * 0.6, 8, (x) => `M${x} ${-l * 0.6}V${l * 0.8}`)),
    spar(`M0 ${4 - l}V${l - 4}`, PALETTE.wood, 4),
    wheeled && wheels(w - 6, [-l / 2, l / 2], Math.min(15, l * 0.3)),
  );

/** @type {Body} */
const flood = ({ w, l }) => [
  wash(
    `M${-w} ${l}V0${along(-w, w, 20, (x) => `Q${x - 5} 9 ${x} 0T${x + 10} 0`)}H${w}V${l}z`,
    sea,
    0.75,
  ),
  line(
    along(0, l, 30, (y, i) =>
      along(-w, w, 44, (x) => `M${x - 16 + (i % 2) * 8} ${y}q6 7 12 0q6 7 12 0`),
    ),
    cream,
    2.5,
  ),
];

const GLYPHS = {
  propulsion: "M-4 0l4-4 4 4M-4 5l4-4 4 4",
  device: `${oval(0, 0, 3.5)}M0-6V6M-6 0H6`,
  prone: "M5 2A5 5 0 1 0-5 1m-2-3l2 4 4-2",
  falling: `${oval(0, 0, 1)}M-6-6l3 3M6-6l-3 3M-6 6l3-3M6 6l-3-3`,
};

/** Gold for trouble, red for a part that is gone. @type {(rig: Rig, conditions: string[]) => unknown} */
function badges({ w, l }, conditions) {
  const size = Math.min(1.8, 0.6 + w / 80);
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

/** Faces north, centred on the origin, with its team in front. @param {VehicleArtProps} props */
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
  // Past the book's sizes the details grow too, so a giant has no more parts than a ship.
  const zoom = Math.max(1, Math.min(width, length) / 4);
  const [w, l, reach] = [width, length, teamLength].map((squares) => (squares * SQUARE) / 2 / zoom);
  const stalled = conditions.includes("propulsion_destroyed");
  const torn = conditions.includes("propulsion_broken");
  /** @type {Rig} */
  const rig = { w, l, colour, torn, uses: (name) => !stalled && propulsion.includes(name) };
  const severity = ["damaged", "broken", "wrecked"].indexOf(state ?? "") + 1;
  const animals = team.length
    ? team
    : Array(Math.min(width, 4)).fill({ kind: teamLength > 1 ? "horse" : "pony" });
  const footprint = box(0, 0, w - 1, l + reach - 1, 5);
  const prong = Math.min(w * 0.45, 20);
  const body = [
    conditions.includes("prone") ? underside(rig, kind in LAND) : BODIES.get(kind)?.(rig),
    props.ram && [
      shape(`M0 ${-l - 14}l${prong} ${prong + 14}H${-prong}z`, iron),
      shine(`M0 ${-l - 14}v${prong + 14}H${-prong}z`),
    ],
    severity > 2 && [
      wash(kind in LAND ? box(0, 3, w - 7, l - 4) : hull(w - 3, l), ink, 0.45),
      debris(w, l, false, colour),
    ],
    severity > 0 && scars(w, l, severity),
  ];
  const falling = conditions.includes("falling");
  return inked(
    `scale(${zoom})`,
    shape(footprint, colour, { "fill-opacity": 0.16, stroke: colour, "stroke-opacity": 0.7 }),
    reach > 0 && inked(`translate(0 ${-l})`, harness(animals, w, reach, colour)),
    inked(
      `translate(0 ${reach})`,
      falling &&
        line(
          both((s) => `M${s * w * 0.5} ${s * l * 0.9}Q${s * w} ${s * l * 0.8} ${s * w * 0.9} 0`),
          cream,
          3,
        ),
      state === "destroyed"
        ? debris(w, l, false, colour)
        : inked(falling ? `rotate(${-400 / l}) scale(.8)` : "", body),
      conditions.includes("sinking") && flood(rig),
      badges(rig, conditions),
    ),
  );
}
