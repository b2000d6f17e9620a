/** The characters that players have brought. */

import { lazy } from "../../lib/lazy.js";
import { html } from "../../vendor/preact.js";
import { toolInHand } from "../state/interaction.js";
import { store, update, whoIs } from "../state/store.js";
import { accept, olderSelf } from "./accepting.js";

/** @import {Thing} from "../../types.js" */

const Proposal = lazy(() => import("./pasted.js"), "Proposal");

/** @param {string} seat */
function isBeingPlaced(seat) {
  const tool = toolInHand();
  return tool?.use === "add" && tool.command.seat === seat;
}

export const Proposals = () =>
  Object.entries(store.view.proposals ?? {})
    .filter(([seat]) => !isBeingPlaced(seat))
    .map(([seat, /** @type {Thing} */ thing]) => {
      const older = olderSelf(seat, thing);
      const verb = older ? "Update" : "Place";
      return html`<p class="toast asking" key=${seat}>
        <span>${whoIs([seat])} brings ${older && "newer figures of "}${thing.name}.</span>
        <button aria-label="Look at ${thing.name}"
          onClick=${() => update({ dialog: () => html`<${Proposal} seat=${seat} />` })}>Look</button>
        <button aria-label="${verb} ${thing.name}" onClick=${() => accept(seat, thing, older)}>${verb}</button>
      </p>`;
    });
