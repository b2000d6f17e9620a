/** Foes and the goal, when they are out of sight, as arrows at the edge of the board. */

import { bounds, isStanding, overlap, spotOf } from "../../board/geometry.js";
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
/** In pixels: what an arrow on the top edge leaves to the buttons. */
const CORNER = 60;
/** How far an arrow may move along its edge, of length 2, and still point the way. Nearest first. */
const SHIFTS = [0, 0.15, 0.3, 0.45, 0.6, 0.75].flatMap((by) => (by ? [-by, by] : [0]));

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

/** @param {{at: number[], angle: number, label: string, kind?: string, bare?: boolean, onClick: () => void, children: unknown}} props */
function Arrow({ at, angle, label, kind = "", bare, onClick, children }) {
  const [left, top] = at.map((part) => 50 + 50 * part);
  const onTop = at[1] === -1;
  const place = {
    left: onTop ? `clamp(${CORNER}px, ${left}%, 100% - ${CORNER}px)` : `${left}%`,
    top: `${top}%`,
    transform: `translate(${-left}%, ${-top}%)`,
  };
  const tag = store.view.role === "screen" ? "p" : "button";
  return html`<${tag} class="edge-arrow ${kind} ${bare ? "wordless" : ""}" style=${place} aria-label=${tag === "button" ? `${label}, out of sight` : undefined} onClick=${onClick}>
    <span style=${{ transform: `rotate(${angle}rad)` }}><${Icon} name="arrow-up" /></span>${!bare && children}
  <//>`;
}

/** The part of the board under an arrow of this width, as `Arrow` places it.
 * @param {Rect} sight @param {number[]} at @param {number} wide In pixels. @returns {Rect} */
function under([x, y, width], [across, down], wide) {
  const room = document.querySelector(".clearing")?.clientWidth || innerWidth;
  const [share, scale] = [(across + 1) / 2, width / room];
  const corner = down === -1 ? CORNER : 0;
  const left = Math.max(corner, Math.min(share * room, room - corner)) - share * wide;
  const top = (roomNow() * (down + 1)) / 2;
  return [x + left * scale, y + top * scale, wide * scale, TALLEST * scale];
}

/** The nearest place along its edge that covers no creature, nor a vehicle if it can help it.
 * Where its words would cover a creature anywhere, it is `bare` of them.
 * @param {Rect} sight @param {number[]} straight */
function clearOfPieces(sight, [across, down]) {
  const height = roomNow();
  const pieces = Object.values(store.view.things).filter(({ rect }) => overlap(rect, sight));
  const creatures = pieces.filter((one) => one.type === "creature" && isStanding(one));
  const vehicles = pieces.filter(({ type }) => type === "vehicle");
  const places = SHIFTS.map((by) =>
    Math.abs(across) === 1 ? [across, down + by] : [across + by, down],
  )
    .filter((at) => at.every((part) => Math.abs(part) <= 1))
    .map((at) => belowButtons(at, height));
  /** @param {Thing[]} things @param {number[]} at @param {number} wide */
  function covered(things, at, wide) {
    const area = under(sight, at, wide);
    return things.reduce((sum, { rect }) => sum + overlap(rect, area), 0);
  }
  const clear = places.filter((at) => !covered(creatures, at, WIDEST));
  if (clear.length) return { at: clear.find((at) => !covered(vehicles, at, WIDEST)) ?? clear[0] };
  const costs = places.map((at) => covered(creatures, at, TALLEST));
  return { at: places[costs.indexOf(Math.min(...costs))] ?? [across, down], bare: true };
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
    if (beyond <= 1 || (foe.hull && overlap(foe.hull, sight))) return null;
    const { at, bare } = clearOfPieces(sight, straight);
    const covers = taken.some(
      ([a, b]) => Math.abs(a - at[0]) < abreast && Math.abs(b - at[1]) < above,
    );
    if (covers) return null;
    taken.push(at);
    const far = feet === undefined ? "" : ` ${feet} ft`;
    return html`<${Arrow} key=${id} at=${at} bare=${bare} angle=${angle} label="${foe.name}${far}" onClick=${() => onPick(foe)}>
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
  return html`<${Arrow} ...${clearOfPieces(sight, at)} angle=${angle} label="The goal" kind="to-goal"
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
