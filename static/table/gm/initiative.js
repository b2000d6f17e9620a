/** Rolling or typing initiative, and giving the turn to someone. */

import { Dialog, Field, Icon, inputOf, Select } from "../../lib/controls.js";
import { Problem, useRefusal } from "../../lib/refusals.js";
import { isPhone } from "../../lib/screen-size.js";
import { html, useRef } from "../../vendor/preact.js";
import { limitsOf } from "../figures/limits.js";
import { send } from "../state/connection.js";
import { closeDialog, store } from "../state/store.js";

export function Initiative() {
  const { order, turn: current, things } = store.view;
  const [problem, heed] = useRefusal();
  // The rows stay as she found them, however her numbers sort the turns.
  const listed = useRef(/** @type {Set<string>} */ (new Set())).current;
  const turns = new Map(order.map((turn) => [turn.key, turn]));
  for (const key of turns.keys()) listed.add(key);
  const rows = [...listed].flatMap((key) => turns.get(key) ?? []);
  const outside = Object.values(things).filter(
    ({ type, initiative }) => type === "creature" && initiative === null,
  );
  const unrolled = order.every(({ initiative }) => !initiative);
  // The fields come before all the buttons, so that Tab goes straight down them.
  return html`<${Dialog} title="Initiative" onClose=${closeDialog}>
    <div class="initiatives">
      ${rows.map(
        ({ key, name, initiative }, n) =>
          html`<${Field} key=${key} label=${name} value=${initiative} ...${limitsOf("creature", "initiative")} required
            autofocus=${n === 0 && !isPhone()}
            onFocus=${(/** @type {Event} */ event) => inputOf(event).select()}
            onChange=${(/** @type {number} */ typed) => send("set_initiative", { turn: key, initiative: typed })} />`,
      )}
      ${rows.map(
        ({ key, name }, n) =>
          html`<button key=${key} style=${{ gridRow: String(n + 1) }} disabled=${key === current}
            aria-label=${key === current ? undefined : `Give the turn to ${name}`}
            onClick=${() => heed(send("give_turn", { turn: key }))}>${key === current ? "Has the turn" : "Give the turn"}</button>`,
      )}
    </div>
    <${Problem} text=${problem} />
    ${
      outside.length > 0 &&
      html`<${Select} label="Add to the order" value=${null}
        options=${[[null, "Pick a creature…"], ...outside.map(({ id, name }) => [id, name])]}
        onChange=${(/** @type {string | null} */ id) => id && send("edit", { id, fields: { initiative: 0 } })} />`
    }
    <div class="row">
      <button class="grow ${unrolled ? "primary" : ""}" onClick=${() => heed(send("roll_initiative"))}>
        <${Icon} name="dices" />Roll for all, and start round 1
      </button>
      <button class=${unrolled ? "" : "primary"} onClick=${closeDialog}>Done</button>
    </div>
  <//>`;
}
