/** A power in words. */
import { hazardLine } from "../../lib/hazards.js";
import { counted, signed, titled } from "../../lib/words.js";
import { effectLine, longTime, UNTIL } from "../effects/words.js";

/** @import {Effect, Power, PowerPart} from "../../types.js" */

/** @param {Power} power */
export const usesLine = ({ uses, used, ready_in }) =>
  ready_in ? `in ${counted(ready_in, "round")}` : uses === null ? "" : `${uses - used} left`;

/** @param {Effect | null} effect */
function lastingLine(effect) {
  if (!effect) return "";
  const { dice, rounds, minutes, repeats, until } = effect;
  const fixed = rounds ? counted(rounds, "round") : minutes && longTime(minutes);
  const lasts = dice?.rounds ? `${dice.rounds} rounds` : fixed;
  const line = [effectLine({ ...effect, until: null, save: null }), !repeats && lasts]
    .filter(Boolean)
    .join(" for ");
  const ends = until ? `ending ${UNTIL[until]}` : !(lasts || effect.save) && "until it is ended";
  return [line, ends, effect.save && "with a new save each turn"].filter(Boolean).join(", ");
}

/** @param {PowerPart} part @param {PowerPart} [before] A save that it shares is said once. */
const partLine = (part, before) =>
  [
    part.attack !== null && `${part.touch ? "touch" : "attack"} ${signed(part.attack)}`,
    part.damage && `${part.damage} ${part.energy ?? "damage"}`,
    part.heals && `heals ${part.heals}`,
    part.save &&
      part.save.dc !== before?.save?.dc &&
      `${titled(part.save.kind)} DC ${part.save.dc}${part.save.half ? " half" : ""}`,
    part.hit_dice !== null && `up to ${part.hit_dice} HD`,
    part.outlasts ? `then ${lastingLine(part.effect)}` : lastingLine(part.effect),
    part.lesser && !part.lesser.dice && `on a save ${lastingLine(part.lesser)}`,
    part.dispels &&
      `ends a spell that harms a friend or helps a foe, with a check of ${signed(part.dispels)}`,
  ]
    .filter(Boolean)
    .join(", ");

/** @param {Power} power */
function reachLine({ shape, size, range, targets, times, apart }) {
  if (shape === "place") return "the caster appears there";
  if (shape !== "targets") return `${size}-ft ${shape}`;
  if (!range) return "self";
  const who = times > 1 ? "shared out among those you pick" : `up to ${targets} targets`;
  return targets > 1 && (apart ? `${who}, at most ${apart} ft apart` : who);
}

/** @param {Power} power */
export function powerLine(power) {
  const { range, times, hazard, wall, parts, hit_dice_in_all, sustained } = power;
  if (power.by_hand && !power.gist)
    return ["the GM says what it does", power.unplayed].filter(Boolean).join(" · ");
  return [
    reachLine(power),
    range > 5 ? `range ${range} ft` : range > 0 && "touch",
    hit_dice_in_all !== null && `${hit_dice_in_all} HD in all`,
    `${times > 1 ? `${times} × ` : ""}${partLine(power)}`,
    power.once && `+${power.once} on the first`,
    ...parts.map((part) => partLine(part, power)),
    hazard && hazardLine(hazard),
    wall && `${wall.hp} hp, hardness ${wall.hardness}`,
    sustained && `again as a ${sustained.action} action for ${counted(sustained.rounds, "round")}`,
    power.by_hand && power.unplayed !== `DC ${power.save?.dc}` && power.unplayed,
    power.gist && `the GM applies: ${power.gist.replace(/\.$/, "")}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
