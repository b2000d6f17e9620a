/** The form for a thing's figures, with those that only a vehicle has. */

import { Field, IconButton, Select } from "../../lib/controls.js";
import { html } from "../../vendor/preact.js";
import { worded } from "../figures/chips.js";
import { Figures } from "../figures/form.js";
import { binder } from "../figures/limits.js";
import { store } from "../state/store.js";
import { newBank } from "./banks.js";

/** @import {Bank, Fields, Thing} from "../../types.js" */

/** @typedef {{thing: Thing, change: (fields: Fields) => unknown}} Props */

/** Of what is on the board, or of a design. @param {Props} props */
export const AllFigures = (props) => html`<${Figures} ...${props} sections=${{ parts: Parts }} />`;

/** Of a stat block. @param {Props} props */
export const PastedFigures = (props) =>
  html`<${Figures} ...${props} sections=${{ banks: Banks, modes: OtherModes, parts: Parts }} />`;

/** @param {Props} props */
function Parts({ thing: { hp, parts, fittings = [] }, change }) {
  const inPlay = hp !== undefined;
  return fittings.map(({ part: which, name }) => {
    const part = parts?.[/** @type {"device" | "propulsion" | "oars"} */ (which)];
    if (!(parts && part)) return null;
    const bound = binder("part", [part], 0, ([changed]) =>
      change({ parts: { ...parts, [which]: changed } }),
    );
    return html`<fieldset class="member">
      <legend><b>${name}</b></legend>
      ${inPlay && html`<${Field} label="Left" ...${bound("hp")} />`}
      <${Field} label=${inPlay ? "Of" : "Its hit points"} ...${bound("max_hp")} />
      <${Field} label="Its hardness" ...${bound("hardness")} />
    </fieldset>`;
  });
}

/** @param {Props} props */
const OtherModes = ({ thing: { modes = [] }, change }) =>
  modes.map((mode, n) => {
    const bound = binder("mode", modes, n, (modes) => change({ modes }));
    return (
      n > 0 &&
      html`<fieldset class="member">
        <legend><b>Or by ${mode.name.toLowerCase()}</b></legend>
        <${Field} label="Its maximum speed" ...${bound("max_speed")} />
        <${Field} label="Its acceleration" ...${bound("acceleration")} />
        <${Field} label="Its crew" ...${bound("crew_needed")} />
      </fieldset>`
    );
  });

/** @param {Props} props */
function Banks({ thing: { banks = [] }, change }) {
  const words = store.catalogue?.words;
  const set = (/** @type {Bank[]} */ banks) => change({ banks });
  return html`<div class="stack">
    ${banks.map((bank, n) => {
      const bound = binder("bank", banks, n, set);
      return html`<div class="bank-row" role="group" aria-label="Bank ${n + 1}">
        <${Select} label="Engine" options=${worded(words?.engine)} ...${bound("kind")} />
        <${Select} label="Mounted" options=${worded(words?.side)} ...${bound("side")} />
        <${Field} label="How many" ...${bound("count")} />
        <${Field} label="To hit" ...${bound("bonus")} />
        <${IconButton} icon="trash-2" label="Remove this bank" class="bare" onClick=${() => set(banks.filter((other) => other !== bank))} />
      </div>`;
    })}
    ${!banks.length && html`<button onClick=${() => set([newBank("light_ballista", "port", 1), newBank("light_ballista", "starboard", 1)])}>Add siege engines</button>`}
  </div>`;
}
