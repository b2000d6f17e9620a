/** One diagram, drawn the same on the screen, on paper and in a file. */

import { PALETTE, SQUARE } from "../art/palette.js";
import { bounds, box, spotOf, transformOf } from "../board/geometry.js";
import { Art, described, Ground } from "../board/scenery.js";
import { html } from "../vendor/preact.js";
import { colourOf, isMet, Labels, ordinal, worded } from "./labels.js";
import { GROUND_MARKS, LINE_MARKS, labelOf } from "./marks.js";

/** @import {Rect, Thing} from "../types.js" */
/** @import {Label} from "./labels.js" */
/** @import {Diagram, Place, View} from "./types.js" */

const FINGER = 44;

/** @param {Rect} rect @param {number} width @param {number} height @returns {Rect} */
function fitted([x, y, across, down], width, height) {
  const scale = Math.min(width / across, height / down);
  const [wider, taller] = [width / scale, height / scale];
  return [x - (wider - across) / 2, y - (taller - down) / 2, wider, taller];
}

/**
 * The squares that a picture of this many pixels shows. It stays put while the things fit in it.
 * @param {View} view @param {number} width @param {number} height
 */
export function sightOf({ frame, things }, width, height) {
  const margin = Math.max(frame[2], frame[3]) * 0.07;
  const usual = fitted(bounds([frame], margin), width, height);
  const all = bounds([frame, ...things.map(({ rect }) => rect)]);
  const [, , across, down] = bounds([usual, all]);
  const fits = across - usual[2] + down - usual[3] < 1e-6;
  return fits ? usual : fitted(bounds([all], margin / 2), width, height);
}

/** @param {{thing: Thing}} props */
const Drawn = ({ thing }) =>
  html`<g transform=${transformOf(spotOf(thing))}><${Art} thing=${thing} /></g>`;

/** The vehicle with its driver, somewhere else. @param {{view: View, spot: number[]}} props */
function Rig({ view: { vehicle, driver }, spot: [x, y, angle] }) {
  const home = spotOf(vehicle);
  const back = transformOf({ x: -home.x, y: -home.y, angle: 0 });
  return html`<g transform="${transformOf({ x, y, angle: angle - home.angle })} ${back}">
    <${Drawn} thing=${vehicle} /><${Drawn} thing=${driver} />
  </g>`;
}

/** @param {Diagram} diagram @param {number} phase A step, or part-way between two. */
function spotAt({ spots }, phase) {
  const [from, to] = [spots[Math.floor(phase)], spots[Math.ceil(phase)]];
  return from.map((value, n) => value + (to[n] - value) * (phase % 1));
}

/** @param {Thing} vehicle @param {number[]} spot @returns {Rect} */
function footprint(vehicle, [x, y, angle]) {
  const sides = [vehicle.width, vehicle.length + vehicle.team_length];
  const [across, down] = Math.round(angle / 90) % 2 ? sides.reverse() : sides;
  return [x - across / 2, y - down / 2, across, down];
}

/** @param {{rect: Rect, colour: string, unit: number, dashed?: boolean}} props */
const Ring = ({ rect, colour, unit, dashed }) =>
  html`<rect ...${box(rect)} rx="6" fill="none" stroke=${colour} stroke-width=${3 * unit}
    stroke-dasharray=${dashed && `${7 * unit} ${5 * unit}`} />`;

/**
 * @param {{view: View, diagram: Diagram, step: number, phase?: number, sight: Rect, width: number,
 *   zoom: number, place?: Place, handle?: (thing: Thing, index: number) => object}} props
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
  const layer = (/** @type {typeof LINE_MARKS} */ pens) =>
    marks.map(
      (mark) =>
        pens[mark.mark] &&
        html`<g data-mark=${mark.mark}>${pens[mark.mark](mark, { unit, phase: resolving ? 0 : phase })}</g>`,
    );

  const [spot, home] = [spotAt(diagram, phase), spotOf(vehicle)];
  const away = !resolving && String(spot) !== String([home.x, home.y, home.angle]);
  const judged = diagram.judged.includes(step) || Boolean(resolving);
  const things = view.things.map(now);
  const queue = diagram.key === "wide" ? (resolution?.queue ?? []) : [];
  const brief = things.length > 2 && width / zoom < 300;

  /** @type {Label[]} */
  const labels = marks.filter(({ mark }) => mark === "label").map(labelOf);
  for (const { id, rect } of judged ? things : []) {
    const [verdict, turn] = [diagram.verdicts[id], queue.indexOf(id)];
    const done = resolving && turn < setup.resolved;
    const number = queue.length > 1 && turn >= 0 ? `${ordinal(turn + 1)}: ` : "";
    if (!done && (isMet(verdict) || !brief)) {
      labels.push({ rect, text: number + worded(verdict, brief), fill: colourOf(verdict) });
    }
  }
  if (resolving) {
    const { rect, hp, state } = now(vehicle);
    labels.push({ rect: place?.rect ?? rect, text: `${hp} hp, ${state}` });
  }

  /** @param {Thing} thing @param {number} index */
  function piece(thing, index) {
    const verdict = diagram.verdicts[thing.id];
    const reach = Math.max(0, ((FINGER * pixel) / zoom - Math.min(...thing.rect.slice(2))) / 2);
    const met =
      judged && isMet(verdict) && !(resolving && queue.indexOf(thing.id) !== setup.resolved);
    return html`<g key=${thing.id} data-id=${thing.id} ...${handle?.(thing, index)}
      aria-label=${handle && `${described(thing)}: ${worded(verdict)}`}>
      ${handle && html`<rect ...${box(bounds([thing.rect], reach))} fill="transparent" />`}
      <${Drawn} thing=${thing} />
      ${met && html`<${Ring} rect=${thing.rect} colour=${colourOf(verdict)} unit=${unit * 0.8} />`}
    </g>`;
  }

  return html`<${Ground} setting=${view.setting} extent=${bounds([sight], 1)} />
    ${layer(GROUND_MARKS)}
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
    ${layer(LINE_MARKS)}
    ${things.map(piece)}
    <${Labels} labels=${labels} pixel=${pixel} sight=${sight}
      things=${things.map(({ rect }) => rect)}
      rigs=${[vehicle.rect, footprint(vehicle, spot)]} />`;
}
