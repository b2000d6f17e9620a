/** Moving things about a diagram, by pointer or by keys. */

import { SQUARE } from "../art/palette.js";
import { editThing, lab, shifted } from "./state.js";

/** @import {Rect, Thing} from "../types.js" */
/** @import {Placed} from "./types.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/** Where on the grid a pointer is, in squares. @param {MouseEvent} event @param {SVGSVGElement} svg */
export function pointed({ clientX, clientY }, svg) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  return [x / SQUARE, y / SQUARE];
}

/** @param {PointerEvent} down @param {number} index @param {Rect} sight @param {(on: boolean) => void} hold */
function drag(down, index, [west, north, across, tall], hold) {
  const svg = /** @type {SVGSVGElement} */ (
    /** @type {SVGElement} */ (down.currentTarget).ownerSVGElement
  );
  const [start, origin] = [pointed(down, svg), lab.view.setup.things[index]];
  const over = new AbortController();
  const options = { signal: over.signal };
  /** @type {Placed} */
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
    const next = shifted(origin, [Math.round(x - start[0]), Math.round(y - start[1])]);
    if (String(next) === String(wanted)) return;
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
export const movable = (sight, hold) => (/** @type {Thing} */ _, /** @type {number} */ index) => ({
  class: "movable",
  role: "button",
  tabindex: 0,
  "aria-describedby": "how-to-move",
  onPointerDown: (/** @type {PointerEvent} */ event) =>
    event.button === 0 && drag(event, index, sight, hold),
  // Safari ignores touch-action inside an SVG, and would scroll the page.
  onTouchMove: (/** @type {Event} */ event) => event.preventDefault(),
  /** @param {KeyboardEvent} event */
  onKeyDown(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    editThing(index, (placed) => shifted(placed, ARROWS[event.key]));
  },
});
