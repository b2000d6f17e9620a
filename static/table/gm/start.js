/** Before Start: what would spoil the game, each with its mend. And the way back to preparing. */

import { Dialog, Switch } from "../../lib/controls.js";
import { lazy } from "../../lib/lazy.js";
import { Problem, useRefusal } from "../../lib/refusals.js";
import { html, useState } from "../../vendor/preact.js";
import { ask, send, sendOffered } from "../state/connection.js";
import { end, select } from "../state/interaction.js";
import { closeDialog, store, toast, update } from "../state/store.js";
import { Way } from "./files/way.js";

const Goal = lazy(() => import("./goal.js"), "Goal");

/** @import {SpoilerView} from "../../types.js" */

/** @typedef {{id: string, target: string}} Chase The pursuit with which a game starts. */

/** Nobody has joined, and tactics have some of the pieces: she may be here to play the others. */
function maybeAlone() {
  const { seats, order, unplayed = [] } = store.view;
  return !seats.length && unplayed.length > 0 && unplayed.length < order.length;
}

/** @param {boolean} [unasked] Whether the tactics are to play by themselves, if she was asked.
 * @param {Chase} [chase] */
async function begin(unasked, chase) {
  closeDialog();
  end();
  select(null);
  if (unasked !== undefined && unasked !== Boolean(store.view.self_play))
    await send("self_play", { on: unasked, wait: true });
  return chase ? sendOffered({ type: "sail_ho", ...chase }) : send("start");
}

const openGoal = () => update({ dialog: () => html`<${Goal} />` });

/** A pursuit always asks first, since it moves the ships. @param {Chase} [chase] */
export async function start(chase) {
  const reply = await ask("spoilers");
  if (!reply.ok) return toast(reply.message);
  if (!store.view.preparing) return;
  if (!(chase || reply.spoilers.length) && (store.view.self_play || !maybeAlone())) return begin();
  update({ dialog: () => html`<${Spoilers} found=${reply.spoilers} chase=${chase} />` });
}

/** @param {{found: SpoilerView[], chase?: Chase}} props */
function Spoilers({ found, chase }) {
  const [left, setLeft] = useState(found);
  const [busy, setBusy] = useState(false);
  const [unasked, setUnasked] = useState(true);
  const alone = maybeAlone();
  const { things } = store.view;
  const go = chase ? "Give chase" : "Start";
  const [problem, heed] = useRefusal();
  /** One mend can cure another fault, or bring one to light. @param {string} spoiler */
  async function mend(spoiler) {
    setBusy(true);
    await heed(send("mend", { spoiler }));
    const reply = await ask("spoilers");
    if (reply.ok) setLeft(reply.spoilers);
    setBusy(false);
  }
  return html`<${Dialog} title="Before you start" onClose=${closeDialog}>
    ${
      chase &&
      html`<p>${things[chase.id]?.name} chases ${things[chase.target]?.name}. If she catches up, dice
        set both ships’ places, their heading and the wind anew. To keep them as they lie, go back and press Start.</p>`
    }
    <div class="spoilers" role="status" aria-busy=${busy}>
      ${left.map(
        ({ key, text, mend: label }) =>
          html`<div class="caution row" key=${key}>
            <p class="grow">${text}</p>
            <button disabled=${busy} onClick=${() => mend(key)}>${label}</button>
            ${key === "goal" && html`<button onClick=${openGoal}>Change the goal</button>`}
          </div>`,
      )}
      ${!left.length && html`<p>Ready to start.</p>`}
    </div>
    ${
      alone &&
      html`<${Switch} label="The other side plays by itself" hint="untick to approve each move"
        on=${unasked} onChange=${setUnasked} />`
    }
    <${Problem} text=${problem} />
    <div class="row">
      <button class="grow" onClick=${closeDialog}>Keep preparing</button>
      <button class="grow ${left.length ? "" : "primary"}" disabled=${busy}
        onClick=${() => begin(alone ? unasked : undefined, chase)}>
        ${left.length ? `${go} anyway` : go}
      </button>
    </div>
  <//>`;
}

/** @param {boolean} again */
export function prepare(again) {
  closeDialog();
  send("prepare", { again });
}

export const BackToPreparing = () =>
  html`<${Dialog} title="Back to preparing" onClose=${closeDialog}>
    <p>The next Start begins at round 1. Undo brings this game back.</p>
    <div class="ways">
      <${Way} icon="skip-back" label="As it was at the start" hint="Every move and wound is taken back." onClick=${() => prepare(true)} />
      <${Way} icon="pencil" label="As it stands" hint="Everyone stays where and as she is." onClick=${() => prepare(false)} />
    </div>
  <//>`;
