/** Whose side a piece is on. */

import { Field } from "../../lib/controls.js";
import { html } from "../../vendor/preact.js";
import { store } from "../state/store.js";

/** @import {Fields, Thing} from "../../types.js" */

/** @typedef {{thing: Thing, change: (fields: Fields) => unknown}} Props */

export const [PARTY, FOES] = ["Party", "Foes"];

export const sidesInUse = () => [
  ...new Set(Object.values(store.view.things).flatMap(({ side }) => side || [])),
];

/** Any side, by name. @param {Props} props */
export const Side = ({ thing, change }) =>
  html`<${Field} label="Side" type="text" maxlength="80" list="sides" placeholder="None" value=${thing.side}
      onChange=${(/** @type {string} */ side) => change({ side: side.trim() })} />
    <datalist id="sides">
      ${[...new Set([PARTY, FOES, ...sidesInUse()])].map((side) => html`<option value=${side} />`)}
    </datalist>`;

/** The usual two. Players can pick a piece of the party, and no foe. @param {Props & {label?: string}} props */
export const Whose = ({ thing, change, label = "Side" }) =>
  html`<div class="chips whose" role="group" aria-label=${label}>
    ${[PARTY, FOES].map(
      (side) =>
        html`<button aria-pressed=${thing.side === side} onClick=${() => change({ side, npc: side === FOES })}>${side}</button>`,
    )}
  </div>`;
