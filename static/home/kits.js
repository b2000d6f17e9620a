/** What is on the shelf, as the front page and the palettes show it. */

import { Portrait } from "../board/scenery.js";
import { html } from "../vendor/preact.js";

/** @import {Shelved} from "../types.js" */

/** Tells it from the same as new. @param {Shelved} kit */
export const kitName = ({ thing, worn }) => `${thing.name}${worn ? ", as it was" : ""}`;

/** @param {{kit: Shelved}} props */
export function KitFace({ kit: { thing, aboard, worn } }) {
  const notes = [
    worn && `${thing.hp}/${thing.max_hp} hp`,
    aboard?.length && `${aboard.length}\u00a0aboard`,
  ];
  const note = notes.filter(Boolean).join(", ");
  return html`<${Portrait} thing=${thing} />${thing.name}${note && html`<span class="quiet">${note}</span>`}`;
}
