/** The GM's own vehicles, creatures and objects, kept in her browser from table to table. */

import { recall, remember } from "../../lib/remembered.js";
import { ask } from "../connection.js";

/** @import {Thing} from "../../types.js" */

/** @returns {Thing[]} */
export const shelf = () => recall("shelf", []);

/** @param {Thing} thing */
export const discard = ({ type, name }) =>
  remember(
    "shelf",
    shelf().filter((other) => other.type !== type || other.name !== name),
  );

/**
 * The server checks the figures, and gives them back whole, at rest and ready to draw.
 * @param {Thing} design
 */
export const asNew = (design) => ask("figures", figuresOf(design));

/** @param {Thing} thing From `asNew`. */
export function keep(thing) {
  discard(thing);
  remember("shelf", [thing, ...shelf()]);
}

const DERIVED = "rect state seat free pullers adrift defences top_speed thrust mode skills";

/** Only the fields of the scene format. @param {Thing} thing */
export function figuresOf(thing) {
  const derived = `${DERIVED} ${thing.type === "vehicle" ? "size" : ""}`.split(" ");
  return Object.fromEntries(Object.entries(thing).filter(([field]) => !derived.includes(field)));
}
