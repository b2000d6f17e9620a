/** An effect in words. */
import { counted, plain, signed } from "../../lib/words.js";

/** @import {Dose, Effect, Stat, StatModifier, Until} from "../../types.js" */

/** @type {Record<Stat, string>} */
export const STATS = {
  ...{ attack: "Attack", damage: "Damage", ac: "AC", fortitude: "Fortitude", reflex: "Reflex" },
  ...{ will: "Will", skills: "Skills", agility: "Acrobatics and Ride", speed: "Speed (ft)" },
  ...{ concealment: "Concealment (%)", extra_attack: "Extra attack" },
};

/** @type {Record<Until, string>} */
export const UNTIL = {
  ...{ hurt: "when she is hurt", attacks: "when she attacks", used: "after one roll" },
  healed: "when she is healed",
};

/** @param {StatModifier} modifier */
function modifierLine({ to, value, type, only }) {
  if (to === "concealment") return `${value}% concealment`;
  const name = [
    only,
    to === "speed" ? "ft" : STATS[to].replace(/^[A-Z](?!C)/, (one) => one.toLowerCase()),
  ];
  const what = name.filter(Boolean).join(" ");
  return to === "extra_attack"
    ? `one ${what}`
    : `${signed(value)} ${what}${type ? ` (${plain(type)})` : ""}`;
}

/** Of an effect that outlasts any fight. @param {number} minutes */
export function longTime(minutes) {
  const hours = minutes / 60;
  if (hours % 24 === 0) return counted(hours / 24, "day");
  return hours % 1 ? counted(minutes, "minute") : counted(hours, "hour");
}

/** @param {Dose} dose */
const doseLine = ({ damage, energy, heals }) =>
  heals ? `heals ${heals}` : [damage, energy].filter(Boolean).join(" ");

/** @param {Effect} effect */
export function effectLine({
  modifiers,
  conditions,
  resist,
  half_speed,
  safe_falls,
  save,
  repeats,
  fly,
  temporary_hp,
  stops,
  images,
  lends_hp,
  until,
  dice,
}) {
  return [
    ...modifiers.map(modifierLine),
    ...conditions.map(plain),
    ...Object.entries(resist).map(([energy, points]) => `resist ${energy} ${points}`),
    half_speed && "half speed",
    safe_falls && "falls safely",
    lends_hp
      ? `${lends_hp} more hp until it ends`
      : (dice?.temporary_hp || temporary_hp) &&
        `${dice?.temporary_hp || temporary_hp} temporary hp`,
    dice?.images ? `${dice.images} images` : images && counted(images, "image"),
    dice?.weakness && `${dice.weakness} less Strength`,
    stops && `stops ${stops}`,
    fly && `fly ${fly} ft`,
    repeats && `${doseLine(repeats)} each round`,
    save && `DC ${save.dc} ${save.kind} each turn ends it`,
    until && `ends ${UNTIL[until]}`,
  ]
    .filter(Boolean)
    .join(", ");
}
