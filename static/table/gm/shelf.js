/** The GM's own vehicles, creatures and objects, kept in her browser from table to table. */

import { recall, remember } from "../../lib/remembered.js";

/** @import {Thing} from "../../types.js" */

/** @returns {Thing[]} */
export const shelf = () => recall("shelf", []);

/** @param {Thing} thing */
export const discard = ({ type, name }) =>
  remember(
    "shelf",
    shelf().filter((other) => other.type !== type || other.name !== name),
  );

/** It is kept whole and at rest, whatever state it is in now. @param {Thing} thing */
export function keep(thing) {
  const fresh = { ...thing, hp: thing.max_hp, state: "sound", hidden: false };
  const [, , width, height] = thing.rect;
  const still = { facing: "north", speed: 0, sinks_in: null, laps: 0, adrift: [], runaway: false };
  const rig = [0, 0, thing.width, thing.length + thing.team_length];
  Object.assign(fresh, "conditions" in thing && { conditions: [] }, {
    rect: [0, 0, width, height],
  });
  if (thing.type === "vehicle") Object.assign(fresh, still, { rect: rig });
  discard(thing);
  remember("shelf", [fresh, ...shelf()]);
}

const DERIVED = "rect state seat free pullers adrift defences top_speed thrust mode skills";

/** Only the fields of the scene format. @param {Thing} thing */
export function figuresOf(thing) {
  const derived = `${DERIVED} ${thing.type === "vehicle" ? "size" : ""}`.split(" ");
  return Object.fromEntries(Object.entries(thing).filter(([field]) => !derived.includes(field)));
}
