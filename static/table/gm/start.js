/** Before Start: what would spoil the game, each with its mend. And the way back to preparing. */

import { Dialog, Switch } from "../../lib/controls.js";
import { Problem, useRefusal } from "../../lib/refusals.js";
import { html, useState } from "../../vendor/preact.js";
import { ask, send } from "../state/connection.js";
import { end, select } from "../state/interaction.js";
import { closeDialog, store, toast, update } from "../state/store.js";
import { Way } from "./files/way.js";

/** @import {SpoilerView} from "../../types.js" */

/** Nobody has joined, and tactics have some of the pieces: she may be here to play the others. */
function maybeAlone() {
  const { seats, order, unplayed = [] } = store.view;
  return !seats.length && unplayed.length > 0 && unplayed.length < order.length;
}

/** @param {boolean} [unasked] Whether the tactics are to play by themselves, if she was asked. */
async function begin(unasked) {
  closeDialog();
  end();
  select(null);
  if (unasked !== undefined && unasked !== Boolean(store.view.self_play))
    await send("self_play", { on: unasked, wait: true });
  return send("start");
}

/** @param {() => void} openGoal */
export async function start(openGoal) {
  const reply = await ask("spoilers");
  if (!reply.ok) return toast(reply.message);
  if (!store.view.preparing) return;
  if (!reply.spoilers.length && (store.view.self_play || !maybeAlone())) return begin();
  update({ dialog: () => html`<${Spoilers} found=${reply.spoilers} openGoal=${openGoal} />` });
}

/** @param {{found: SpoilerView[], openGoal: () => void}} props */
function Spoilers({ found, openGoal }) {
  const [left, setLeft] = useState(found);
  const [busy, setBusy] = useState(false);
  const [unasked, setUnasked] = useState(true);
  const alone = maybeAlone();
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
        onClick=${() => begin(alone ? unasked : undefined)}>
        ${left.length ? "Start anyway" : "Start"}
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
