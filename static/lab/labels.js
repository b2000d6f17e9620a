/** The words and colours of the lab's labels. */

import { percent, plain } from "../lib/words.js";

/** @import {Rect} from "../types.js" */
/** @import {ContactOdds} from "../types.js" */
/** @typedef {{rect: Rect, text: string, fill?: string, sideways?: boolean}} Label */

/** @type {Record<string, string>} */
const COLOURS = { overrun: "#b3261c", bull_rush: "#1c4fd8", ram: "#2b1d16", missed: "#1d6b2c" };

/** @param {ContactOdds} [verdict] */
export const isMet = (verdict) => verdict !== undefined && !verdict.sheltered;

/** @param {ContactOdds} [verdict] */
export const fateOf = (verdict) => (verdict && isMet(verdict) ? verdict.maneuver : "missed");

/** @param {ContactOdds} [verdict] */
export const colourOf = (verdict) => COLOURS[fateOf(verdict)];

/** @param {ContactOdds} [verdict] @param {boolean} [brief] */
export function worded(verdict, brief) {
  if (!verdict) return "missed";
  if (verdict.sheltered) return "not reached";
  const { maneuver, chance } = verdict;
  if (chance === null) return plain(maneuver);
  return brief ? percent(chance) : `${plain(maneuver)} ${percent(chance)}`;
}
