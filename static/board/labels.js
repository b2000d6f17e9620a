/** Names, speeds and captions. They look the same on the board, in the lab and in a file. */

import { ownerColour, PALETTE, SQUARE } from "../art/palette.js";
import { lasting } from "../lib/hazards.js";
import { marksOf, markText } from "../lib/marks.js";
import { html, useMemo } from "../vendor/preact.js";
import { bounds, isStanding, spotOf } from "./geometry.js";
import { placed } from "./placing.js";
import { isDown, sharesAmong } from "./scenery.js";

/** @import {Rect, Thing} from "../types.js" */
/** @import {Room, Wish} from "./placing.js" */

/**
 * @typedef {Wish & {id?: string, fill?: string, edge?: string, round?: boolean}} Label
 *   One with an `id` moves with that thing. A `bare` one has no pill, and a `tied` one always has
 *   a line to its subject. That to a `round` subject ends in a dot on its rim.
 */

const { ink, cream } = PALETTE;

export const FONT = "Helvetica, Arial, sans-serif";

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = `700 13px ${FONT}`;

/** @type {Map<string, number>} */
const widths = new Map();

/** @param {string} text @param {{bare?: boolean}} label */
function sizeOf(text, { bare }) {
  const width = widths.get(text) ?? ruler.measureText(text).width;
  widths.set(text, width);
  return bare ? [(width * 12) / 13 + 4, 15] : [Math.max(width + 16, 21), 21];
}

/** The point of a rect that is nearest to the middle of another. @type {(rect: Rect, to: Rect) => number[]} */
const nearest = (rect, to) =>
  [0, 1].map((n) => Math.max(rect[n], Math.min(to[n] + to[n + 2] / 2, rect[n] + rect[n + 2])));

/** The point on a round token's rim that faces its label. @type {(token: Rect, to: Rect) => number[]} */
function rimOf(token, to) {
  const middle = [token[0] + token[2] / 2, token[1] + token[3] / 2];
  const way = nearest(to, token).map((at, n) => at - middle[n]);
  const share = (0.8 * (token[2] / 2 - RING)) / (Math.hypot(...way) || 1);
  return middle.map((at, n) => at + way[n] * share);
}

/** @param {Label & {text: string, place: Rect, moved: boolean}} label @param {number} pixel */
function drawn(label, pixel) {
  const { id, text, place, rect, bare, fill = ink, edge = fill === cream ? ink : cream } = label;
  const [width, height] = sizeOf(text, label);
  const [x, y] = (label.round ? rimOf : nearest)(rect, place);
  const tie = [nearest(place, [x, y, 0, 0]), [x, y]].map((end) =>
    end.map((at, n) => (at - place[n]) / pixel),
  );
  const words = { x: width / 2, y: height / 2 + 4.4 };
  return html`<g data-label=${id}>
    <g transform="translate(${place[0] * SQUARE} ${place[1] * SQUARE}) scale(${pixel * SQUARE})"
      font-family=${FONT} font-size=${bare ? 12 : 13} font-weight="700" text-anchor="middle"
      stroke-linejoin="round" stroke-linecap="round">
      ${
        (label.moved || label.tied) &&
        html`<path d="M${tie.join("L")}" stroke=${ink} stroke-width="3.2" />
          <path d="M${tie.join("L")}" stroke=${edge} stroke-width="1.6" />
          ${label.round && html`<circle cx=${tie[1][0]} cy=${tie[1][1]} r="2.2" fill=${edge} stroke=${ink} />`}`
      }
      <rect class="label" x="1" y="1" width=${width - 2} height=${height - 2} rx=${height / 2 - 1}
        fill=${bare ? "none" : fill} stroke=${bare ? "none" : edge} stroke-width="2" />
      ${bare && html`<text ...${words} stroke=${ink} stroke-width="3.5">${text}</text>`}
      <text ...${words} fill=${fill === cream ? ink : "#fff"}>${text}</text>
    </g>
  </g>`;
}

/** Most stay as they are when one moves. @param {{label: Parameters<typeof drawn>[0], pixel: number}} props */
const Drawn = ({ label, pixel }) =>
  useMemo(() => drawn(label, pixel), [JSON.stringify(label), pixel]);

/** The first lie on top, so that no line crosses them. @param {{labels: Label[]} & Room} props */
export const Labels = ({ labels, ...room }) =>
  html`<g class="labels" aria-hidden="true" pointer-events="none">
    ${placed(labels, room, sizeOf)
      .reverse()
      .map((label) => html`<${Drawn} key=${label.id} label=${label} pixel=${room.pixel} />`)}
  </g>`;

/** @param {string} name */
function short(name) {
  const letters = [...name];
  return letters.length > 32 ? `${letters.slice(0, 31).join("")}…` : name;
}

/** "Goblin 3" goes by 3, "Sir Odo" by Odo, and "Fruit seller" by Fruit. @param {string} name */
const nickname = (name) => short(name.match(/ ([\p{Lu}\d]\S*)$/u)?.[1] ?? name.split(" ")[0]);

/** "Light chariot 3" goes by "chariot 3", and then by "#3". @param {string} name */
function shorterNames(name) {
  const [, word = name, number] = name.match(/(\S+)(?: (\d+))?$/) ?? [];
  return number ? [short(`${word} ${number}`), short(`#${number}`)] : [short(word)];
}

/** Astern first, where it covers neither the way ahead nor the next lane. */
const ASTERN = { north: "sewn", east: "wsne", south: "news", west: "esnw" };

/** The pixels that a square needs before such a label is worth its room. */
const LEGIBLE = { height: 8, afoot: 11, aboard: 17 };
/** The squares of a deck that can bear the names of its crew. */
const ROOMY = 18;
const CROWD = 3;
/** A side's ring stands out of its squares by this much. */
const RING = 0.15;

/** With its ring. @param {Rect} rect @param {import("./scenery.js").Share} [share] @returns {Rect} */
function tokenOf(rect, share) {
  if (!share) return bounds([rect], RING);
  const { x, y } = spotOf({ rect });
  return bounds([[x + share.dx, y + share.dy, 0, 0]], (rect[2] / 2 + RING) * share.scale);
}

/** A conjured wall is a row of objects, and the middle one bears its name. @param {Thing[]} things */
function middlesOfWalls(things) {
  /** @type {Map<string, Thing[]>} */
  const rows = new Map();
  for (const thing of things) {
    if (thing.row) rows.set(thing.row, [...(rows.get(thing.row) ?? []), thing]);
  }
  return new Set([...rows.values()].map((row) => row[row.length >> 1]));
}

/**
 * The labels of a scene, and what they keep clear of.
 * @param {Thing[]} things
 * @param {number} pixel
 * @param {{captions?: Label[], chosen?: string[], line?: Rect}} [first] These get the best places.
 *   The chosen are named at any zoom, and a finish line is kept in sight.
 */
export function labelled(things, pixel, { captions = [], chosen = [], line } = {}) {
  const pieces = things.filter(({ type }) => type === "vehicle" || type === "creature");
  const shares = sharesAmong(pieces);
  const tokens = new Map(pieces.map(({ id, rect }) => [id, tokenOf(rect, shares.get(id))]));
  const roomy = pieces.filter(({ hull }) => hull && hull[2] * hull[3] >= ROOMY).map(({ id }) => id);
  const walls = middlesOfWalls(things.filter(isStanding));

  const held = new Set(pieces.map(({ grappler, driver }) => grappler && driver));

  const borne = pieces.flatMap(({ marks = [] }) => marks.map(({ name }) => name));
  /** What a crowd shares is left to its pips. */
  const common = new Set(
    [...new Set(borne)].filter((name) => borne.filter((one) => one === name).length >= CROWD),
  );

  /** @param {Thing} thing @returns {Label | never[]} */
  function labelOf(thing) {
    const { id, name, facing, speed, altitude = 0, aboard, rises } = thing;
    const [rect, picked] = [tokens.get(id) ?? thing.rect, chosen.includes(id)];
    /** The longest texts, where there is room. Marks are named whole, or counted. @param {string} text */
    const marked = (text) => {
      const marks = marksOf(thing).filter(
        ({ name, condition }) => facing || (condition !== "prone" && (picked || !common.has(name))),
      );
      // "Asleep" says all that "Sleep" does.
      const states = marks.filter((mark) => mark.condition).map((mark) => mark.name.toLowerCase());
      const words = marks
        .filter(
          (mark) => mark.condition || !states.some((one) => one.includes(mark.name.toLowerCase())),
        )
        .map(markText);
      const fewer = [3, 2, 1].filter((count) => count <= words.length);
      return fewer.map((count) => {
        const rest = words.length > count ? ` & ${words.length - count} more` : "";
        return `${text} · ${words.slice(0, count).map(short).join(", ")}${rest}`;
      });
    };
    if (thing.hazard || walls.has(thing)) {
      const texts = [[short(name), lasting(thing)].filter(Boolean).join(" · "), short(name)];
      return { id, rect, texts, bare: true, sides: "onsew", reach: 1 };
    }
    if (facing) {
      const still = thing.lashed_to?.length ? "grappled" : "stopped";
      const pace = (speed ? `${speed} ft` : still) + (altitude > 0 ? ` ↑${altitude}` : "");
      const figures = thing.sits_out ? `${pace} · new driver: sits out` : pace;
      const plight = [
        thing.grappler && "driver held",
        thing.hooked?.length && "hooked",
        typeof thing.burning === "number" && "on fire",
        thing.prize && "a prize",
      ];
      const whole = [short(name), figures, ...plight].filter(Boolean).join(" · ");
      // However short, it says whose it is. That it stands still is the first thing to go.
      const names = [short(name), ...shorterNames(name)];
      const paced = names.map((one) => `${one} · ${pace}`);
      const briefer = speed || altitude > 0 ? paced : paced.slice(0, 2);
      const texts = [...new Set([...marked(whole), whole, ...briefer, ...names])];
      const edge = ownerColour(thing.colour);
      return { id, rect, texts, edge, sides: ASTERN[facing], reach: picked ? 3 : 1, tied: true };
    }
    if (
      !(picked || altitude) &&
      LEGIBLE[rises ? "height" : aboard ? "aboard" : "afoot"] * pixel > 1
    )
      return [];
    if (rises && thing.rect[2] * thing.rect[3] === 1) return [];
    if (rises) return { id, rect, texts: [`↑${rises}`], bare: true };
    const deck = aboard && roomy.includes(aboard) ? tokens.get(aboard) : undefined;
    const tied = shares.has(id);
    const reach = picked || tied ? 4 : aboard ? 1 : 0;
    const up = altitude > 0 && !aboard ? ` ↑${altitude}` : "";
    const fate = ["disabled", "dying", "stable"].includes(thing.state)
      ? [`${short(name)} · ${thing.state}`]
      : held.has(id)
        ? [`${short(name)} · held`]
        : marked(short(name) + up);
    const texts = [...fate, short(name) + up, nickname(name) + up];
    return { id, rect, texts, bare: true, round: !thing.mount, deck, reach, tied };
  }

  /** @param {Thing} thing */
  const rank = ({ id, facing, aboard, rises, hazard }) =>
    (facing ? 0 : rises ? 6 : hazard ? 5 : aboard ? 4 : 3) - (chosen.includes(id) ? 2 : 0);
  const ridden = new Set(things.map(({ mount }) => mount));
  const creatures = pieces.filter(({ id, facing }) => !(facing || ridden.has(id)));
  const trodden = new Set(creatures.filter((one) => !isDown(one)).map(({ rect }) => String(rect)));
  /** Her name would be taken for that of whoever stands over her. @param {Thing} thing */
  const isCovered = (thing) => isDown(thing) && trodden.has(String(thing.rect));
  const named = things.filter(
    (thing) =>
      isStanding(thing) &&
      !ridden.has(thing.id) &&
      (!isCovered(thing) || chosen.includes(thing.id)) &&
      (tokens.has(thing.id) || thing.rises || thing.hazard || walls.has(thing)),
  );
  const small = things.filter(({ type, rect }) => type === "object" && rect[2] * rect[3] <= 4);
  return {
    labels: [...captions, ...named.sort((a, b) => rank(a) - rank(b)).flatMap(labelOf)],
    tokens: [...tokens.values()],
    faces: creatures.flatMap((one) => (isCovered(one) ? [] : [tokens.get(one.id) ?? one.rect])),
    spared: small.map(({ rect }) => rect),
    // One block of a wall tells no more than the next, but a pillar may be what she must miss.
    landmarks: [
      ...small.filter((one) => one.solid && !one.kind?.includes("wall")).map(({ rect }) => rect),
      ...(line ? [line] : []),
    ],
    pixel,
  };
}
