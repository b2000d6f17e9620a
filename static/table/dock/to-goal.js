/** How far ahead the goal lies, so that nobody counts squares. */

import { goalArea } from "../stage/following.js";
import { store } from "../state/store.js";

const FEET = 5;

/** Nothing unless it is straight ahead.
 * @param {import("../../types.js").Thing} vehicle @param {number[] | null} stopping */
export function toGoal({ rect, facing }, stopping) {
  const goal = goalArea();
  if (!goal) return "";
  const [along, across] = facing === "east" || facing === "west" ? [0, 1] : [1, 0];
  /** @type {(of: number[], axis: number) => number} */
  const end = (of, axis) => of[axis] + of[axis + 2];
  const inLane = rect[across] < end(goal, across) && goal[across] < end(rect, across);
  const onward = facing === "east" || facing === "south";
  // Its first square counts, since that is where it must get to.
  const gap = 1 + (onward ? goal[along] - end(rect, along) : rect[along] - end(goal, along));
  if (!inLane || gap < 1) return "";
  const brakes = store.view.setting.objective?.stop && stopping;
  return `goal in ${gap * FEET} ft${brakes ? `, stops in ${brakes[0]}–${brakes[1]} ft` : ""}`;
}
