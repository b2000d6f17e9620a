/** The figures of a hazard, whether a power leaves it or the GM lays it. */
import { Field, Select, Switch } from "../../lib/controls.js";
import { html } from "../../vendor/preact.js";
import { SAVES } from "../effects/form.js";
import { worded } from "../figures/chips.js";
import { store } from "../state/store.js";

/** @import {Hazard} from "../../types.js" */

/** @type {Hazard} */
export const NEW_HAZARD = {
  ...{ dc: 15, save: "reflex", rounds: null, damage: "", energy: null, effect: null },
  ...{ difficult: false, trips: true, holds: false, underfoot: false, repeats: false, fog: false },
};

/** @param {{hazard: Hazard, onChange: (hazard: Hazard) => unknown}} props */
export function HazardFields({ hazard, onChange }) {
  /** @param {keyof Hazard} field */
  const bound = (field) => ({
    value: hazard[field],
    on: hazard[field],
    onChange: (/** @type {unknown} */ value) => onChange({ ...hazard, [field]: value }),
  });
  return html`<div class="fields">
      <${Select} label="Save" options=${SAVES} ...${bound("save")} />
      <${Field} label="DC (empty: no save)" min="0" max="1000" ...${bound("dc")} />
      <${Field} label="Rounds (empty: it stays)" min="1" max="10000" ...${bound("rounds")} />
      <${Field} label="Damage dice" type="text" maxlength="12" placeholder="None" ...${bound("damage")} />
      <${Select} label="Energy" options=${[[null, "None"], ...worded(store.catalogue?.words.energy)]} ...${bound("energy")} />
    </div>
    <div class="row">
      <${Switch} label="Trips" ...${bound("trips")} />
      <${Switch} label="Holds" ...${bound("holds")} />
      <${Switch} label="Difficult" ...${bound("difficult")} />
      ${!hazard.trips && html`<${Switch} label="Only underfoot" ...${bound("underfoot")} />`}
      <${Switch} label="Fog" ...${bound("fog")} />
      <${Switch} label="Each round" ...${bound("repeats")} />
    </div>`;
}
