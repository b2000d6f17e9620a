/** What is drawn on the board besides the scene: lit squares, ghosts, targets and effects. */

import { SQUARE } from "../art/palette.js";
import { SQUARE_KINDS, Squares, Swatch } from "../art/squares.js";
import { percent, plain, signed } from "../lib/words.js";
import { html } from "../vendor/preact.js";
import { box, spotOf, transformOf } from "./geometry.js";
import { Art } from "./scenery.js";

/** @import {Facing, Lit, Plan, Preview, Rect, Thing} from "../types.js" */
/** @import {Label} from "./labels.js" */
/** @import {Effect} from "./animation.js" */

const GOOD = "#1d6b2c";
const BAD = "#b3261c";
const ARROWS = { north: "↑", east: "→", south: "↓", west: "←" };

/** @param {Rect[]} rects */
const pathOf = (rects) =>
  rects
    .map(box)
    .map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}H${x}z`)
    .join("");

/** Smaller once a destination is picked. @param {{lit: Lit, faint?: boolean, sea?: boolean}} props */
export const LitSquares = ({ lit, faint, sea }) =>
  html`${lit.beyond && html`<path class="beyond" d=${pathOf(lit.beyond)} />`}
  <g class="reach">
    ${
      /** @type {const} */ (["diagonal", "forward", "slide"]).map(
        (kind) =>
          lit[kind] &&
          html`<g data-kind=${kind}><${Squares} kind=${kind} rects=${lit[kind]} tile=${faint ? "small" : "large"} sea=${sea} /></g>`,
      )
    }
  </g>`;

/** @param {{rect: Rect}} props */
export const TurningArea = ({ rect }) =>
  html`<g class="area" role="img" aria-label="Turning area, ${rect[2] * 5} by ${rect[3] * 5} feet">
    <${Squares} kind="area" rects=${[rect]} />
  </g>`;

/** @param {{rect: Rect, class: string}} props */
export const Outline = ({ rect, class: kind }) =>
  html`<rect ...${box(rect)} rx="6" class="outline ${kind}" />`;

/** @param {{thing: Thing, rect: Rect, facing?: Facing, class?: string}} props */
export const Ghost = ({ thing, rect, facing = thing.facing, class: kind = "" }) =>
  html`<g class="ghost ${kind}">
    <g transform=${transformOf(spotOf({ rect, facing }))}><${Art} thing=${thing} /></g>
    <${Outline} rect=${rect} class=${kind} />
  </g>`;

/** Keeps its size on the screen. @param {{x: number, y: number, class?: string, children: unknown}} props */
export const Pinned = ({ x, y, class: kind, children }) =>
  html`<g transform="translate(${x * SQUARE} ${y * SQUARE})" class=${kind}>
    <g class="pinned">${children}</g>
  </g>`;

/** @type {(rect: Rect, texts: string[], fill?: string, sides?: string) => Label} */
export const caption = (rect, texts, fill, sides = "nsew") => ({
  rect,
  texts,
  fill,
  sides,
  reach: 5,
});

/** What a bank of engines bears on. @param {{corners: number[][]}} props */
export const Arc = ({ corners }) =>
  html`<polygon class="arc ${corners.length > 4 ? "swivels" : ""}" points=${corners
    .flat()
    .map((at) => at * SQUARE)
    .join(" ")} />`;

/** Under the tokens. @param {{plan: Plan, sea?: boolean}} props */
export function PlanSquares({ plan, sea }) {
  return html`<path class="swept" d=${pathOf(plan.trail)} />
    ${plan.bearings.map(({ arc }) => html`<${Arc} corners=${arc} />`)}
    <${LitSquares} lit=${plan.lit} sea=${sea} faint=${plan.steps.length > 0 && !plan.left} />
    ${plan.turn?.area && html`<${TurningArea} rect=${plan.turn.area} />`}`;
}

/** Over the tokens. @param {{plan: Plan, vehicle: Thing, things: Record<string, Thing>}} props */
export function PlanMarks({ plan, vehicle, things }) {
  const line = plan.trail.map((rect, n) => {
    const { x, y } = spotOf({ rect });
    if (n - 1 !== plan.turn?.at) return `${n ? "L" : "M"}${x * SQUARE} ${y * SQUARE}`;
    const from = spotOf({ rect: plan.trail[n - 1] });
    const corner = plan.facing === "east" || plan.facing === "west" ? [from.x, y] : [x, from.y];
    return `Q${corner.map((at) => at * SQUARE).join(" ")} ${x * SQUARE} ${y * SQUARE}`;
  });
  return html`<path class="course" d=${line.join("")} />
    <${Ghost} thing=${vehicle} rect=${plan.trail.at(-1)} facing=${plan.facing} class="planned" />
    ${plan.next.map(
      ({ step, kind, rect, beyond }) =>
        rect &&
        html`<g data-step=${step}>${
          beyond
            ? html`<path class="beyond" d=${pathOf([rect])} />`
            : html`<${Squares} kind=${kind} rects=${[rect]} opacity=${1} />`
        }</g>`,
    )}
    ${[...plan.targets, ...plan.hazards].map(
      ({ id }) => things[id] && html`<${Outline} rect=${outlineOf(things[id])} class="target" />`,
    )}`;
}

/** @param {Plan} plan @param {Record<string, Thing>} things @param {boolean} naval */
export function planCaptions(plan, things, naval) {
  const { targets, signposts, aground, irons, trail, next, attains } = plan;
  const swept = targets.filter(({ wide }) => wide);
  const hits = targets.flatMap((target, n) => {
    const thing = things[target.id];
    const place = target.wide && swept.length > 1 ? `${swept.indexOf(target) + 1}. ` : "";
    const repeated = !place && things[targets[n - 1]?.id]?.name === thing?.name && target.solid;
    if (!thing || repeated) return [];
    const deed = plain(target.maneuver);
    const penalty = target.penalty ? ` at ${signed(target.penalty)}` : "";
    const label = caption(outlineOf(thing), [place + deed + penalty, place.trim() || deed], BAD);
    // Without a number it says little more than the red outline does.
    return place ? label : { ...label, reach: 3 };
  });
  const sides = naval ? ["starboard turn", "port turn"] : ["right turn", "left turn"];
  const ways = signposts.map(({ facing, rect, left }) =>
    caption(rect, [`${ARROWS[facing]} ${sides[Number(left)]}`, ARROWS[facing]], undefined, "onsew"),
  );
  const end = trail[trail.length - 1];
  const stop = aground || irons ? [caption(end, [aground ? "sudden stop" : "in irons"], BAD)] : [];
  const clear = [end, ...next.flatMap(({ rect }) => (rect ? [rect] : []))];
  const feat = attains ? [caption(end, [attains], plan.setback ? BAD : GOOD)] : [];
  return [...hits, ...stop, ...feat, ...clear.map((rect) => caption(rect, [])), ...ways];
}

/** Where a tactic would take a piece. @param {{thing: Thing, ghost: import("../types.js").Ghost}} props */
export function Proposed({ thing, ghost: { trail, facing } }) {
  const points = trail
    .map((rect) => spotOf({ rect }))
    .map(({ x, y }) => `${x * SQUARE} ${y * SQUARE}`);
  return html`<polyline class="course" points=${points.join(" ")} />
    <${Ghost} thing=${thing} rect=${trail.at(-1)} facing=${facing} class="proposed" />`;
}

/** Its squares, or a box close around a thin wall. @param {Thing} thing @returns {Rect} */
export function outlineOf(thing) {
  if (thing.type !== "wall") return thing.rect;
  const [[x1, y1], [x2, y2]] = [thing.from, thing.to];
  const [x, y] = [Math.min(x1, x2) - 0.2, Math.min(y1, y2) - 0.2];
  return [x, y, Math.abs(x2 - x1) + 0.4, Math.abs(y2 - y1) + 0.4];
}

/** Where failure leads, if that is elsewhere. @param {Preview} preview */
const astray = ({ success, failure }) =>
  failure && String(failure.straight) !== String(endOf(success)) ? failure.straight : null;

/** A Turn is shown turning. @param {Preview["success"]} success */
const endOf = ({ turns, straight }) => turns?.[0]?.rect ?? straight;

/** @param {{preview: Preview, vehicle: Thing}} props */
export function PreviewMarks({ preview, vehicle }) {
  const failure = astray(preview);
  const turn = preview.success.turns?.[0];
  /** @param {Rect} rect @param {string} kind @param {Facing} [facing] */
  const ghost = (rect, kind, facing) =>
    html`<${String(rect) === String(vehicle.rect) ? Outline : Ghost} thing=${vehicle} rect=${rect} facing=${facing} class=${kind} />`;
  return html`${turn?.area && html`<${TurningArea} rect=${turn.area} />`}
    ${failure && ghost(failure, "failure")}${ghost(endOf(preview.success), "success", turn?.facing)}`;
}

/** @param {Preview} preview @param {number} [chance] */
export function previewCaptions(preview, chance = Number.NaN) {
  const failure = astray(preview);
  /** @param {string} word @param {number} odds */
  const texts = (word, odds) => (Number.isNaN(odds) ? [word] : [`${word} ${percent(odds)}`, word]);
  const area = preview.success.turns?.[0]?.area;
  if (!failure) return area ? [caption(area, [])] : [];
  return [
    caption(area ?? endOf(preview.success), texts("Success", chance), GOOD),
    caption(failure, texts("Failure", 1 - chance), BAD, "snew"),
  ];
}

/** @param {{effect: Effect}} props */
export function EffectMark({ effect: { cue, spot, text, from, width = 1 } }) {
  if (cue.cue === "shot" && cue.rect) {
    const to = spotOf({ rect: cue.rect });
    return html`<polyline class="shot" points=${[spot.x, spot.y, to.x, to.y].map((at) => at * SQUARE).join(" ")} />`;
  }
  if (cue.cue === "blast")
    return html`<path class="blast ${cue.text ?? ""}" d=${pathOf(cue.blocks ?? [])} />`;
  if (cue.cue === "area") return html`<${TurningArea} rect=${cue.rect} />`;
  if (from) {
    const side = (width / 2 - 0.15) * SQUARE;
    const [dx, dy] = spot.angle % 180 ? [0, side] : [side, 0];
    const track = (/** @type {number} */ sign) =>
      `M${from.x * SQUARE + sign * dx} ${from.y * SQUARE + sign * dy}` +
      `L${spot.x * SQUARE + sign * dx} ${spot.y * SQUARE + sign * dy}`;
    return html`<path class="skid" d=${track(1) + track(-1)} />`;
  }
  return html`<${Pinned} ...${spot}><text class="float ${cue.cue}">${text}</text><//>`;
}

/** Where a power is aimed. A friend in its way is marked by shape too. @param {import("../types.js").PowerArea} area */
export const PowerArea = ({ blocks, caught, look }) =>
  html`<g class="power-area">
    <path class="spell ${look}" d=${pathOf(blocks)} />
    ${caught.map(
      ({ rect, friend }) =>
        html`<${Outline} rect=${rect} class=${friend ? "friend" : "target"} />
          ${friend && html`<${Pinned} x=${rect[0] + rect[2]} y=${rect[1]} class="friend"><circle r="9" /><text y="5">!</text><//>`}`,
    )}
  </g>`;

export const Legend = () =>
  html`<ul class="legend panel" aria-label="Legend">
    ${Object.entries(SQUARE_KINDS).map(
      ([kind, { label }]) => html`<li><${Swatch} kind=${kind} />${label}</li>`,
    )}
  </ul>`;
