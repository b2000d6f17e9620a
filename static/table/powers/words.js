/** A power in words. */
import { hazardLine } from "../../lib/hazards.js";
import { counted, signed, titled } from "../../lib/words.js";

/** @import {Power, PowerPart} from "../../types.js" */

/** @param {Power} power */
export const usesLine = ({ uses, used, ready_in }) =>
  ready_in ? `in ${counted(ready_in, "round")}` : uses === null ? "" : `${uses - used} left`;

/** @param {PowerPart} part */
const partLine = ({ attack, damage, energy, heals, save }) =>
  [
    attack !== null && `touch ${signed(attack)}`,
    damage && `${damage} ${energy ?? "damage"}`,
    heals && `heals ${heals}`,
    save && `${titled(save.kind)} DC ${save.dc}${save.half ? " half" : ""}`,
  ]
    .filter(Boolean)
    .join(", ");

/** @param {Power} power */
export function powerLine(power) {
  const { shape, size, range, times, targets, effect, hazard, wall, parts } = power;
  const many = targets > 1 && times === 1 ? `up to ${targets} targets` : "";
  return [
    shape === "targets" ? (range ? many : "herself") : `${size}-ft ${shape}`,
    range > 5 ? `range ${range} ft` : range > 0 && "touch",
    `${times > 1 ? `${times} × ` : ""}${partLine(power)}`,
    ...parts.map(partLine),
    effect?.conditions.join(", "),
    effect?.rounds && !effect.repeats && counted(effect.rounds, "round"),
    hazard && hazardLine(hazard),
    wall && `${wall.hp} hp, hardness ${wall.hardness}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
