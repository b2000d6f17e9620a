/** Rolling or typing initiative, and giving the turn to someone. */

import { Dialog, Field, Icon, Select } from "../../lib/controls.js";
import { html } from "../../vendor/preact.js";
import { send } from "../connection.js";
import { closeDialog, store } from "../store.js";

export function Initiative() {
  const { order, things } = store.view;
  const outside = Object.values(things).filter(
    ({ type, initiative }) => type === "creature" && initiative === null,
  );
  return html`<${Dialog} title="Initiative" onClose=${closeDialog}>
    <ol class="rows">
      ${order.map(
        ({ key, name, initiative, current }) =>
          html`<li key=${key}>
            <${Field} label=${name} value=${initiative}
              onChange=${(/** @type {number | null} */ typed) =>
                send("set_initiative", { turn: key, initiative: typed ?? 0 })} />
            <button disabled=${current} aria-label=${current ? undefined : `Give the turn to ${name}`}
              onClick=${() => send("give_turn", { turn: key })}>${current ? "Has the turn" : "Give the turn"}</button>
          </li>`,
      )}
    </ol>
    ${
      outside.length > 0 &&
      html`<${Select} label="Add to the order" value=${null}
        options=${[[null, "Pick a creature…"], ...outside.map(({ id, name }) => [id, name])]}
        onChange=${(/** @type {string | null} */ id) => id && send("edit", { id, fields: { initiative: 0 } })} />`
    }
    <p class="quiet">Creatures with the same group on their cards share one turn.</p>
    <button class="primary" onClick=${() => send("roll_initiative")}>
      <${Icon} name="dices" />Roll for all, and start round 1
    </button>
  <//>`;
}
