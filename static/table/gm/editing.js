/** The taps and keys with which the GM changes the board. */

import { movedTo } from "../../board/geometry.js";
import { isPhone } from "../../lib/screen-size.js";
import { dragBlock, dragLine, dragThing } from "../stage/drags.js";
import { getCamera } from "../stage/following.js";
import { allowEditing, LOOKING } from "../stage/meanings.js";
import { send, sendCommand } from "../state/connection.js";
import { edit, select, toolInHand } from "../state/interaction.js";
import { currentTurn, isReferee, store, update } from "../state/store.js";
import { offerAgain } from "./another.js";
import { noteQueued } from "./requeue.js";
import { notePlaced } from "./spacing.js";

/** @import {Touch} from "../../board/gestures.js" */
/** @import {Tool} from "../state/interaction.js" */
/** @import {KeyMeaning} from "../stage/meanings.js" */

/** @param {Tool & {use: "add"}} tool @param {number[]} square */
async function addAt(tool, [x, y]) {
  // One vehicle at a time is the rule; goblins and crates come in numbers.
  const single = tool.thing.type === "vehicle" || "next" in tool;
  if (single || isPhone()) edit({ tool: tool.next });
  const reply = await send("add", { ...tool.command, x, y });
  if (reply.ok) notePlaced(reply.id);
  if (reply.ok && reply.id && "next" in tool) noteQueued(reply.id, tool);
  if (isPhone()) offerAgain(reply.ok && !single ? tool : null);
  const last = tool.thing.type === "vehicle" && !tool.next;
  if (reply.ok && last && innerWidth > 900) select(reply.id);
}

/** @param {Touch} touch */
function grabWithTool(touch) {
  const tool = toolInHand();
  if (!tool) return dragThing(touch, true);
  if (tool.use === "add") return null;
  return (tool.use === "line" ? dragLine : dragBlock)(touch, (from, to) => {
    const command = tool.command(from, to);
    if (command) sendCommand(command);
  });
}

/** Says whether there is a tool to take the tap. @param {Touch} touch */
function tapWithTool(touch) {
  const tool = toolInHand();
  if (tool?.use === "add") addAt(tool, touch.square);
  if (tool?.use === "block") grabWithTool(touch)?.drop(touch);
  return Boolean(tool);
}

/** @param {Touch | null} touch */
function hoverWithTool(touch) {
  const tool = toolInHand();
  if (tool?.use !== "add") return;
  const { thing } = tool;
  const corner = touch?.square.map((at, axis) => at - Math.floor((thing.rect[axis + 2] - 1) / 2));
  const rect = corner && movedTo(thing, corner);
  if (String(rect) !== String(store.held?.rect)) update({ held: rect ? { thing, rect } : null });
}

/** @type {KeyMeaning} */
function toolKey({ key, onControl }) {
  const [tool, camera] = [toolInHand(), getCamera()];
  if (key !== "enter" || onControl || tool?.use !== "add" || !camera) return;
  const [x, y, width, height] = camera.visible;
  return () => addAt(tool, [x + width / 2, y + height / 2].map(Math.floor));
}

/** @type {KeyMeaning} */
function editKey({ key, shift, arrow }) {
  const selected = store.view.things[store.selected ?? ""];
  if (!(selected && isReferee())) return;
  const { id, rect, hidden } = selected;
  if (key === "r") return () => send("rotate", { id, left: shift });
  if (key === "h") return () => send("edit", { id, fields: { hidden: !hidden } });
  if (key === "c") return () => send("copy", { id });
  if (key === "delete") return () => send("remove", { ids: [id] });
  const to = arrow && { id, x: rect[0] + arrow[0], y: rect[1] + arrow[1] };
  return to && (() => store.unconfirmed || send("place", to));
}

/**
 * A stray key must not change a game. So in play it edits only between moves, only what she has
 * just selected, and never a piece whose turn it is.
 * @type {KeyMeaning}
 */
function editKeyInPlay(stroke) {
  const { view, selected, picked, playing } = store;
  const { prompt } = view;
  if (!prompt) return editKey(stroke);
  const between = !playing && (prompt.kind === "action" || prompt.kind === "walk");
  const acting = [...(currentTurn(view)?.members ?? []), ...(prompt.walkers ?? [])];
  return between && picked === selected && !acting.includes(picked ?? "") && editKey(stroke);
}

allowEditing(
  {
    tap: (touch, thing) => tapWithTool(touch) || LOOKING.tap(touch, thing),
    grab: grabWithTool,
    hover: hoverWithTool,
    keys: [toolKey, editKey],
  },
  editKeyInPlay,
);
