/** The ground and the things on it, drawn the same on the board and in every picture of one. */

import { CreatureArt } from "../art/creature.js";
import { FinishLine, GroundDefs, GroundPatch, groundFill } from "../art/ground.js";
import { HazardArt } from "../art/hazard.js";
import { ObjectArt, WallArt } from "../art/object.js";
import { SEA_SQUARE, SQUARE } from "../art/palette.js";
import { Pips } from "../art/pips.js";
import { SideRing } from "../art/sides.js";
import { SquareDefs } from "../art/squares.js";
import { VehicleArt } from "../art/vehicle.js";
import { lasting } from "../lib/hazards.js";
import { marksOf, markText } from "../lib/marks.js";
import { plain } from "../lib/words.js";
import { Component, html } from "../vendor/preact.js";
import { AHEAD, box, isStanding, spotOf, transformOf } from "./geometry.js";

/** @import {Rect, Setting, Thing} from "../types.js" */

/** @typedef {{dx: number, dy: number, scale: number}} Share How far off the middle, in squares, and how small. */

const SEA = SEA_SQUARE * SQUARE;

/** From afar the 5-ft squares fade, and leave the chart's. */
const FADING = "opacity: calc((5 - var(--pixel, 1)) / 2)";

/** Once in a page. */
export const Defs = () =>
  html`<${GroundDefs} /><${SquareDefs} />
    <defs>
      <pattern id="grid" width=${SQUARE} height=${SQUARE} patternUnits="userSpaceOnUse">
        <path d="M0 0H${SQUARE}M0 0V${SQUARE}" stroke="#1d130c" stroke-opacity="0.22" stroke-width="2.4" />
      </pattern>
      <pattern id="sea-grid" width=${SEA} height=${SEA} patternUnits="userSpaceOnUse">
        <path d="M0 0H${SEA}M0 0V${SEA}M${SEA} 0V${SEA}H0" fill="none" stroke="#0c2a3a" stroke-opacity="0.3" stroke-width="9" />
      </pattern>
    </defs>`;

/** A map goes in as children. `line` is the finish line with what it runs on.
 * @param {{setting: Setting, extent: Rect, line?: Rect, children?: unknown}} props */
export const Ground = ({ setting, extent, line, children }) =>
  html`<rect ...${box(extent)} fill=${groundFill(setting.terrain)} />
    ${children}
    ${setting.ground.map((patch) => html`<${GroundPatch} ...${patch} />`)}
    ${line && html`<g opacity="0.3"><${FinishLine} x=${line[0]} y=${line[1]} width=${line[2]} height=${line[3]} /></g>`}
    ${setting.race && html`<${FinishLine} ...${setting.race} /><${Crossing} ...${setting.race} />`}
    ${setting.objective?.area && html`<${GoalArea} ...${setting.objective.area} />`}
    <rect ...${box(extent)} fill="url(#grid)" style=${setting.options.rules === "naval" ? FADING : ""} />
    ${setting.options.rules === "naval" && html`<rect ...${box(extent)} class="sea-grid" fill="url(#sea-grid)" />`}`;

/** An arrow through the finish line, the way that it is crossed. @param {import("../types.js").Race} race */
function Crossing({ x, y, width, height, facing }) {
  const [[dx, dy], size] = [AHEAD[facing], scaled(Math.max(width, height, 8) / 8)];
  const [across, down] = [dx * size, dy * size];
  return html`<path d="M1.5 0 .3-1v.6h-1.6v.8H.3V1z" fill="#fff" stroke="#1d130c" stroke-width=".14" stroke-linejoin="round"
    role="img" aria-label="The finish line, crossed going ${facing}"
    transform="matrix(${[across, down, -down, across, scaled(x + width / 2), scaled(y + height / 2)]})" />`;
}

/** @param {import("../types.js").Area} area */
function GoalArea({ x, y, width, height }) {
  const frame = box([x, y, width, height]);
  const size = Math.min(frame.width / 4, frame.height / 2, 240);
  return html`<g class="goal-area" role="img" aria-label="The goal, at ${x}, ${y}">
    <rect ...${frame} fill="#7dffa0" fill-opacity="0.3" stroke="#14562a" stroke-width="9" />
    <rect ...${frame} fill="none" stroke="#fff" stroke-width="5" stroke-dasharray="20 20" />
    <text x=${frame.x + frame.width / 2} y=${frame.y + frame.height / 2} font-size=${size} font-weight="700"
      fill="#14562a" opacity="0.75" text-anchor="middle" dominant-baseline="central">GOAL</text>
  </g>`;
}

/** A rider shares her mount's space, and leaves its picture in sight. @param {Thing} thing */
const saddle = ({ rect, mount }) =>
  mount ? `translate(${scaled(rect[2] / 4)} ${scaled(-rect[2] / 4)}) scale(.55)` : undefined;

/** @param {Share} [share] */
const aside = (share) =>
  share && `translate(${scaled(share.dx)} ${scaled(share.dy)}) scale(${share.scale})`;

/** Its half sizes, and how far her deck is off its middle, as she faces north. @param {Thing} ship */
function berthOf({ rect, hull = rect, facing = "north" }) {
  const [berth, deck] = [rect, hull].map((own) => spotOf({ rect: own }));
  const [[fx, fy], dx, dy] = [AHEAD[facing], deck.x - berth.x, deck.y - berth.y];
  const [w, l] = fx ? [rect[3], rect[2]] : [rect[2], rect[3]];
  return [w / 2, l / 2, fx * dy - fy * dx, -fx * dx - fy * dy].map(scaled);
}

/** Centred on the origin, facing north. @param {{thing: Thing, open?: boolean}} props */
export function Art({ thing, open }) {
  const [, , width, height] = thing.rect;
  if (thing.type === "vehicle") {
    return html`<${VehicleArt} ...${thing} teamLength=${thing.team_length} team=${thing.pullers} open=${open}
      berth=${thing.berth && berthOf(thing)} conditions=${[...thing.conditions, ...thing.adrift]} />`;
  }
  if (thing.type === "creature") {
    const lying = thing.marks.filter(({ condition }) => condition === "prone").map(() => "prone");
    const aloft = thing.altitude > 0 && !thing.aboard && !thing.mount;
    return html`${aloft && html`<circle cx=${scaled(0.3)} cy=${scaled(0.4)} r=${scaled(width / 2.2)} opacity="0.3" />`}
      <${CreatureArt} ...${thing} conditions=${lying} space=${width} />
      <${Pips} marks=${thing.marks} space=${width} />`;
  }
  if (thing.hazard && thing.state !== "destroyed") return html`<${HazardArt} ...${thing} />`;
  return html`<${ObjectArt} ...${thing} width=${width} height=${height} />`;
}

/** @param {Thing} thing */
export function described(thing) {
  const { name, rect, facing, speed, state, hidden, side, conditions = [] } = thing;
  const moving = facing ? [`facing ${facing}`, `${speed} ft`] : [];
  if (thing.type === "creature" && thing.altitude && !thing.aboard)
    moving.push(`${thing.altitude} ft up`);
  const marks = [
    state !== "sound" && state,
    ...(facing ? conditions : []),
    ...marksOf(thing).map((mark) => (mark.condition ? plain(mark.condition) : markText(mark))),
    typeof thing.burning === "number" && "on fire",
    lasting(thing),
    thing.prize && "a prize",
    hidden && "hidden",
    side && `side ${side}`,
  ];
  return [name, `at ${rect[0]}, ${rect[1]}`, ...moving, ...marks].filter(Boolean).join(", ");
}

/** @type {typeof Component<{thing: Thing, side: number, open: boolean, shift?: string}>} */
const ThingComponent = Component;

/** Drawn again only when the thing changes. */
class Piece extends ThingComponent {
  /** @param {Piece["props"]} next */
  shouldComponentUpdate(next) {
    const { thing, side, open, shift } = this.props;
    return next.thing !== thing || next.side !== side || next.open !== open || next.shift !== shift;
  }

  render() {
    const { thing, side, open, shift } = this.props;
    const [, , width, height] = thing.rect;
    const shared = { "data-id": thing.id, class: thing.type, opacity: thing.hidden && 0.55 };
    if (thing.type === "wall") {
      const [[x1, y1], [x2, y2]] = [thing.from, thing.to].map((end) => end.map(scaled));
      return html`<g ...${shared} aria-hidden="true">
        <path d="M${x1} ${y1}L${x2} ${y2}" stroke="transparent" stroke-width="20" />
        <${WallArt} ...${thing} />
      </g>`;
    }
    const upright =
      thing.facing === "east" || thing.facing === "west" ? [height, width] : [width, height];
    const within = [shift, saddle(thing)].join(" ").trim() || undefined;
    return html`<g ...${shared} transform=${transformOf(spotOf(thing))} role="img"
      aria-label=${described(thing)}>
      <rect ...${box([-upright[0] / 2, -upright[1] / 2, upright[0], upright[1]])} fill="transparent" transform=${within} />
      <g pointer-events="none" transform=${within}>
        <${SideRing} side=${side} name=${thing.side} size=${upright} round=${!thing.facing}>
          <${Art} thing=${thing} open=${open} />
        <//>
      </g>
    </g>`;
  }
}

/** @param {number} squares */
const scaled = (squares) => squares * SQUARE;

const LAYERS = { object: 0, wall: 1, vehicle: 2, creature: 3 };

/** @param {Thing} thing @param {string[]} conditions */
const hasAny = ({ marks = [] }, conditions) =>
  marks.some(({ condition }) => conditions.includes(condition ?? ""));

/** She is drawn beneath all who are up, unless a mount would hide her. @param {Thing} thing */
export const isDown = (thing) =>
  thing.type === "creature" &&
  !thing.mount &&
  (["dead", "dying", "stable"].includes(thing.state) ||
    hasAny(thing, ["asleep", "helpless", "paralyzed"]));

/** @param {Thing} thing */
const isAfoot = (thing) => thing.type === "creature" && !thing.mount && !isDown(thing);

/**
 * Those who are up and in the same space stand round its middle, smaller, so that each is seen.
 * @param {Thing[]} things @returns {Map<string, Share>}
 */
export function sharesAmong(things) {
  /** @type {Map<string, Thing[]>} */
  const spaces = new Map();
  for (const one of things.filter(isAfoot))
    spaces.set(String(one.rect), [...(spaces.get(String(one.rect)) ?? []), one]);
  const shares = new Map();
  for (const all of spaces.values()) {
    if (all.length < 2) continue;
    const scale = Math.max(0.8 / Math.sqrt(all.length), 0.3);
    all.forEach(({ id, rect }, n) => {
      const [angle, off] = [2 * Math.PI * (n / all.length - 3 / 8), rect[2] * 0.32];
      shares.set(id, { dx: off * Math.cos(angle), dy: off * Math.sin(angle), scale });
    });
  }
  for (const { id, mount } of things) if (shares.has(mount)) shares.set(id, shares.get(mount));
  return shares;
}

/** @param {Thing} thing */
function layerOf(thing) {
  const { type, hazard, aboard, mount } = thing;
  // The smaller lie on the larger, who show round them.
  if (type === "creature" && !mount) return isDown(thing) ? 2.6 : 3 + 0.5 / thing.rect[2];
  return hazard && !aboard ? -1 : mount ? 4 : type === "object" && aboard ? 2.5 : LAYERS[type];
}

/** @param {Thing} thing */
const bulkOf = ({ type, rect }) => (type === "vehicle" ? rect[2] * rect[3] : 0);

/** Riders end up on top of their vehicles, and no vehicle is buried under a larger one. @param {Thing[]} things */
export const stacked = (things) =>
  [...things].sort(
    (a, b) =>
      layerOf(a) - layerOf(b) ||
      Number(b.state === "destroyed" || b.state === "dead") -
        Number(a.state === "destroyed" || a.state === "dead") ||
      (a.altitude ?? 0) - (b.altitude ?? 0) ||
      bulkOf(b) - bulkOf(a),
  );

/**
 * The vehicles with two sides aboard, or with a passenger whose turn it is.
 * @param {Thing[]} things @param {string[]} [acting]
 */
export function decksInPlay(things, acting = []) {
  /** @type {Map<string, string>} */
  const holders = new Map();
  /** @type {Set<string>} */
  const decks = new Set();
  for (const { id, aboard, side } of things.filter(isStanding)) {
    if (!aboard) continue;
    if (side && !holders.has(aboard)) holders.set(aboard, side.toLowerCase());
    const boarded = side && holders.get(aboard) !== side.toLowerCase();
    if (boarded || (acting.includes(id) && !acting.includes(aboard))) decks.add(aboard);
  }
  return [...decks];
}

/** @param {{things: Thing[], sides?: string[], decks?: string[], shares?: Map<string, Share>}} props */
export const Pieces = ({ things, sides = [], decks = [], shares = sharesAmong(things) }) =>
  things.map((thing) => {
    const side = isStanding(thing) ? sides.indexOf(thing.side?.toLowerCase() ?? "") : -1;
    return html`<${Piece} key=${thing.id} thing=${thing} side=${side} open=${decks.includes(thing.id)}
      shift=${aside(shares.get(thing.id))} />`;
  });

/** A thing alone, for a button or a card. Long ones lie on their side. @param {{thing: Thing}} props */
export function Portrait({ thing }) {
  const sides =
    thing.type === "vehicle"
      ? [thing.length + thing.team_length, thing.width]
      : thing.rect.slice(2);
  const [width, height] = sides.map((side) =>
    scaled(side + (thing.type === "vehicle" ? 0.8 : 0.1)),
  );
  return html`<svg class="portrait" aria-hidden="true"
    viewBox="${-width / 2} ${-height / 2} ${width} ${height}">
    <g transform=${thing.type === "vehicle" && "rotate(90)"}><${Art} thing=${{ ...thing, berth: null }} /></g>
  </svg>`;
}
