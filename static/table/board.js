/** The table's board: the scene, with whatever is being planned or played drawn in. */

import { SQUARE } from "../art/palette.js";
import { Camera } from "../board/camera.js";
import { bounds, movedTo } from "../board/geometry.js";
import { listen } from "../board/gestures.js";
import { Labels, Pill, Pinned } from "../board/labels.js";
import {
  Caption,
  EffectMark,
  Ghost,
  LitSquares,
  Outline,
  PlanMarks,
  PlanSquares,
  PreviewMarks,
  TurningArea,
  wallRect,
} from "../board/marks.js";
import { Defs, Ground, Pieces, stacked } from "../board/scenery.js";
import { isPhone } from "../lib/screen-size.js";
import { html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../vendor/preact.js";
import { attach, followAction, isSecret, viewRested } from "./following.js";
import { MapPicture } from "./map.js";
import { myPrompt, shown, store } from "./store.js";
import { touches, walker } from "./touches.js";

/** @import {Preview, Thing} from "../types.js" */

/** The grid has no edge, so the ground is laid in stretches of this many squares. */
const STRETCH = 200;

/**
 * The pieces and labels of some things: the very same nodes until one of those things changes.
 * @param {Thing[]} all
 * @param {(thing: Thing) => boolean} belongs
 */
function useLayer(all, belongs) {
  const kept = useRef(/** @type {Thing[]} */ ([]));
  const own = useMemo(() => all.filter(belongs), [all]);
  if (own.length !== kept.current.length || own.some((thing, n) => thing !== kept.current[n]))
    kept.current = own;
  return useMemo(() => {
    const things = stacked(kept.current);
    return [html`<${Pieces} things=${things} />`, html`<${Labels} things=${things} />`];
  }, [kept.current]);
}

/** Several SVGs lie on one another, so that a move repaints only the one with the vehicles. */
export function Board() {
  const surface = useRef(/** @type {HTMLElement | null} */ (null));
  const [stretch, setStretch] = useState("0,0");
  const { things, setting } = shown();
  const { plan, playing, tool, view } = store;

  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (surface.current);
    const clearing = () => (document.querySelector(".clearing") ?? element).getBoundingClientRect();
    const camera = new Camera(element, clearing, () => {
      const [x, y, width, height] = camera.visible;
      setStretch(String([x + width / 2, y + height / 2].map((at) => Math.round(at / STRETCH))));
      viewRested();
    });
    listen(camera, touches);
    addEventListener("resize", () => {
      camera.redraw();
      followAction();
    });
    attach(camera);
  }, []);
  useEffect(() => {
    if (!playing) followAction();
  }, [
    playing,
    view.prompt?.key,
    view.seat,
    isSecret(),
    isPhone() && store.preview,
    plan?.targets.length,
    String(plan?.trail.at(-1)),
  ]);

  const defs = useMemo(() => html`<${Defs} />`, []);
  const ground = useMemo(() => {
    const [x, y] = stretch.split(",").map((n) => Number(n) * STRETCH);
    return html`<${Ground} setting=${setting} extent=${bounds([[x, y, 0, 0]], 4 * STRETCH)}>
      ${setting.map && html`<${MapPicture} map=${setting.map} />`}
    <//>`;
  }, [setting, stretch]);
  const all = useMemo(() => Object.values(things), [things]);
  const [scenery, heights] = useLayer(all, ({ type }) => type === "object" || type === "wall");
  const [fleet, fleetLabels] = useLayer(
    all,
    ({ type, aboard }) => type === "vehicle" || Boolean(aboard),
  );
  const [walkers, names] = useLayer(all, ({ type, aboard }) => type === "creature" && !aboard);

  const live = !playing && !store.replay;
  const aiming = tool || ["path", "rest"].includes(myPrompt()?.kind ?? "");
  return html`<div class="board ${aiming ? "aiming" : ""}" ref=${surface}>
    <div class="sheet" role="group" aria-label="The board">
      <svg>${defs}<g class="world layer"><g>${ground}</g><g>${scenery}</g></g></svg>
      <svg>
        <g class="layer">
          <g class="marks">
            ${store.effects.map((effect) => !effect.cue.text && html`<${EffectMark} effect=${effect} />`)}
            ${live && html`<${Beneath} /><${Acting} />`}
          </g>
          <g>${fleet}</g>
          <g class="marks" aria-hidden="true">${fleetLabels}</g>
        </g>
      </svg>
      <svg><g class="layer"><g>${walkers}</g><g class="marks" aria-hidden="true">${heights}${names}</g></g></svg>
      <div class="moving layer marks" aria-hidden="true" />
      <svg aria-hidden="true">
        <g class="aloft layer marks"><g>${live && html`<${Above} />`}</g><g><${Passing} /></g></g>
      </svg>
    </div>
  </div>`;
}

/** @param {Preview} preview */
const likelier = ({ card, success, failure }) => (card.chance === 0 && failure) || success;

function Beneath() {
  const { plan, preview, view } = store;
  if (plan) return html`<${PlanSquares} plan=${plan} />`;
  if (preview) return html`<${LitSquares} lit=${likelier(preview).lit} />`;
  return view.prompt?.kind === "rest" && html`<${TurningArea} rect=${view.prompt.area} />`;
}

function Acting() {
  const { order, things } = store.view;
  const moving = walker();
  const members = moving ? [moving.id] : (order.find(({ current }) => current)?.members ?? []);
  return members.map(
    (id) => things[id] && html`<${Outline} rect=${things[id].rect} class="active" />`,
  );
}

function Above() {
  const { plan, preview, held, walk, place } = store;
  const { prompt, things } = store.view;
  const subject = prompt && things[prompt.subject];
  const selected = things[store.selected ?? ""];
  const walking = walk && things[walk.id] && movedTo(things[walk.id], walk.to);
  const rest = prompt?.kind === "rest" && prompt.places;
  return html`
    ${
      selected &&
      html`<${Outline} rect=${selected.type === "wall" ? wallRect(selected) : selected.rect} class="selected" />`
    }
    ${subject && plan && html`<${PlanMarks} plan=${plan} vehicle=${subject} things=${things} />`}
    ${subject && preview && html`<${PreviewMarks} preview=${preview} vehicle=${subject} />`}
    ${
      rest &&
      html`${rest.slice(0, 80).map(({ rect }) => html`<${Outline} rect=${rect} class="place" />`)}
        <${Ghost} thing=${subject} rect=${rest[place]?.rect ?? rest[0].rect}
          facing=${rest[place]?.pose[2]} class="planned" />`
    }
    ${
      walking &&
      html`<${Ghost} thing=${things[walk.id]} rect=${walking} class="planned" />
        <${Caption} rect=${walking} text=${[`${walk.feet} ft`, walk.jump].filter(Boolean).join(" · ")} />`
    }
    ${held?.thing && html`<${Ghost} thing=${held.thing} rect=${held.rect} class="planned" />`}
    ${held?.rect && !held.thing && html`<${Outline} rect=${held.rect} class="block" />`}
    ${
      held?.line &&
      html`<polyline class="course" points=${held.line.map((end) => end.map((at) => at * SQUARE)).join(" ")} />`
    }`;
}

const Passing = () =>
  html`${store.effects.map(
    (effect) => effect.cue.text && html`<${EffectMark} key=${effect} effect=${effect} />`,
  )}
  ${store.pings.map(
    (ping) =>
      html`<${Pinned} key=${ping} x=${ping.x} y=${ping.y} class="ping">
        <circle r="34" /><${Pill} text=${ping.name} y=${-50} />
      <//>`,
  )}`;
