/** Moving things about a diagram, by pointer or by keys. */

import { SQUARE } from "../art/palette.js";
import { covers, overlap } from "../board/geometry.js";
import { largestFirst } from "./picture.js";
import { editThing, lab, shifted } from "./state.js";

/** @import {Rect, Thing} from "../types.js" */
/** @import {LabView, PlacedThing} from "../types.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/** Where on the grid a pointer is, in squares. @param {MouseEvent} event @param {SVGSVGElement} svg */
export function pointed({ clientX, clientY }, svg) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  return [x / SQUARE, y / SQUARE];
}

/** Whether a thing, once shifted, would bury nothing and lie under nothing.
 * @param {LabView} view @param {number} index @param {number[]} by */
function isClear({ vehicle, things }, index, [dx, dy]) {
  const [x, y, width, height] = things[index].rect;
  const others = [vehicle, ...things.filter((_, n) => n !== index)];
  return others.every(({ rect }) => !overlap(rect, [x + dx, y + dy, width, height]));
}

/** One square that way, or past whatever is there. @param {number} index @param {number[]} way */
function nudge(index, way) {
  editThing(index, (placed) => {
    let by = way;
    while (!isClear(lab.view, index, by)) by = [by[0] + way[0], by[1] + way[1]];
    return shifted(placed, by);
  });
}

/**
 * @param {PointerEvent} down @param {number} near The thing whose handle was hit.
 * @param {Thing[]} things As drawn. @param {Rect} sight @param {(on: boolean) => void} hold
 */
function drag(down, near, things, [west, north, across, tall], hold) {
  const svg = /** @type {SVGSVGElement} */ (
    /** @type {SVGElement} */ (down.currentTarget).ownerSVGElement
  );
  const [start, { view }] = [pointed(down, svg), lab];
  // A small thing's handle is a finger wide, and may cover its neighbour.
  const under = things
    .filter(({ rect }) => covers(rect, start))
    .sort(largestFirst)
    .pop();
  const index = under ? things.indexOf(under) : near;
  const origin = view.setup.things[index];
  const over = new AbortController();
  const options = { signal: over.signal };
  /** @type {PlacedThing} */
  let wanted = origin;
  const end = () => {
    over.abort();
    hold(false);
  };
  /** @param {PointerEvent} event */
  const follow = (event) => {
    const [x, y] = pointed(event, svg);
    const inSight = x > west && x < west + across && y > north && y < north + tall;
    if (event.pointerId !== down.pointerId || !inSight) return;
    const by = [Math.round(x - start[0]), Math.round(y - start[1])];
    const next = shifted(origin, by);
    if (String(next) === String(wanted) || !isClear(view, index, by)) return;
    wanted = next;
    // Read when its turn comes, so that a slow server skips the squares in between.
    editThing(index, () => wanted);
  };
  hold(true);
  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", end, options);
}

/**
 * The attributes that make a thing movable.
 * @param {Rect} sight @param {(on: boolean) => void} hold Keeps the diagram still meanwhile.
 */
export const movable =
  (sight, hold) => (/** @type {number} */ index, /** @type {Thing[]} */ things) => ({
    class: "movable",
    role: "button",
    tabindex: 0,
    "aria-describedby": "how-to-move",
    onPointerDown: (/** @type {PointerEvent} */ event) =>
      event.button === 0 && drag(event, index, things, sight, hold),
    // Safari ignores touch-action inside an SVG, and would scroll the page.
    onTouchMove: (/** @type {Event} */ event) => event.preventDefault(),
    /** @param {KeyboardEvent} event */
    onKeyDown(event) {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      nudge(index, ARROWS[event.key]);
    },
  });
