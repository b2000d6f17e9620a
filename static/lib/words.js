/** Figures and game terms, as they are shown. */

/** @param {string} term Such as "flat_footed". */
export const plain = (term) => term.replaceAll("_", " ");

/** @param {string} term */
export const titled = (term) => term[0].toUpperCase() + plain(term.slice(1));

/** @param {number} value */
export const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);

/** Squares that touch count as 5 ft apart, which reads as a gap. @param {number} feet @param {string} words */
export const apart = (feet, words) => (feet > 5 ? words : "adjacent");

/** Never rounds a possibility to a certainty. @param {number} chance */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 1e-12) return "<1%";
  return rounded === 100 && chance < 1 - 1e-12 ? ">99%" : `${rounded}%`;
}

/** Such as "20 in combat, +2 broken hull". @param {[string, number][]} terms */
export const summed = (terms) =>
  terms
    .map(
      ([label, value], n) =>
        `${n ? signed(value) : value} ${label.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase())}`,
    )
    .join(", ");

/** @param {number} count @param {string} noun One whose plural takes an s. */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

const RANKS = new Intl.PluralRules("en", { type: "ordinal" });

/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} number */
export const ordinal = (number) => number + ENDINGS[RANKS.select(number)];
