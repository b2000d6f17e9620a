import { bounds } from "../../board/geometry.js";
import { outlineOf } from "../../board/marks.js";
import { store } from "../state/store.js";

/** @import {Rect, Thing} from "../../types.js" */
/** @import {Tool} from "../state/interaction.js" */

/** @param {Rect} a @param {Rect} b */
const overlap = (a, b) => [0, 1].every((n) => a[n] < b[n] + b[n + 2] && b[n] < a[n] + a[n + 2]);

/**
 * Removes whatever of one sort a dragged block touches.
 * @param {string} label
 * @param {(thing: Thing) => boolean} erases
 * @returns {Tool & {label: string}}
 */
export const eraser = (label, erases) => ({
  use: "block",
  label,
  command(from, to) {
    const block = bounds([from, to].map(([x, y]) => [x, y, 1, 1]));
    const ids = Object.values(store.view.things)
      .filter(erases)
      .filter((thing) => overlap(block, outlineOf(thing)))
      .map(({ id }) => id);
    return ids.length ? { type: "remove", ids } : undefined;
  },
});
