/** A creature's turn: move the token, and end the turn. */

import { Dialog, Switch, submitted } from "../../lib/controls.js";
import { titled } from "../../lib/words.js";
import { html, useState } from "../../vendor/preact.js";
import { send } from "../connection.js";
import { closeDialog, isGm, isMine, store, update } from "../store.js";
import { takeWalk, walker } from "../touches.js";
import { Heading, WaitButtons } from "./heading.js";

/** @import {Prompt, Thing} from "../../types.js" */

const FEATS = {
  skilled_driver: "the feat, for this kind of vehicle",
  expert_driver: "likewise",
};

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
  const deck = things[moving?.aboard ?? ""];
  const seat = prompt.empty_seat;
  const reins = moving && deck && !deck.driver && !walk;
  const others = prompt.walkers.some(
    (id) => id !== moving?.id && !prompt.walked.includes(id) && isMine(things[id]),
  );
  const next = walk && others;
  async function finish() {
    if (await takeWalk()) send("end_turn");
  }
  /** @param {number[]} square */
  const climb = ([x, y]) => send("walk", { id: moving?.id, x, y });
  const urgent = reins || next || (seat && !walk);
  return html`<${Heading} prompt=${prompt} title=${turn?.name} note=${note} />
    <div class="options">
      ${hiding && html`<button onClick=${() => send("reveal", { turn: turn?.key })}>Reveal</button>`}
      ${!walk && html`<${WaitButtons} />`}
      ${walk && !next && html`<button onClick=${takeWalk}>Move here</button>`}
      ${next && html`<button class="primary" data-default onClick=${takeWalk}>Move, then the next</button>`}
      ${
        seat &&
        !walk &&
        html`<button class="primary" data-default onClick=${() => climb(seat.square)}>
          Get aboard ${things[seat.vehicle].name}
        </button>`
      }
      ${reins && html`<${ReinsButton} creature=${moving} class="primary" />`}
      <button class=${urgent ? "" : "primary"} data-default onClick=${finish}>
        ${walk ? "Move and end turn" : "End turn"}
      </button>
    </div>`;
}

/** @param {{creature: Thing, class?: string}} props */
export function ReinsButton({ creature, class: kind }) {
  const vehicle = store.view.things[creature.aboard ?? ""];
  if (!vehicle || vehicle.driver === creature.id) return null;
  const open = () =>
    update({ dialog: () => html`<${Reins} creature=${creature} vehicle=${vehicle} />` });
  return html`<button class=${kind} onClick=${open}>Take control</button>`;
}

/** The skill and the feats belong to a kind of vehicle, so they are asked for again.
 * @param {{creature: Thing, vehicle: Thing}} props */
function Reins({ creature, vehicle }) {
  const [feats, setFeats] = useState(
    /** @type {string[]} */ (creature.feats).filter((feat) => feat in FEATS),
  );
  const take = submitted(({ skill }) => {
    send("take_reins", { id: creature.id, driving: skill ? Number(skill) : null, feats });
    closeDialog();
  });
  return html`<${Dialog} title="${creature.name} takes control of ${vehicle.name}" onClose=${closeDialog}>
    <form class="stack" onSubmit=${take}>
      <label class="field">Skill for this kind of vehicle (leave empty to use Wisdom)
        <input name="skill" type="number" defaultValue=${creature.driving ?? ""} />
      </label>
      ${Object.entries(FEATS).map(
        ([feat, hint]) =>
          html`<${Switch} label=${titled(feat)} hint=${hint} on=${feats.includes(feat)}
            onChange=${(/** @type {boolean} */ on) =>
              setFeats(on ? [...feats, feat] : feats.filter((other) => other !== feat))} />`,
      )}
      <button class="primary">Take control</button>
    </form>
  <//>`;
}
