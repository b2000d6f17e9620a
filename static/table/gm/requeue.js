/** A pasted piece whose placing is undone is in her hand again, ahead of those still to place. */

import { useEffect } from "../../vendor/preact.js";
import { edit, toolInHand } from "../state/interaction.js";
import { store } from "../state/store.js";

/** @typedef {import("../state/interaction.js").Tool & {use: "add"}} Adding */

/** By the id that each was given. @type {Map<string, {tool: Adding, down: boolean}>} */
const placed = new Map();

/** @param {string} id @param {Adding} tool */
export const noteQueued = (id, tool) => placed.set(id, { tool, down: id in store.view.things });

export function Requeue() {
  const { things, history } = store.view;
  useEffect(() => {
    for (const [id, one] of [...placed].reverse()) {
      const [down, held] = [id in things, toolInHand()];
      if (down === one.down) continue;
      one.down = down;
      const queue = held?.use === "add" && "next" in held ? held : null;
      // One that she removes leaves nothing to redo.
      if (!down && !history?.redo) placed.delete(id);
      else if (!down) {
        one.tool = { ...one.tool, next: queue };
        edit({ tool: one.tool });
      } else if (queue === one.tool) edit({ tool: queue.next });
    }
  }, [things]);
  return null;
}
