/** Accepting a player's character, as a new piece or as newer figures for her old one. */

import { send } from "../state/connection.js";
import { closeDialog, store } from "../state/store.js";
import { arm } from "./arm.js";

/** @import {Thing} from "../../types.js" */

/** The piece of hers that it is a newer block of. @param {string} seat @param {Thing} brought */
export const olderSelf = (seat, { name }) =>
  Object.values(store.view.things).find(
    (one) => one.type === "creature" && one.seat === seat && one.name === name,
  );

/** @param {string} seat @param {Thing} figures @param {Thing} [older] Without one, a click places it. */
export async function accept(seat, figures, older) {
  if (!older) return arm({ use: "add", thing: figures, command: { figures, seat }, next: null });
  const reply = await send("update", { id: older.id, figures, seat });
  if (reply.ok) closeDialog();
  return reply;
}
