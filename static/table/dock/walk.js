/** A creature's turn: move the token, and end the turn. */

import { Dialog, Switch, submitted } from "../../lib/controls.js";
import { titled } from "../../lib/words.js";
import { html, useState } from "../../vendor/preact.js";
import { send } from "../connection.js";
import { closeDialog, isGm, store, update } from "../store.js";
import { takeWalk, walker } from "../touches.js";
import { Heading, WaitButtons } from "./heading.js";

/** @import {Prompt, Thing} from "../../types.js" */

/** @param {{prompt: Prompt}} props */
export function Walk({ prompt }) {
  const { things, order } = store.view;
  const turn = order.find(({ current }) => current);
  const { walk } = store;
  const moving = walker();
  const group = prompt.walkers.length > 1 && moving;
  const how = group
    ? `Moving ${moving.name}. Tap another to pick it.`
    : "Tap a square, or drag the token.";
  const note = walk
    ? [`${walk.feet} ft in all`, walk.jump].filter(Boolean).join(", ")
    : moving && how;
  const hiding = isGm() && turn?.members.some((id) => things[id]?.hidden);
  async function finish() {
    await takeWalk();
    send("end_turn");
  }
  return html`<${Heading} prompt=${prompt} title=${turn?.name} note=${note} />
    <div class="options">
      ${walk && html`<button onClick=${takeWalk}>Move here</button>`}
      ${hiding && html`<button onClick=${() => send("reveal", { turn: turn?.key })}>Reveal</button>`}
      ${moving && !walk && html`<${ReinsButton} creature=${moving} /><${WaitButtons} />`}
      <button class="primary" data-default onClick=${finish}>
        ${walk ? "Move and end turn" : "End turn"}
      </button>
    </div>`;
}

/** @param {{creature: Thing}} props */
export function ReinsButton({ creature }) {
  const vehicle = store.view.things[creature.aboard ?? ""];
  if (!vehicle || vehicle.driver === creature.id) return null;
  const open = () =>
    update({ dialog: () => html`<${Reins} creature=${creature} vehicle=${vehicle} />` });
  return html`<button onClick=${open}>Take control</button>`;
}

/** The skill and the feats belong to a kind of vehicle, so they are asked for again.
 * @param {{creature: Thing, vehicle: Thing}} props */
function Reins({ creature, vehicle }) {
  const [feats, setFeats] = useState(/** @type {string[]} */ ([]));
  const take = submitted(({ skill }) => {
    send("take_reins", { id: creature.id, driving: skill ? Number(skill) : null, feats });
    closeDialog();
  });
  return html`<${Dialog} title="${creature.name} takes control of ${vehicle.name}" onClose=${closeDialog}>
    <form class="stack" onSubmit=${take}>
      <label class="field">Skill for this kind of vehicle (leave empty to use Wisdom)
        <input name="skill" type="number" defaultValue=${creature.driving ?? ""} />
      </label>
      ${["skilled_driver", "expert_driver"].map(
        (feat) =>
          html`<${Switch} label=${titled(feat)} on=${feats.includes(feat)}
            onChange=${(/** @type {boolean} */ on) =>
              setFeats(on ? [...feats, feat] : feats.filter((other) => other !== feat))} />`,
      )}
      <button class="primary">Take control</button>
    </form>
  <//>`;
}
