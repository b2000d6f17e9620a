/** Keeps the action in sight, and lets the shared screen follow the GM's view. */

import { SQUARE } from "../../art/palette.js";
import { AHEAD, bounds, isStanding, nearestSquare, overlap } from "../../board/geometry.js";
import { recall, remember } from "../../lib/remembered.js";
import { isPhone } from "../../lib/screen-size.js";
import { ask, on, tableId } from "../state/connection.js";
import { begun, cardPreview, toolInHand } from "../state/interaction.js";
import { walker } from "../state/on-foot.js";
import { currentTurn, shown, store } from "../state/store.js";
import { atSea, markAcrossTheWater, rivalsNear } from "./sea.js";

/** @import {Camera} from "../../board/camera.js" */
/** @import {Area, Lit, Rect, Thing} from "../../types.js" */

/** The squares to show around someone who walks. */
const ON_FOOT = 7;
/** The same on her own phone, where each must be large enough to tap. */
const AT_HAND = 4;
/** The feet within which her nearest foe is shown too. */
const CLOSE = 25;
/** The same while she chooses where a spell's area goes. */
const IN_A_SPELLS_WAY = 100;
/** The squares within which foes are shown with a vehicle, or with someone else's piece. */
const AT_HEEL = 12;
/** The same for the nearest one to her own piece on a ship. */
const ACROSS_A_DECK = 9;
/** The fewest pixels to a square at which a fight on a deck can be made out. */
const LEGIBLE = 22;

/** @type {Camera | null} */
let camera = null;
export const getCamera = () => camera;

/** @typedef {{follows: "action" | "gm", flat: boolean, inches: number}} ScreenSettings */

/** @returns {ScreenSettings} */
export const screenSettings = () =>
  recall("screen", { follows: "action", flat: false, inches: 55 });

const isScreen = () => store.view.role === "screen";
/** Miniatures stand on it, so only a hand on the TV itself moves its board. */
const liesFlat = () => isScreen() && screenSettings().flat;
const followsGm = () => isScreen() && !liesFlat() && screenSettings().follows === "gm";

const turnTakers = () =>
  (currentTurn(store.view)?.members ?? []).flatMap((id) => store.view.things[id] ?? []);

/** Whether the GM's view may be drawn to something that the players cannot see. */
export const isSecret = () =>
  store.view.prompt?.kind !== "rest" &&
  (Boolean(store.view.secret) || turnTakers().some(({ hidden }) => hidden));

/** What the shared screen was last sent of the GM's view. @type {Rect | null} */
let shared = null;
let withheld = false;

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
  on("camera", ({ x, y, width, height }) => {
    if (followsGm() && store.view.prompt?.kind !== "wait") own.frame([x, y, width, height]);
  });
  for (const input of ["pointerdown", "keydown"])
    addEventListener(input, () => (handledIn = ownTurn()), true);
  on("here", (arrival) => arrival.new && arrival.who === "screen" && viewRested());
  const left = liesFlat() ? recall(`flat ${tableId}`, /** @type {Rect | null} */ (null)) : null;
  own.frame(left ?? opening(), true);
  applyScreenSettings();
}

export function applyScreenSettings() {
  if (!isScreen()) return;
  const { flat, inches } = screenSettings();
  camera?.lock(flat ? Math.hypot(screen.width, screen.height) / inches : null);
  if (followsGm()) ask("here", true);
}

export function viewRested() {
  if (!camera) return;
  if (liesFlat()) remember(`flat ${tableId}`, camera.visible);
  if (!(withheld || isSecret())) share(camera.visible);
}

/** @param {Rect} rect What a shared screen that follows the GM is to show. */
function share(rect) {
  const [x, y, width, height] = rect;
  if (store.view.role !== "gm" || !store.online.has("screen") || store.replay) return;
  if (!(width > 0 && height > 0)) return;
  shared = rect;
  ask("camera", { x, y, width, height });
}

/**
 * During a secret turn the shared screen stays with what is seen of it, if anything is.
 * Afterwards her own view goes back there.
 */
function keepSecret() {
  if (withheld && !isSecret() && shared) camera?.frame(shared, true);
  withheld = isSecret();
  if (!withheld || store.view.secret) return;
  const seen = turnTakers().flatMap(({ hidden, rect }) => (hidden ? [] : [rect]));
  if (seen.some((rect) => !(shared && overlap(rect, shared)))) share(bounds(seen, ON_FOOT));
}

/** @param {Rect} rect */
export const follow = (rect) => (followsGm() || liesFlat() ? undefined : camera?.reveal(rect));

/** The ground that a vehicle may be about to use. @param {Thing} thing @returns {Rect} */
function outlook({ rect, facing, speed = 0, thrust = 20 }) {
  if (!facing) return bounds([rect], ON_FOOT);
  const [x, y, width, height] = rect;
  const ahead = Math.min(speed + thrust, 90) / 5;
  const [dx, dy] = AHEAD[facing];
  return bounds([rect, [x + dx * ahead, y + dy * ahead, width, height]], 3);
}

/** @param {Lit} lit */
const inTheOpen = ({ forward = [], diagonal = [], slide = [] }) => [
  ...forward,
  ...diagonal,
  ...slide,
];

/** @param {Area} area @returns {Rect} */
const rectOf = ({ x, y, width, height }) => [x, y, width, height];

export function goalArea() {
  const area = shown().setting.objective?.area;
  return area && rectOf(area);
}

/** The area to reach, and the finish line. @returns {Rect[]} */
function goals() {
  const { objective, race } = shown().setting;
  return [objective?.area, race].flatMap((area) => (area ? [rectOf(area)] : []));
}

/** The pieces that the goal names, or else the vehicles of its side. */
export function contenders() {
  const { objective } = store.view.setting;
  const all = Object.values(store.view.things);
  const named = all.filter(({ id }) => objective?.pieces?.includes(id));
  const side = objective?.side?.toLowerCase();
  const fleet = all.filter((one) => one.facing && (!side || one.side?.toLowerCase() === side));
  return named.length ? named : fleet;
}

/** Where the goal was met or lost: its line or area with whoever is there, or else its pieces. */
function finish() {
  const { setting, result } = store.view;
  const { objective, race } = setting;
  const reached = result?.ending.met && result.ending.cause !== "called";
  const place = reached && (objective?.area ?? (objective?.pieces ? null : race));
  const cast = contenders().filter(
    ({ rect, laps = 0 }) => !place || overlap(rect, rectOf(place)) || (race && laps >= race.laps),
  );
  const rects = cast.map(({ rect }) => rect);
  // A goal may be far larger than the spot where it was reached.
  if (place && (place === race || !rects.length)) rects.push(rectOf(place));
  return rects.length ? bounds(rects, 5) : null;
}

/** A ship and what its engines bear on, once it has moved or a bank is picked. */
function broadside() {
  const { prompt, things, turn } = store.view;
  const [ship, aiming] = [things[turn ?? ""], begun("aiming")];
  if (!(ship && (aiming || prompt?.kind === "walk"))) return null;
  const foes = (prompt?.banks ?? [])
    .filter(({ why_not }, n) => !why_not && (aiming?.number ?? n) === n)
    .flatMap((bank) => bank.foes.slice(0, 1).map(({ target }) => things[target].rect));
  return foes.length || aiming ? bounds([ship.rect, ...foes], 3) : null;
}

/** The foes that the area of the spell in her hand could reach. Null with no such spell.
 * @param {Thing} caster */
function inSpellsWay({ powers }) {
  const power = powers?.[begun("casting")?.pointing.power ?? -1];
  if (!power || power.shape === "targets") return null;
  const within = Math.min(IN_A_SPELLS_WAY, power.range + power.size);
  const { things } = store.view;
  return store.foes.flatMap(({ id, feet }) =>
    feet <= within && things[id] ? [things[id].rect] : [],
  );
}

/** What the table is waiting on. @returns {Rect | null} */
function action() {
  const [{ view, plan }, preview] = [store, cardPreview()];
  const { prompt, things } = view;
  const subject = things[prompt?.subject ?? ""];
  if (view.result) return finish();
  if (!(prompt && subject)) return null;
  const moving = isPhone() && walker();
  const aimedAt = things[begun("targeting")?.sizing.target ?? ""];
  if (moving && aimedAt) return bounds([moving.rect, aimedAt.rect], 2);
  const shot = broadside();
  if (shot) return shot;
  const reached = moving && inSpellsWay(moving);
  if (moving && reached) return bounds([moving.rect, ...reached], AT_HAND);
  const { blocks = [], caught = [] } = store.advice?.area ?? {};
  const spell = [...blocks, ...caught.map(({ rect }) => rect)];
  if (spell.length && !plan) return bounds([subject.rect, ...spell], 2);
  if (moving) {
    const near = store.foes.filter(({ id, feet }) => feet <= CLOSE && things[id]).slice(0, 1);
    const sides = near.map(({ id }) => nearestSquare(things[id].rect, moving.rect));
    const afloat = things[moving.aboard ?? ""]?.berth;
    const [hand] = afloat ? rivalsNear(moving, ACROSS_A_DECK).filter(({ hull }) => !hull) : [];
    if (hand) sides.push(bounds([hand.rect], 1));
    const mark = afloat && !sides.length && markAcrossTheWater(moving);
    // With room around it, or the buttons at the corners would cover it.
    if (mark)
      return bounds(
        [moving.rect, bounds([nearestSquare(mark.hull ?? mark.rect, moving.rect)], 4)],
        2,
      );
    return bounds([bounds([moving.rect], AT_HAND), ...sides]);
  }
  if (prompt.kind === "rest") return bounds([subject.rect, prompt.area], 1);
  if (store.advice?.ghost && !plan) return bounds(store.advice.ghost.trail, 3);
  if (prompt.kind === "walk") {
    const walkers = [subject.rect, ...prompt.walkers.map((id) => things[id].rect)];
    return withPursuers(bounds(walkers, ON_FOOT), subject);
  }
  if (plan)
    return bounds([...inTheOpen(plan.lit), ...plan.trail, plan.turn?.area ?? subject.rect], 2);
  if (preview && isPhone()) return bounds([subject.rect, ...inTheOpen(preview.success.lit)], 2);
  const goal = view.lesson && goalArea();
  return goal ? bounds([subject.rect, goal], 2) : withPursuers(outlook(subject), subject);
}

/** @param {Rect} rect @param {Thing} subject */
function withPursuers(rect, subject) {
  const near = rivalsNear(subject, AT_HEEL).filter(({ berth }) => !berth);
  return bounds([rect, ...near.map((one) => bounds([one.rect], 1))]);
}

/** With all its scenery. @returns {Rect} */
export function wholeScene() {
  const { things, setting } = shown();
  const rects = [...Object.values(things).map(({ rect }) => rect), ...goals()];
  const { map } = setting;
  if (map) rects.push([map.x, map.y, map.width, map.height]);
  return rects.length ? bounds(rects, 1) : [0, 0, 32, 20];
}

/** The vehicles, the creatures who have a side or a turn, and the goal. @returns {Rect} */
export function everything() {
  const { things, order } = shown();
  const acting = new Set(order.flatMap(({ members }) => members));
  const cast = Object.values(things).filter(
    (thing) => isStanding(thing) && (thing.facing || thing.side || acting.has(thing.id)),
  );
  return cast.length ? bounds([...cast.map(({ rect }) => rect), ...goals()], 3) : wholeScene();
}

/** What was in sight after `showEverything` last framed the pieces. */
let piecesFramed = "";

/** Asked again, it takes in the scenery too. */
export async function showEverything() {
  if (!camera) return;
  const again = String(camera.visible) === piecesFramed;
  await camera.frame(again ? bounds([everything(), wholeScene()]) : everything());
  piecesFramed = again ? "" : String(camera.visible);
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
    own.reveal(bounds(needed, 2));
  return true;
}

/** Called when the question, the plan or the room for them changes. */
export function followAction() {
  keepSecret();
  const rect = action();
  if (!(rect && camera) || followsGm() || liesFlat() || store.replay) return;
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

/** The ships that are not of her side. For one who has no side, that is every ship. */
export function strangeSails() {
  const { things, seat } = store.view;
  const all = Object.values(things);
  const side = all.find((one) => seat && one.seat === seat && one.side)?.side?.toLowerCase();
  return all.filter(
    (one) =>
      (one.berth || one.travels === "water") &&
      one.side &&
      one.side.toLowerCase() !== side &&
      isStanding(one),
  );
}

/** Whether there is anything that an arrow at the board's edge might point to. */
export const hasArrows = () =>
  store.foes.length > 0 || Boolean(goalArea()) || strangeSails().length > 0;
