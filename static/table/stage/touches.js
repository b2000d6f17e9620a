/** What a tap, a drag or a long press on the board means just now. */

import { bounds, covers, movedTo } from "../../board/geometry.js";
import { styled } from "../../lib/lazy.js";
import { send, sendCommand } from "../state/connection.js";
import { aimAt, aimWalk, dropAt, walker } from "../state/on-foot.js";
import { headFor } from "../state/planner.js";
import { point } from "../state/presence.js";
import { isMine, isReferee, myPrompt, store, update } from "../state/store.js";
import { isPressOutdated } from "./presses.js";

/** @import {Drag, Handlers, Touch} from "../../board/gestures.js" */
/** @import {Rect, Thing} from "../../types.js" */

/** @param {Thing} thing @param {number[]} middle @returns {Rect} */
const centred = (thing, middle) =>
  movedTo(
    thing,
    middle.map((at, axis) => at - Math.floor((thing.rect[axis + 2] - 1) / 2)),
  );

/** @param {number[]} square */
export async function addAt([x, y]) {
  const { tool } = store;
  if (tool?.use !== "add") return;
  // One vehicle at a time is the rule; goblins and crates come in numbers.
  if (tool.thing.type === "vehicle" || "next" in tool)
    update({ tool: tool.next ?? null, held: null });
  const reply = await send("add", { ...tool.command, x, y });
  const last = tool.thing.type === "vehicle" && !tool.next;
  if (reply.ok && last && innerWidth > 900) update({ selected: reply.id });
}

/** @param {Touch} start @returns {Drag | null} */
function drawing(start) {
  const { tool } = store;
  if (tool?.use !== "block" && tool?.use !== "line") return null;
  /** @param {Touch} end */
  const ends = (end) =>
    [start, end].map(({ at, square }) => (tool.use === "line" ? at.map(Math.round) : square));
  return {
    move(end) {
      const [from, to] = ends(end);
      const rect = bounds([from, to].map(([x, y]) => [x, y, 1, 1]));
      update({ held: tool.use === "line" ? { line: [from, to] } : { rect } });
    },
    drop(end) {
      const [from, to] = ends(end);
      const command = tool.command(from, to);
      if (command) sendCommand(command);
      update({ held: null });
    },
    cancel: () => update({ held: null }),
  };
}

/** @param {Touch} start @returns {Drag | null} */
function dragging(start) {
  const { things } = store.view;
  const touched = things[start.id ?? ""];
  const thing =
    Object.values(things).find(({ mount }) => mount && mount === touched?.id) ?? touched;
  // Scenery is dragged only once selected, so that a drag across it pans.
  const loose = thing?.type === "vehicle" || thing?.id === store.selected;
  if (!(thing?.type === "creature" ? isMine(thing) : loose && isReferee())) return null;
  /** @param {Touch} end */
  const goal = ({ at }) => [0, 1].map((n) => thing.rect[n] + Math.round(at[n] - start.at[n]));
  const walks =
    thing.type === "creature" && (!isReferee() || myPrompt()?.walkers?.includes(thing.id));
  const cancel = () => update({ held: null, walk: null });
  return {
    move(end) {
      const to = goal(end);
      if (!walks) {
        update({
          held: { thing: thing.type === "wall" ? undefined : thing, rect: movedTo(thing, to) },
        });
      } else if (String(store.walk?.to) !== String(to)) aimWalk(thing.id, to);
    },
    async drop(end) {
      const [x, y] = goal(end);
      const moved = x !== thing.rect[0] || y !== thing.rect[1];
      if (walks && moved && !isPressOutdated()) return dropAt(thing.id, [x, y]);
      if (moved && !walks) await send("place", { id: thing.id, x, y });
      cancel();
    },
    cancel,
  };
}

/** @param {number[]} square */
function pickPlace(square) {
  const places = store.view.prompt?.places ?? [];
  const covering = [...places.keys()].filter((n) => covers(places[n].rect, square));
  const place = covering.find((n) => n > store.place) ?? covering[0];
  if (place !== undefined) update({ place });
}

/** @param {Thing | undefined} thing */
const select = (thing) =>
  update({ selected: thing && thing.id !== store.selected ? thing.id : null, walk: null });

/** @param {Thing} moving @param {Thing | undefined} thing @param {number[]} square */
function tapOnFoot(moving, thing, square) {
  const onOwnDeck = thing?.hull && thing.id === moving.aboard && covers(thing.hull, square);
  if (!thing || thing.hazard || onOwnDeck || thing.state === "destroyed")
    return aimWalk(moving.id, square);
  if (myPrompt()?.walkers?.includes(thing.id) && isMine(thing))
    return update({ walker: thing.id, walk: null, target: null });
  // While her rivals play themselves, she is playing and not editing.
  if (isReferee() && !store.view.self_play) update({ selected: thing.id });
  aimAt({ id: moving.id, target: thing.id });
}

/** @type {Handlers} */
export const touches = {
  tap(touch) {
    const { tool } = store;
    const kind = myPrompt()?.kind;
    const thing = store.view.things[touch.id ?? ""];
    const moving = walker();
    if (store.view.role === "screen" || store.replay) return;
    if (!tool && isPressOutdated()) return;
    if (tool?.use === "add") addAt(touch.square);
    else if (tool?.use === "block") drawing(touch)?.drop(touch);
    else if (tool?.use === "point") {
      point(touch.at);
      update({ tool: null });
    } else if (store.bank && thing)
      styled(import("../dock/banks.js")).then(({ layOn }) => layOn(thing.id));
    else if (kind === "path" && !thing?.aboard) headFor(touch.square);
    else if (kind === "rest") pickPlace(touch.square);
    else if (moving && thing !== moving) tapOnFoot(moving, thing, touch.square);
    else select(thing);
  },

  press: ({ at }) => point(at),

  hover(touch) {
    const { tool, held } = store;
    if (tool?.use !== "add") return;
    const rect = touch && centred(tool.thing, touch.square);
    if (String(rect) !== String(held?.rect)) update({ held: rect && { thing: tool.thing, rect } });
  },

  grab(touch) {
    if (store.replay || store.playing) return null;
    return store.tool ? drawing(touch) : dragging(touch);
  },
};
