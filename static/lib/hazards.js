/** A hazard in words. */

import { titled } from "./words.js";

/** @param {import("../types.js").Hazard} hazard */
export const hazardLine = ({ dc, save, damage, energy, trips, holds, effect, difficult }) =>
  [
    (damage || trips || holds || effect) && dc !== null && `${titled(save)} DC ${dc}`,
    damage && `${damage} ${energy ?? "damage"}`,
    trips && "trips",
    holds && "holds",
    effect && (effect.conditions.join(", ") || effect.name),
    difficult && "difficult",
  ]
    .filter(Boolean)
    .join(" · ");
