/** The table's board: the scene, with whatever is being planned or played drawn in. */

import { SQUARE } from "../../art/palette.js";
import { sidesAmong } from "../../art/sides.js";
import { Camera } from "../../board/camera.js";
import { bounds, movedTo } from "../../board/geometry.js";
import { listen } from "../../board/gestures.js";
import {
  Arc,
  EffectMark,
  Ghost,
  LitSquares,
  Outline,
  outlineOf,
  Pinned,
  PlanMarks,
  PlanSquares,
  PowerArea,
  PreviewMarks,
  Proposed,
  TurningArea,
} from "../../board/marks.js";
import {
  Defs,
  decksInPlay,
  Ground,
  isDown,
  Pieces,
  sharesAmong,
  stacked,
} from "../../board/scenery.js";
import { lazy } from "../../lib/lazy.js";
import { isPhone } from "../../lib/screen-size.js";
import {
  html,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "../../vendor/preact.js";
import { begun, cardPreview, interaction, toolInHand } from "../state/interaction.js";
import { walker } from "../state/on-foot.js";
import { currentTurn, shown, store, update } from "../state/store.js";
import { attach, closeIn, follow, followAction } from "./following.js";
import { hasArrows } from "./framing.js";
import { BoardLabels } from "./labels.js";
import { MapPicture } from "./map.js";
import { shipInHand } from "./sea.js";
import { isSecret, viewRested } from "./shared-view.js";
import { touches } from "./touches.js";

/** @import {Thing} from "../../types.js" */
/** @import {CardPreview} from "../state/interaction.js" */

const Lashings = lazy(() => import("../../board/lashings.js"), "Lashings");
const Holds = lazy(() => import("../../board/lashings.js"), "Holds");

/** The grid has no edge, so the ground is laid in stretches of this many squares. */
const STRETCH = 200;

/** The interactions in which a tap is for a square, and not for what stands on it. */
const AT_SQUARES = ["steering", "resting", "marking", "pointing", "measuring"];

/**
 * The pieces of some things: the very same nodes until one of those things changes.
 * @param {Thing[]} all
 * @param {string[]} sides
 * @param {(thing: Thing) => boolean} belongs
 * @param {string[]} [decks]
 */
function useLayer(all, sides, belongs, decks) {
  const kept = useRef(/** @type {Thing[]} */ ([]));
  const own = useMemo(() => all.filter(belongs), [all]);
  if (own.length !== kept.current.length || own.some((thing, n) => thing !== kept.current[n]))
    kept.current = own;
  // Two in one square may be in different layers.
  const shares = useMemo(() => sharesAmong(all), [all]);
  return useMemo(
    () =>
      html`<${Pieces} things=${stacked(kept.current)} sides=${sides} decks=${decks} shares=${shares} />`,
    [kept.current, String(sides), String(decks), JSON.stringify([...shares])],
  );
}

/** Several SVGs lie on one another, so that a move repaints only the one with the vehicles. */
export function Board() {
  const surface = useRef(/** @type {HTMLElement | null} */ (null));
  const [stretch, setStretch] = useState("0,0");
  const [rest, setRest] = useState(/** @type {Camera["now"] | null} */ (null));
  const { things, setting } = shown();
  const { plan, playing, view } = store;
  const target = begun("targeting");

  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (surface.current);
    function clearing() {
      const room = (document.querySelector(".clearing") ?? element).getBoundingClientRect();
      // The log's line may lie along its foot.
      room.height -= document.querySelector(".floating-log .log-panel")?.clientHeight ?? 0;
      return room;
    }
    const camera = new Camera(element, clearing, () => {
      const [x, y, width, height] = camera.visible;
      setStretch(String([x + width / 2, y + height / 2].map((at) => Math.round(at / STRETCH))));
      setRest(camera.now);
      viewRested(camera);
      if (hasArrows()) update({ sight: camera.visible });
    });
    listen(camera, touches);
    addEventListener("resize", () => {
      camera.redraw();
      followAction();
    });
    attach(camera);
  }, []);
  useEffect(() => {
    const { blocks = [], caught = [] } = store.area ?? {};
    if (store.view.role === "screen" && store.area)
      follow(bounds([...blocks, ...caught.map(({ rect }) => rect)], 2));
  }, [store.area]);
  const wasPreparing = useRef(view.preparing);
  useEffect(() => {
    if (wasPreparing.current && !view.preparing) closeIn();
    wasPreparing.current = view.preparing;
  }, [view.preparing]);
  useEffect(() => {
    if (!playing) followAction();
  }, [
    playing,
    view.prompt?.key,
    view.seat,
    Boolean(view.result),
    isPhone() && walker()?.id,
    isPhone() && store.foes[0]?.id,
    isPhone() && target?.offers && target.sizing.target,
    begun("aiming")?.number,
    isSecret(),
    store.advice,
    isPhone() && cardPreview(),
    plan?.targets.length,
    String(plan?.trail.at(-1)),
  ]);

  const defs = useMemo(() => html`<${Defs} />`, []);
  const line = shown().circuit?.line;
  const ground = useMemo(() => {
    const [x, y] = stretch.split(",").map((n) => Number(n) * STRETCH);
    return html`<${Ground} setting=${setting} line=${line} extent=${bounds([[x, y, 0, 0]], 4 * STRETCH)}>
      ${setting.map && html`<${MapPicture} map=${setting.map} />`}
    <//>`;
  }, [setting, stretch, String(line)]);
  const all = useMemo(() => Object.values(things), [things]);
  const sides = useMemo(() => sidesAmong(all), [all]);
  const turn = currentTurn(shown());
  const decks = useMemo(() => decksInPlay(all, turn?.members), [all, turn]);
  const scenery = useLayer(
    all,
    [],
    ({ type, aboard }) => (type === "object" && !aboard) || type === "wall",
  );
  const fleet = useLayer(
    all,
    sides,
    (one) => one.type === "vehicle" || Boolean(one.aboard) || isDown(one),
    decks,
  );
  const walkers = useLayer(
    all,
    sides,
    (one) => one.type === "creature" && !one.aboard && !isDown(one),
  );

  const lashed = useMemo(
    () => all.filter(({ lashed_to, hooked }) => lashed_to?.length || hooked?.length),
    [all],
  );
  const contested = useMemo(() => all.filter(({ grappler }) => grappler), [all]);
  const live = !playing && !store.replay;
  const aiming = toolInHand() || AT_SQUARES.includes(interaction().kind);
  return html`<div class="board ${aiming ? "aiming" : ""}" ref=${surface}>
    <div class="sheet" role="group" aria-label="The board">
      <svg>${defs}<g class="world layer"><g>${ground}</g><g>${scenery}</g></g></svg>
      <svg>
        <g class="layer">
          <g class="marks">
            ${store.effects.map((effect) => !isAbove(effect) && html`<${EffectMark} effect=${effect} />`)}
            ${live && html`<${Beneath} /><${Acting} aboard=${false} />`}
          </g>
          <g>${fleet}</g>
          ${live && lashed.length > 0 && html`<${Lashings} things=${lashed} />`}
        </g>
      </svg>
      <svg><g class="layer">${walkers}</g></svg>
      <div class="moving layer marks" aria-hidden="true" />
      <svg aria-hidden="true">
        <g class="aloft layer marks">
          <g>${live && html`<${Acting} aboard /><${Above} /><${RulerLine} />`}</g>
          ${live && contested.length > 0 && html`<${Holds} things=${things} vehicles=${contested} />`}
          ${rest && html`<${BoardLabels} things=${all} rest=${rest} live=${live} />`}
          <g><${Passing} /></g>
        </g>
      </svg>
    </div>
  </div>`;
}

/** @param {CardPreview} preview */
const likelier = ({ card, success, failure }) => (card.chance === 0 && failure) || success;

function Beneath() {
  const [{ plan, view }, preview] = [store, cardPreview()];
  const sea = Boolean(view.things[view.turn ?? ""]?.berth);
  if (plan) return html`<${PlanSquares} plan=${plan} sea=${sea} />`;
  const aimed = view.things[view.turn ?? ""]?.battery?.[begun("aiming")?.number ?? -1];
  if (aimed) return html`<${Arc} corners=${aimed.arc} />`;
  if (preview) return html`<${LitSquares} lit=${likelier(preview).lit} sea=${sea} />`;
  const battery = (view.things[store.selected ?? ""] ?? shipInHand())?.battery;
  if (battery?.length) return battery.map(({ arc }) => html`<${Arc} corners=${arc} />`);
  return view.prompt?.kind === "rest" && html`<${TurningArea} rect=${view.prompt.area} />`;
}

/** A deck would cover the mark of someone aboard. @param {{aboard: boolean}} props */
function Acting({ aboard }) {
  const { things } = store.view;
  const moving = walker();
  const members = moving ? [moving.id] : (currentTurn(store.view)?.members ?? []);
  return members.map(
    (id) =>
      things[id] &&
      Boolean(things[id].aboard) === aboard &&
      html`<${Outline} rect=${bounds([things[id].rect], things[id].facing ? 0.3 : 0.08)} class="active" />`,
  );
}

function Above() {
  const { plan, held } = store;
  const { place = 0 } = store.draft;
  const [preview, walk, marked] = [cardPreview(), begun("walking"), begun("marking")?.marked];
  const { prompt, things } = store.view;
  const subject = things[prompt?.subject ?? ""];
  const selected = things[store.selected ?? ""];
  const aimedAt = things[begun("targeting")?.sizing.target ?? begun("aiming")?.shots?.target ?? ""];
  const walking =
    walk && things[walk.id] && (walk.measure?.end ?? movedTo(things[walk.id], walk.to));
  const rest = prompt?.kind === "rest" && prompt.places;
  const free = prompt?.kind === "choice" && place > 0 && prompt.places?.[place];
  const proposed = preview || walk || plan || begun("casting") ? null : store.advice;
  const advised = proposed?.ghost && things[proposed.who];
  const area = begun("casting")?.aimed ?? store.area ?? proposed?.area;
  const approaching = things[area?.walk?.id ?? ""];
  return html`
    ${selected && html`<${Outline} rect=${outlineOf(selected)} class="selected" />`}
    ${subject && plan && html`<${PlanMarks} plan=${plan} vehicle=${subject} things=${things} />`}
    ${subject && preview && html`<${PreviewMarks} preview=${preview} vehicle=${subject} />`}
    ${
      rest &&
      html`${rest.slice(0, 80).map(({ rect }) => html`<${Outline} rect=${rect} class="place" />`)}
        <${Ghost} thing=${subject} rect=${rest[place]?.rect ?? rest[0].rect}
          facing=${rest[place]?.pose[2]} class="planned" />`
    }
    ${free && html`<${Ghost} thing=${subject} rect=${free.rect} facing=${free.pose[2]} class="planned" />`}
    ${walking && html`<${Ghost} thing=${things[walk.id]} rect=${walking} class="planned" />`}
    ${advised && html`<${Proposed} thing=${advised} ghost=${store.advice?.ghost} />`}
    ${aimedAt && html`<${Outline} rect=${outlineOf(aimedAt)} class="target" />`}
    ${held?.thing && html`<${Ghost} thing=${held.thing} rect=${held.rect} class="planned" />`}
    ${approaching && html`<${Proposed} thing=${approaching} ghost=${area?.walk} />`}
    ${area && html`<${PowerArea} ...${area} />`}
    ${marked && !held && html`<${Outline} rect=${marked} class="block" />`}
    ${held?.rect && !held.thing && html`<${Outline} rect=${held.rect} class="block" />`}
    ${
      held?.line &&
      html`<polyline class="course" points=${held.line.map((end) => end.map((at) => at * SQUARE)).join(" ")} />`
    }`;
}

/** @param {import("../../board/animation.js").Effect} effect */
const isAbove = ({ text, cue }) => text || cue.cue === "blast";

function RulerLine() {
  const { from, reading } = begun("measuring") ?? {};
  const ends = reading?.squares ?? (from ? [[from.x, from.y, 1, 1]] : []);
  return html`${ends.map((rect) => html`<${Outline} rect=${rect} class="selected" />`)}
  ${reading && html`<polyline class="course" points=${ends.map(([x, y]) => [(x + 0.5) * SQUARE, (y + 0.5) * SQUARE]).join(" ")} />`}`;
}

const Passing = () =>
  html`${store.effects.map(
    (effect) => isAbove(effect) && html`<${EffectMark} key=${effect} effect=${effect} />`,
  )}
  ${store.pings.map(
    (ping) =>
      html`<${Pinned} key=${ping} x=${ping.x} y=${ping.y} class="ping">
        <circle r="34" /><text y="-50">${ping.name}</text>
      <//>`,
  )}`;
