/** The GM's controls for a vehicle's team. */

import { Field } from "../../lib/controls.js";
import { html } from "../../vendor/preact.js";
import { Chips } from "../figures/chips.js";
import { binder } from "../figures/limits.js";
import { Protection } from "../figures/protection.js";
import { send } from "../state/connection.js";
import { store } from "../state/store.js";

/** @import {Fields, Puller, Thing} from "../../types.js" */

/** @typedef {{thing: Thing, change: (fields: Fields) => unknown}} Props */

/** @param {Props} props */
export function Team({ thing: { id, team = [] }, change }) {
  return html`<details>
    <summary>The team</summary>
    ${team.map(({ name }, puller) => {
      const bound = binder("puller", team, puller, (/** @type {Puller[]} */ team) =>
        change({ team }),
      );
      return html`<fieldset class="member">
        <legend><b>${name}</b></legend>
        <${Field} label="Hit points" ...${bound("hp")} />
        <${Field} label="AC" ...${bound("ac")} />
        <${Field} label="Reflex" ...${bound("reflex")} />
        <details class="whole-row">
          <summary>Its conditions</summary>
          <${Chips} label="Conditions" words=${store.catalogue?.words.condition} ...${bound("conditions")} />
        </details>
        <div class="whole-row">
          <${Protection} thing=${team[puller]}
            change=${(/** @type {Fields} */ fields) => change({ team: team.map((one, n) => (n === puller ? /** @type {Puller} */ ({ ...one, ...fields }) : one)) })} />
        </div>
        <button aria-label="Cut ${name} loose" onClick=${() => send("unhitch", { id, puller })}>Cut loose</button>
      </fieldset>`;
    })}
  </details>`;
}
