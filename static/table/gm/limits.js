/** What the scene format lets a figure be, as a field's attributes. */

export const MODIFIER = { min: -1000, max: 1000 };
export const INITIATIVE = { ...MODIFIER, step: "any" };
export const COUNT = { min: 0, max: 10_000, required: true };
export const HIT_POINTS = { min: -10_000_000, max: 10_000_000, required: true };

const PACE = { min: 5, max: 1000, step: 5, required: true };
const FEET = { ...PACE, min: 0 };
const HEIGHT = { min: 0, max: 100_000, step: 5, required: true };

/** @type {Record<string, object>} */
const LIMITS = {
  ...{ max_speed: PACE, acceleration: PACE, speed: FEET, reach: FEET },
  ...{ hp: HIT_POINTS, max_hp: { ...HIT_POINTS, min: 1 }, altitude: HEIGHT, rises: HEIGHT },
  ...{ hardness: COUNT, crew_needed: COUNT, legs: COUNT, constitution: COUNT },
  ...{ cmb: MODIFIER, ac: MODIFIER, driving: MODIFIER, handling: MODIFIER },
  ...{ team_length: { ...COUNT, max: 20 }, initiative: INITIATIVE },
};

/** @param {string} type Of the thing. @param {string} field */
export const limitsOf = (type, field) =>
  ["width", "length", "height"].includes(field)
    ? { min: 1, max: type === "vehicle" ? 100 : 1000, required: true }
    : (LIMITS[field] ?? { ...MODIFIER, required: true });
