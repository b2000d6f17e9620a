/** Conditions and effects, in words. */
/** @import {Mark, Thing} from "../types.js" */

/** A chase is over before more rounds than these are, and "Mirror image 60" would mislead. */
const SOON = 20;

/** Such as "Haste 4", with the rounds left. @param {Mark} mark */
export const markText = ({ name, rounds }) =>
  rounds && rounds <= SOON ? `${name} ${rounds}` : name;

/** A piece's own, and then its team's. What several share is said once. @param {Thing} thing */
export function marksOf({ marks = [], pullers = [] }) {
  const all = [...marks, ...pullers.flatMap((one) => inBrief(one.marks))];
  return [...new Map(all.map((mark) => [markText(mark), mark])).values()];
}

/** Of a sleeper in a team, one word says it all. @param {Thing["marks"]} marks */
function inBrief(marks = []) {
  const asleep = marks.filter(({ condition }) => condition === "asleep");
  return asleep.length ? asleep : marks;
}
