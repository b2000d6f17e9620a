/** Which squares are worth showing. It moves no camera. */

import { AHEAD, bounds, isStanding, nearestSquare, overlap } from "../../board/geometry.js";
import { isPhone } from "../../lib/screen-size.js";
import { begun, cardPreview } from "../state/interaction.js";
import { walker } from "../state/on-foot.js";
import { shown, store } from "../state/store.js";
import { markAcrossTheWater, rivalsNear } from "./sea.js";

/** @import {Area, Lit, Rect, Thing} from "../../types.js" */

/** The squares to show around someone who walks. */
export const ON_FOOT = 7;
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
export const rectOf = ({ x, y, width, height }) => [x, y, width, height];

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
export function inSpellsWay({ powers }) {
  const power = powers?.[begun("casting")?.pointing.power ?? -1];
  if (!power || power.shape === "targets") return null;
  const within = Math.min(IN_A_SPELLS_WAY, power.range + power.size);
  const { things } = store.view;
  return store.foes.flatMap(({ id, feet }) =>
    feet <= within && things[id] ? [things[id].rect] : [],
  );
}

/** Her wagon or boat, or else herself: a ship is too large to keep in sight. @param {Thing} one */
export function rideOf(one) {
  const ride = store.view.things[one.aboard ?? ""];
  return ride && Math.max(ride.rect[2], ride.rect[3]) <= AT_HEEL ? ride.rect : one.rect;
}

/** A phone's upper corners have buttons, a sixth of its width each, which must not cover a foe.
 * @param {Rect} rect @param {Rect[]} foes */
function clearOfButtons(rect, foes) {
  const spare = rect[2] / 5;
  const high = foes.filter(([, y]) => y < rect[1] + rect[3] / 3);
  return bounds([
    rect,
    ...high.map(([x, y, w, h]) => /** @type {Rect} */ ([x - spare, y, w + 2 * spare, h])),
  ]);
}

/** What the table is waiting on. @returns {Rect | null} */
export function action() {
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
  if (moving && reached)
    return bounds([bounds([moving.rect, ...reached], AT_HAND), rideOf(moving)]);
  const { blocks = [], caught = [] } = store.advice?.area ?? {};
  const spell = [...blocks, ...caught.map(({ rect }) => rect)];
  if (spell.length && !plan) return bounds([subject.rect, ...spell], 2);
  if (moving) {
    const near = store.foes.filter(({ id, feet }) => feet <= CLOSE && things[id]).slice(0, 1);
    const sides = near.map(({ id }) => nearestSquare(things[id].rect, moving.rect));
    const afloat = things[moving.aboard ?? ""]?.berth;
    const [hand] = afloat ? rivalsNear(moving, ACROSS_A_DECK).filter(({ hull }) => !hull) : [];
    const foes = hand ? [...sides, hand.rect] : [...sides];
    if (hand) sides.push(bounds([hand.rect], 1));
    const mark = afloat && !sides.length && markAcrossTheWater(moving);
    // With room around it, or the buttons at the corners would cover it.
    if (mark)
      return bounds(
        [moving.rect, bounds([nearestSquare(mark.hull ?? mark.rect, moving.rect)], 4)],
        2,
      );
    return clearOfButtons(bounds([bounds([moving.rect], AT_HAND), ...sides]), foes);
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

/** With the ground that has been painted too, such as a road. @returns {Rect} */
export const allThereIs = () =>
  bounds([everything(), wholeScene(), ...shown().setting.ground.map(rectOf)]);

/** The vehicles, the creatures who have a side or a turn, and the goal. @returns {Rect} */
export function everything() {
  const { things, order } = shown();
  const acting = new Set(order.flatMap(({ members }) => members));
  const cast = Object.values(things).filter(
    (thing) => isStanding(thing) && (thing.facing || thing.side || acting.has(thing.id)),
  );
  return cast.length ? bounds([...cast.map(({ rect }) => rect), ...goals()], 3) : wholeScene();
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
