/** Dragging on the board: a thing, a block of squares or a line. */

import { bounds, movedTo } from "../../board/geometry.js";
import { send } from "../state/connection.js";
import { begun, end } from "../state/interaction.js";
import { aimWalk, dropAt } from "../state/on-foot.js";
import { isMine, isReferee, myPrompt, store, update } from "../state/store.js";
import { isPressOutdated } from "./presses.js";

/** @import {Drag, Touch} from "../../board/gestures.js" */
/** @import {Thing} from "../../types.js" */

/** @typedef {(from: number[], to: number[]) => unknown} Drawn */

const letGo = () => update({ held: null });

/** @param {Touch} start @param {Drawn} done @returns {Drag} */
export const dragBlock = ({ square: from }, done) => ({
  move: ({ square }) =>
    update({ held: { rect: bounds([from, square].map(([x, y]) => [x, y, 1, 1])) } }),
  drop({ square }) {
    letGo();
    done(from, square);
  },
  cancel: letGo,
});

/** From one corner of a square to another. @param {Touch} start @param {Drawn} done @returns {Drag} */
export function dragLine(start, done) {
  const from = start.at.map(Math.round);
  return {
    move: ({ at }) => update({ held: { line: [from, at.map(Math.round)] } }),
    drop({ at }) {
      letGo();
      done(from, at.map(Math.round));
    },
    cancel: letGo,
  };
}

/** A creature walks if it is a player's, or has the turn. Anything else is put there.
 * @param {Touch} start @param {boolean} [editing] Then nothing walks. @returns {Drag | null} */
export function dragThing(start, editing) {
  const { things } = store.view;
  const touched = things[start.id ?? ""];
  const thing =
    Object.values(things).find(({ mount }) => mount && mount === touched?.id) ?? touched;
  // Scenery is dragged only once selected, so that a drag across it pans.
  const loose = thing?.type === "vehicle" || thing?.id === store.selected;
  if (!(thing?.type === "creature" ? isMine(thing) : loose && isReferee())) return null;
  /** @param {Touch} touch */
  const goal = ({ at }) => [0, 1].map((n) => thing.rect[n] + Math.round(at[n] - start.at[n]));
  const walks =
    thing.type === "creature" &&
    !editing &&
    (!isReferee() || myPrompt()?.walkers?.includes(thing.id));
  return (walks ? walking : placing)(thing, goal);
}

/** @param {Thing} thing @param {number[]} to */
const isElsewhere = ({ rect }, [x, y]) => x !== rect[0] || y !== rect[1];

/** @typedef {(thing: Thing, goal: (touch: Touch) => number[]) => Drag} Carry */

/** @type {Carry} */
const walking = (thing, goal) => ({
  move(touch) {
    const to = goal(touch);
    if (String(begun("walking")?.to) !== String(to)) aimWalk(thing.id, to);
  },
  drop(touch) {
    const to = goal(touch);
    if (isElsewhere(thing, to) && !isPressOutdated()) dropAt(thing.id, to);
    else end("walking");
  },
  cancel: () => end("walking"),
});

/** @type {Carry} */
const placing = (thing, goal) => ({
  move: (touch) =>
    update({
      held: { thing: thing.type === "wall" ? undefined : thing, rect: movedTo(thing, goal(touch)) },
    }),
  async drop(touch) {
    const [x, y] = goal(touch);
    if (isElsewhere(thing, [x, y])) await send("place", { id: thing.id, x, y });
    letGo();
  },
  cancel: letGo,
});
