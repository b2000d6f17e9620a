/** A real d20 for initiative, in place of the one that the server has rolled. */

import { Dialog } from "../../lib/controls.js";
import { html, useEffect } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { closeDialog, store } from "../state/store.js";
import { Faces } from "./faces.js";

/** @param {{id: string}} props */
export function OwnInitiative({ id }) {
  const { things, initiative_dice } = store.view;
  const open = initiative_dice.includes(id);
  useEffect(() => void (open || closeDialog()), [open]);
  /** @param {number} die */
  function give(die) {
    closeDialog();
    send("give_initiative", { id, die });
  }
  return html`<${Dialog} title="d20 for initiative" onClose=${closeDialog}>
    <p>What does the die show for ${things[id]?.name}? We add the modifier.</p>
    <${Faces} sides=${20} onTap=${give} />
  <//>`;
}
