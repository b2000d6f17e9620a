/** One diagram, drawn the same on the screen, on paper and in a file. */

import { PALETTE, SQUARE } from "../art/palette.js";
import { bounds, box, spotOf, transformOf } from "../board/geometry.js";
import { Labels } from "../board/labels.js";
import { Art, described, Ground } from "../board/scenery.js";
import { ordinal, percent } from "../lib/words.js";
import { html } from "../vendor/preact.js";
import { colourOf, isMet, worded } from "./labels.js";
import { groundMark, labelsOf, lineMark } from "./marks.js";

/** @import {Rect, Thing} from "../types.js" */
/** @import {ContactOdds, Diagram, RestingOption, LabView} from "../types.js" */

const FINGER = 44;
/** In a picture of fewer pixels across, a label would hide much of the turning area. */
const NARROW = 300;
/** The pixels that a label needs above the area. */
const HEADROOM = 28;

/** @param {Rect} rect @param {number} width @param {number} height @returns {Rect} */
function fitted([x, y, across, down], width, height) {
  const scale = Math.min(width / across, height / down);
  const [wider, taller] = [width / scale, height / scale];
  return [x - (wider - across) / 2, y - (taller - down) / 2, wider, taller];
}

/**
 * The squares that a picture of this many pixels shows. It stays put while the things fit in it.
 * @param {LabView} view @param {number} width @param {number} height
 */
export function sightOf({ frame, things }, width, height) {
  const margin = Math.max(frame[2], frame[3]) * 0.05;
  const [x, y, wide, high] = bounds([frame], margin);
  const above = width < NARROW ? Math.max((HEADROOM * high) / (height - HEADROOM) - margin, 0) : 0;
  const usual = fitted([x, y - above, wide, high + above], width, height);
  const all = bounds([frame, ...things.map(({ rect }) => rect)]);
  const [, , across, down] = bounds([usual, all]);
  const fits = across - usual[2] + down - usual[3] < 1e-6;
  return fits ? usual : fitted(bounds([all], margin / 2), width, height);
}

/** @param {{thing: Thing}} props */
const Drawn = ({ thing }) =>
  html`<g transform=${transformOf(spotOf(thing))}><${Art} thing=${thing} /></g>`;

/** The vehicle with its driver, somewhere else. @param {{view: LabView, spot: number[]}} props */
function Rig({ view: { vehicle, driver }, spot: [x, y, angle] }) {
  const home = spotOf(vehicle);
  const back = transformOf({ x: -home.x, y: -home.y, angle: 0 });
  return html`<g transform="${transformOf({ x, y, angle: angle - home.angle })} ${back}">
    <${Drawn} thing=${vehicle} /><${Drawn} thing=${driver} />
  </g>`;
}

/** @param {Diagram} diagram @param {number} phase A step, or part-way between two. */
function spotAt({ placements }, phase) {
  const [from, to] = [placements[Math.floor(phase)], placements[Math.ceil(phase)]];
  return from.map((value, n) => value + (to[n] - value) * (phase % 1));
}

/** The nearest upright rect to a rig that has moved. @param {Thing} vehicle @param {number[]} spot @returns {Rect} */
function footprint(vehicle, [x, y, angle]) {
  const sides = vehicle.rect.slice(2);
  const turned = Math.round((angle - spotOf(vehicle).angle) / 90) % 2;
  const [across, down] = turned ? sides.reverse() : sides;
  return [x - across / 2, y - down / 2, across, down];
}

/** @param {Thing} a @param {Thing} b */
export const largestFirst = (a, b) => b.rect[2] * b.rect[3] - a.rect[2] * a.rect[3];

/**
 * Where room is short, a thing gets only its number, and the list below gives the rest.
 * @param {ContactOdds | undefined} verdict @param {number} turn Its place in the order, or 0.
 * @param {boolean} narrow @param {boolean} brief
 */
function captions(verdict, turn, narrow, brief) {
  if (turn) return [brief ? String(turn) : `${ordinal(turn)}: ${worded(verdict)}`];
  if (!verdict || verdict.sheltered || verdict.reached === null) return [worded(verdict, brief)];
  const reached = percent(verdict.reached);
  return narrow ? [`${reached} reach`] : [`${reached} to get there`, worded(verdict)];
}

/** A diagram needs all of its labels. @param {import("./labels.js").Label} label */
const asWish = ({ rect, text, fill = PALETTE.cream, sideways }) => ({
  rect,
  texts: [text],
  fill,
  sides: sideways ? "ewns" : "nsew",
  reach: 10,
  always: true,
});

/** @param {{rect: Rect, colour: string, unit: number, dashed?: boolean}} props */
const Ring = ({ rect, colour, unit, dashed }) =>
  html`<rect ...${box(rect)} rx="6" fill="none" stroke=${colour} stroke-width=${3 * unit}
    stroke-dasharray=${dashed && `${7 * unit} ${5 * unit}`} />`;

/**
 * @param {{view: LabView, diagram: Diagram, step: number, phase?: number, sight: Rect, width: number,
 *   zoom: number, place?: RestingOption, handle?: (index: number, things: Thing[]) => object}} props
 *   `width` is in pixels, and `zoom` enlarges lines and labels. `handle` makes a thing movable.
 */
export function Picture({ view, diagram, step, phase = step, sight, width, zoom, place, handle }) {
  const { vehicle, resolution, setup } = view;
  const pixel = (sight[2] / width) * zoom;
  const unit = pixel * SQUARE;
  const resolving = diagram.key === "wide" && setup.resolved > 0 ? resolution : null;
  const now = (/** @type {Thing} */ thing) =>
    resolving?.things.find(({ id }) => id === thing.id) ?? thing;

  const marks = diagram.marks.filter(({ steps, mark }) =>
    resolving ? mark === "area" : steps.includes(step),
  );
  const layer = (/** @type {typeof lineMark} */ draw) =>
    marks.map((mark) => {
      const drawn = draw(mark, unit, resolving ? 0 : phase);
      return drawn && html`<g data-mark=${mark.mark}>${drawn}</g>`;
    });

  const [spot, home] = [spotAt(diagram, phase), spotOf(vehicle)];
  const away = !resolving && String(spot) !== String([home.x, home.y, home.angle]);
  const judged = diagram.judged.includes(step) || Boolean(resolving);
  const things = view.things.map(now);
  const queue = diagram.key === "wide" ? (resolution?.queue ?? []) : [];
  const narrow = width / zoom < NARROW;
  const brief = narrow && things.length > 1;

  const areas = marks.flatMap((mark) => (mark.mark === "area" ? [mark.rect] : []));
  const labels = marks.flatMap(labelsOf);
  for (const { id, rect } of judged ? things : []) {
    const [verdict, turn] = [diagram.verdicts[id], queue.indexOf(id)];
    const done = resolving && turn < setup.resolved;
    if (!done && (isMet(verdict) || !brief)) {
      const texts = captions(verdict, queue.length > 1 ? turn + 1 : 0, narrow, brief);
      labels.push(...texts.map((text) => ({ rect, text, fill: colourOf(verdict) })));
    }
  }
  if (resolving) {
    labels.push({ rect: place?.rect ?? now(vehicle).rect, text: resolving.condition });
  }

  /** @param {Thing} thing */
  function piece(thing) {
    const verdict = diagram.verdicts[thing.id];
    const reach = Math.max(0, ((FINGER * pixel) / zoom - Math.min(...thing.rect.slice(2))) / 2);
    const met =
      judged && isMet(verdict) && !(resolving && queue.indexOf(thing.id) !== setup.resolved);
    return html`<g key=${thing.id} data-id=${thing.id} ...${handle?.(things.indexOf(thing), things)}
      aria-label=${handle && `${described(thing)}: ${worded(verdict)}`}>
      ${handle && html`<rect ...${box(bounds([thing.rect], reach))} fill="transparent" />`}
      <${Drawn} thing=${thing} />
      ${met && html`<${Ring} rect=${thing.rect} colour=${colourOf(verdict)} unit=${unit * 0.8} />`}
    </g>`;
  }

  return html`<${Ground} setting=${view.setting} extent=${bounds([sight], 1)} />
    ${layer(groundMark)}
    <g data-rig="start" opacity=${(away && step > 0) || (resolving && place) ? 0.35 : 1}>
      <${Drawn} thing=${now(vehicle)} /><${Drawn} thing=${now(view.driver)} />
    </g>
    ${away && html`<g data-rig="moved" opacity=${step ? 1 : 0.6}><${Rig} view=${view} spot=${spot} /></g>`}
    ${
      resolving &&
      place &&
      html`<g data-rig="resting">
        <${Drawn} thing=${{ ...now(vehicle), rect: place.rect, facing: place.pose[2] }} />
        <${Ring} rect=${place.rect} colour=${PALETTE.ink} unit=${unit} dashed />
      </g>`
    }
    ${layer(lineMark)}
    ${[...things].sort(largestFirst).map(piece)}
    <${Labels} labels=${labels.map(asWish)} pixel=${pixel} sight=${sight}
      tokens=${[...things.map(({ rect }) => rect), ...(narrow ? areas : [])]}
      spared=${[vehicle.rect, footprint(vehicle, spot)]} />`;
}
