/** Moves the camera to keep the action in sight. */

import { SQUARE } from "../../art/palette.js";
import { bounds, nearestSquare, overlap } from "../../board/geometry.js";
import { isPhone } from "../../lib/screen-size.js";
import { begun, toolInHand } from "../state/interaction.js";
import { walker } from "../state/on-foot.js";
import { store } from "../state/store.js";
import { action, allThereIs, everything, inSpellsWay, rideOf, wholeScene } from "./framing.js";
import { atSea } from "./sea.js";
import { attachScreen, ignoresAction, isScreen, keepSecret } from "./shared-view.js";

/** @import {Camera} from "../../board/camera.js" */
/** @import {Rect, Thing} from "../../types.js" */

/** The fewest pixels to a square at which a fight on a deck can be made out. */
const LEGIBLE = 22;

/** @type {Camera | null} */
let camera = null;
export const getCamera = () => camera;

/** Names her turn on foot. Another deck, or another window, calls for another view. */
function ownTurn() {
  const own = walker();
  return own ? `${store.view.round} ${own.id} ${own.aboard} ${innerWidth}` : "";
}

/** The turn in which she last touched anything. From then on she aims by the view that she has. */
let handledIn = "";

/** @param {Camera} own */
export function attach(own) {
  camera = own;
  for (const input of ["pointerdown", "keydown"])
    addEventListener(input, () => (handledIn = ownTurn()), true);
  attachScreen(own, opening());
}

/** @param {Rect} rect */
export const follow = (rect) => (ignoresAction() ? undefined : camera?.reveal(rect));

/** What was in sight after `showEverything` was last asked once. */
let firstFramed = "";

/** In play it shows the pieces, and asked again the scenery too. Before Start, the other way round. */
export async function showEverything() {
  if (!camera) return;
  const again = String(camera.visible) === firstFramed;
  await camera.frame(again === Boolean(store.view.preparing) ? everything() : allThereIs());
  firstFramed = again ? "" : String(camera.visible);
}

/**
 * A whole racetrack, or else all who take part, as long as that leaves the squares large enough.
 * @param {Rect} now
 * @param {number} pixels The least for a square.
 */
function overview(now, pixels) {
  const cast = Object.values(store.view.things).filter(({ conditions }) => conditions);
  const wishes = [bounds([now, ...cast.map(({ rect }) => bounds([rect], 2))])];
  if (store.view.setting.race) wishes.unshift(bounds([wholeScene(), now]));
  const room = camera?.clearing();
  return (
    wishes.find(
      ([, , across, down]) => room && across * pixels < room.width && down * pixels < room.height,
    ) ?? now
  );
}

function opening() {
  const now = action();
  return now ? (atSea(now)?.rect ?? overview(now, 16)) : everything();
}

/** A map is laid out from further off than a fight can be played. */
export function closeIn() {
  if (camera && !isScreen() && camera.now.k * SQUARE < LEGIBLE) camera.frame(opening(), true);
}

/** Ships are framed from so far off that those aboard are specks. */
function isDeckFightTooSmall() {
  const { prompt, things } = store.view;
  const one = prompt?.kind === "walk" ? things[prompt.subject] : undefined;
  if (!(one?.aboard && camera) || camera.now.k * SQUARE >= LEGIBLE) return false;
  return Object.values(things).some(
    ({ aboard, side }) => aboard === one.aboard && side && side !== one.side,
  );
}

/** The turn and the scale that the view was last framed for. */
let framedFor = "";

/**
 * Goes to the scale of whoever has the turn. Within a turn, it keeps her own view.
 * @param {Camera} own @param {Rect} usual @returns {boolean} Whether there is no more to do.
 */
function followAtSea(own, usual) {
  const { view } = store;
  const sea = !view.result && atSea(usual);
  if (!sea || (sea.scale === "deck" && isPhone() && walker())) {
    framedFor = "";
    return false;
  }
  const [before, now] = [framedFor, `${view.round} ${view.prompt?.subject} ${sea.scale}`];
  framedFor = now;
  if (before !== now || isPhone() || isScreen()) own.frame(sea.rect);
  else own.reveal(sea.scale === "chart" ? sea.rect : usual);
  return true;
}

/**
 * Once she has begun her turn, the view moves only for what she needs and cannot see.
 * @param {Camera} own @returns {boolean} Whether there is no more to do.
 */
function holdStill(own) {
  const her = walker();
  if (!her || handledIn !== ownTurn()) return false;
  if (store.view.result || store.advice || begun("aiming")) return false;
  const aimedAt = store.view.things[begun("targeting")?.sizing.target ?? ""];
  const others = aimedAt ? [nearestSquare(aimedAt.rect, her.rect)] : inSpellsWay(her);
  const needed = [bounds([her.rect], 1), ...((isPhone() && others) || [])];
  const [[x, y, width, height], [left, top, across, down]] = [bounds(needed), own.visible];
  if (x < left || y < top || x + width > left + across || y + height > top + down)
    own.reveal(bounds([bounds(needed, 2), begun("casting") ? rideOf(her) : her.rect]));
  return true;
}

/** Called when the question, the plan or the room for them changes. */
export function followAction() {
  keepSecret(camera);
  const rect = action();
  if (!(rect && camera) || ignoresAction() || store.replay) return;
  if (toolInHand() || begun("marking") || begun("pointing")) return;
  if (store.area || begun("casting")?.aimed?.offer) return;
  if (holdStill(camera) || followAtSea(camera, rect)) return;
  const [, , across, down] = camera.visible;
  const starting = store.view.prompt?.kind === "action" || store.view.prompt?.kind === "walk";
  // Someone at a laptop keeps her own view; a phone or a TV is framed afresh.
  const toTap = walker() || store.plan?.steps.length === 0;
  const tooFar = toTap
    ? Math.min(across / rect[2], down / rect[3]) > 1.1
    : across * down > rect[2] * rect[3] * 6;
  if (store.view.result || (isPhone() && tooFar)) camera.frame(rect);
  else if (isScreen() && starting) camera.frame(overview(rect, innerHeight / 45));
  else if (isDeckFightTooSmall()) camera.frame(bounds([rect], 3));
  else follow(rect);
}

/** The cards are back, perhaps on top of their piece. A GM who builds far away stays there. */
export function uncoverSubject() {
  const subject = store.view.things[store.view.prompt?.subject ?? ""];
  if (subject && camera && overlap(subject.rect, camera.inWindow))
    follow(bounds([subject.rect], 2));
}

/** Its card has opened, perhaps on top of it. @param {Thing} thing @param {Element} card */
export function uncover({ rect, hull, type, hidden }, card) {
  // A shared screen that follows her would be led to it.
  if (!camera || (hidden && store.online.has("screen"))) return;
  const { left, top, right } = card.getBoundingClientRect();
  const [x, y] = camera.toBoard({ clientX: left, clientY: top });
  const [farX, farY] = camera.toBoard({ clientX: right, clientY: innerHeight });
  const [, , across, down] = camera.visible;
  // The view is not drawn back for a long wall.
  const fits = type === "vehicle" || (rect[2] < across && rect[3] < down);
  const around = bounds([hull ?? rect], 1);
  if (fits && overlap(hull ?? rect, [x, y, farX - x, farY - y])) follow(around);
}
