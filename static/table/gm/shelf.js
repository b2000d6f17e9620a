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
export async function asNew(design) {
  const reply = await ask("figures", figuresOf(design));
  if (reply.ok) reply.thing = distinct(reply.thing);
  return reply;
}

const LONGEST_STEM = 75;

/** Numbered, if another design on the shelf has its name. @param {Thing} thing */
function distinct(thing) {
  const designOf = (/** @type {Thing} */ own) =>
    JSON.stringify({ ...figuresOf(own), id: "", name: "" });
  const others = shelf().filter(
    (own) => own.type === thing.type && designOf(own) !== designOf(thing),
  );
  const taken = new Set(others.map(({ name }) => name));
  let { name } = thing;
  for (let n = 2; taken.has(name); n++)
    name = `${[...thing.name].slice(0, LONGEST_STEM).join("")} ${n}`;
  return { ...thing, name };
}

/** @param {Thing} thing From `asNew`. */
export function keep(thing) {
  discard(thing);
  remember("shelf", [thing, ...shelf()]);
}

const DERIVED = [
  ...["rect", "state", "unseen", "seat", "free", "hull", "pullers", "fittings", "adrift"],
  ...["defences", "top_speed", "thrust", "mode", "remedy", "skills", "battery", "room"],
];

/** Only the fields of the scene format. @param {Thing} thing */
export function figuresOf(thing) {
  const derived = thing.type === "vehicle" ? [...DERIVED, "size"] : DERIVED;
  return Object.fromEntries(Object.entries(thing).filter(([field]) => !derived.includes(field)));
}
