/** How far ahead the goal lies, so that nobody counts squares. */

import { goalArea } from "../stage/following.js";
import { store } from "../state/store.js";

const FEET = 5;

/** @import {Thing} from "../../types.js" */

/** 0 unless it is straight ahead. @param {Thing} vehicle */
function feetToGoal({ rect, facing }) {
  const goal = goalArea();
  if (!goal) return 0;
  const [along, across] = facing === "east" || facing === "west" ? [0, 1] : [1, 0];
  /** @type {(of: number[], axis: number) => number} */
  const end = (of, axis) => of[axis] + of[axis + 2];
  const inLane = rect[across] < end(goal, across) && goal[across] < end(rect, across);
  const onward = facing === "east" || facing === "south";
  // Its first square counts, since that is where it must get to.
  const gap = 1 + (onward ? goal[along] - end(rect, along) : rect[along] - end(goal, along));
  return inLane && gap > 0 ? gap * FEET : 0;
}

const mustStop = () => store.view.setting.objective?.stop;

/** @param {Thing} vehicle @param {number[] | null} stopping */
export function toGoal(vehicle, stopping) {
  const [feet, brakes] = [feetToGoal(vehicle), mustStop() && stopping];
  return feet ? `goal in ${feet} ft${brakes ? `, stops in ${brakes[0]}–${brakes[1]} ft` : ""}` : "";
}

/** Where holding her course leaves a driver who must stop there. @param {Thing} vehicle */
export function thenToGoal(vehicle) {
  const feet = mustStop() ? feetToGoal(vehicle) - (vehicle.speed ?? 0) : 0;
  return feet > 0 ? `goal then in ${feet} ft` : "";
}

/** For a driver who must stop ahead: this move, and then braking. @param {import("../../types.js").Amount} choice */
export const restsIn = ({ speed, stopping }) =>
  mustStop() && stopping && `stop in ${speed + stopping[0]}–${speed + stopping[1]} ft`;
