import { Field, IconButton, Select, Switch } from "../../lib/controls.js";
import { html } from "../../vendor/preact.js";
import { attackLine } from "../dock/target.js";
import { store } from "../state/store.js";
import { worded } from "./chips.js";
import { binder } from "./limits.js";

/** @import {Attack, Fields, Thing} from "../../types.js" */

/** @type {Attack} */
const NEW_ATTACK = {
  ...{ name: "Attack", bonus: 0, damage: "1d6", range: 0, threat: 20, multiplier: 2 },
  ...{ energy: null, touch: false, siege: false, again: [], routine: null, extra: [] },
  ...{ qualities: [], increments: 10, from_prone: false, reach: null, plus: "" },
};

/** @param {{thing: Thing, change: (fields: Fields) => unknown}} props */
export function Attacks({ thing: { attacks = [] }, change }) {
  const energies = [[null, "None"], ...worded(store.catalogue?.words.energy)];
  return html`<div class="attacks">
    ${attacks.map((attack, n) => {
      const bound = binder("attack", attacks, n, (/** @type {Attack[]} */ attacks) =>
        change({ attacks }),
      );
      return html`<details key=${n}>
        <summary>${attackLine(attack)}</summary>
        <div class="fields">
          <${Field} label="Weapon" type="text" maxlength="80" ...${bound("name")} />
          <${Field} label="Attack bonus" ...${bound("bonus")} />
          <${Field} label="Damage dice" type="text" required maxlength="12" ...${bound("damage")} />
          <${Field} label="Range (0: melee)" ...${bound("range")} />
          <${Field} label="Threatens from" ...${bound("threat")} />
          <${Field} label="Critical multiplier" ...${bound("multiplier")} />
          <${Select} label="Energy" options=${energies} ...${bound("energy")} />
        </div>
        <div class="row">
          <${Switch} label="Touch" ...${bound("touch")} />
          <${Switch} label="Siege" ...${bound("siege")} />
          <${IconButton} icon="trash-2" label="Remove this attack"
            onClick=${() => change({ attacks: attacks.filter((other) => other !== attack) })} />
        </div>
      </details>`;
    })}
    <button type="button" onClick=${() => change({ attacks: [...attacks, NEW_ATTACK] })}>Add an attack</button>
  </div>`;
}
