/** A hazard in words. */

import { counted, titled } from "./words.js";

/** @param {import("../types.js").Hazard} hazard */
export const hazardLine = ({ dc, save, damage, energy, trips, holds, effect, difficult, fog }) =>
  [
    (damage || trips || holds || effect) && dc !== null && `${titled(save)} DC ${dc}`,
    damage && `${damage} ${energy ?? "damage"}`,
    trips && "trips",
    holds && "holds",
    effect && (effect.conditions.join(", ") || effect.name),
    difficult && "difficult",
    fog && "conceals",
  ]
    .filter(Boolean)
    .join(" · ");

/** How long it has left, if it is a hazard or a wall that ends. @param {import("../types.js").Thing} thing */
export function lasting({ hazard, rounds }) {
  const left = hazard ? hazard.rounds : rounds;
  return left && counted(left, "round");
}
