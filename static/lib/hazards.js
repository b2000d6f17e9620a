/** A hazard in words. */

/** @param {import("../types.js").Hazard} hazard */
export const hazardLine = ({ dc, damage, energy, trips, holds, difficult }) =>
  [
    (damage || trips || holds) && `Reflex DC ${dc}`,
    damage && `${damage} ${energy ?? "damage"}`,
    trips && "trips",
    holds && "holds",
    difficult && "difficult",
  ]
    .filter(Boolean)
    .join(" · ");
