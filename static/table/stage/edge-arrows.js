/** Foes and the goal, when they are out of sight, as arrows at the edge of the board. */

import { bounds, overlap, spotOf } from "../../board/geometry.js";
import { Icon } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { isPhone } from "../../lib/screen-size.js";
import { html } from "../../vendor/preact.js";
import { begun, isLasting } from "../state/interaction.js";
import { aimAt, walker } from "../state/on-foot.js";
import { myPrompt, store } from "../state/store.js";
import { getCamera } from "./following.js";
import { contenders, goalArea, strangeSails } from "./framing.js";

/** @import {Rect, Thing} from "../../types.js" */

loadStyles("edge-arrows");

/** Arrows that lie closer, as a share of the edge, would cover each other. The nearer foe wins. */
const APART = 0.3;
/** In pixels. Side by side on a phone, two need far more than that share. */
const WIDEST = 140;
const TALLEST = 50;

/** The upper corners have buttons in them, so an arrow on a side keeps below those.
 * @param {number[]} at @param {number} height Of the room that arrows move in, in pixels. */
const belowButtons = ([across, down], height) => [
  across,
  down === -1 ? down : Math.max(down, Math.min((2 * (isPhone() ? 104 : 156)) / height - 1, 1)),
];

/** The clearing's height, less a legend and an arrow. */
const roomNow = () =>
  Math.max((document.querySelector(".clearing")?.clientHeight ?? 0) - 28 - TALLEST, 1);

/** Where on the edge it lies, from -1 to 1 each way, and how many times as far off it is.
 * @param {Rect} sight @param {Rect} rect */
function bearing(sight, rect) {
  const [middle, { x, y }] = [spotOf({ rect: sight }), spotOf({ rect })];
  const [dx, dy] = [((x - middle.x) * 2) / sight[2], ((y - middle.y) * 2) / sight[3]];
  const beyond = Math.max(Math.abs(dx), Math.abs(dy));
  return { beyond, at: [dx / beyond, dy / beyond], angle: Math.atan2(x - middle.x, middle.y - y) };
}

/** @param {{at: number[], angle: number, label: string, kind?: string, onClick: () => void, children: unknown}} props */
function Arrow({ at, angle, label, kind = "", onClick, children }) {
  const [left, top] = at.map((part) => 50 + 50 * part);
  const onTop = at[1] === -1;
  const place = {
    left: onTop ? `clamp(3.75rem, ${left}%, 100% - 3.75rem)` : `${left}%`,
    top: `${top}%`,
    transform: `translate(${-left}%, ${-top}%)`,
  };
  const tag = store.view.role === "screen" ? "p" : "button";
  return html`<${tag} class="edge-arrow ${kind}" style=${place} aria-label=${tag === "button" ? `${label}, out of sight` : undefined} onClick=${onClick}>
    <span style=${{ transform: `rotate(${angle}rad)` }}><${Icon} name="arrow-up" /></span>${children}
  <//>`;
}

/** Moves a place along its edge until it covers no piece. @param {Rect} sight @param {number[]} at */
function clearOfPieces([x, y, width, height], [across, down]) {
  const pieces = Object.values(store.view.things).filter(({ side }) => side);
  const places = [0, -APART, APART, -2 * APART, 2 * APART].map((by) =>
    Math.abs(across) === 1 ? [across, down + by] : [across + by, down],
  );
  const [wide, high] = [width / 5, height / 10];
  const clear = places.find(([a, b]) => {
    const [left, top] = [x + ((width - wide) * (a + 1)) / 2, y + ((height - high) * (b + 1)) / 2];
    const covers = pieces.some(({ rect }) => overlap(rect, [left, top, wide, high]));
    return Math.max(Math.abs(a), Math.abs(b)) <= 1 && !covers;
  });
  return clear ?? places[0];
}

/** @param {Thing} foe */
const aimSpellAt = (foe) => import("../powers/aiming.js").then(({ aimAtThing }) => aimAtThing(foe));

/** @param {{sight: Rect, foes: {id: string, feet?: number}[], onPick: (foe: Thing) => void}} props */
function ToFoes({ sight, foes, onPick }) {
  if (!foes.length) return null;
  /** @type {number[][]} */
  const taken = [];
  const abreast = Math.max(APART, (2 * WIDEST) / (innerWidth - WIDEST));
  const height = roomNow();
  const above = Math.max(APART, (2 * TALLEST) / height);
  return foes.map(({ id, feet }) => {
    const foe = store.view.things[id];
    const { beyond, at: straight, angle } = bearing(sight, foe?.rect ?? sight);
    const at = belowButtons(clearOfPieces(sight, straight), height);
    const inSight = beyond <= 1 || (foe.hull && overlap(foe.hull, sight));
    const covers = taken.some(
      ([a, b]) => Math.abs(a - at[0]) < abreast && Math.abs(b - at[1]) < above,
    );
    if (inSight || covers) return null;
    taken.push(at);
    const far = feet === undefined ? "" : ` ${feet} ft`;
    return html`<${Arrow} key=${id} at=${at} angle=${angle} label="${foe.name}${far}" onClick=${() => onPick(foe)}>
      <div><small>${foe.name}</small>${far}</div>
    <//>`;
  });
}

/** @param {{sight: Rect}} props */
function ToGoal({ sight }) {
  const [goal, prompt] = [goalArea(), myPrompt()];
  const shared = store.view.role === "screen";
  if (!goal || !(shared || prompt?.kind === "action") || overlap(goal, sight)) return null;
  const rect = shared ? goal : contenders().find(({ id }) => id === prompt?.subject)?.rect;
  if (!rect) return null;
  const { at, angle } = bearing(sight, goal);
  return html`<${Arrow} at=${belowButtons(at, roomNow())} angle=${angle} label="The goal" kind="to-goal"
    onClick=${() => getCamera()?.frame(bounds([goal, rect], 2))}>Goal<//>`;
}

export function EdgeArrows() {
  const moving = walker();
  // The view may have come to rest before there was anything to point to.
  const sight = store.sight ?? getCamera()?.visible;
  if (!sight || store.view.result || isLasting() || begun("targeting")?.offers) return null;
  /** @param {Thing} foe */
  function onPick(foe) {
    if (!moving) getCamera()?.frame(bounds([sight ?? foe.rect, bounds([foe.rect], 2)]));
    else if (begun("casting")) aimSpellAt(foe);
    else aimAt({ id: moving.id, target: foe.id });
  }
  // One who waits or watches is shown where the other ships are. An arrow would cover a path's squares.
  const waiting = !(myPrompt() || store.view.preparing);
  const foes = moving ? store.foes : waiting ? strangeSails() : [];
  return html`<div class="edges">
    <${ToFoes} sight=${sight} foes=${foes} onPick=${onPick} />
    ${!moving && html`<${ToGoal} sight=${sight} />`}
  </div>`;
}
