/** What a tactic would do, above the turn's own controls. */

import { IconButton } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { html, useEffect } from "../../vendor/preact.js";
import { ask, send, sendCommand } from "../connection.js";
import { revise } from "../planner.js";
import { questionOf, store, toast, update } from "../store.js";

loadStyles("tactics");

/** A path that it advises is drawn at once, for her to change or to play. */
export async function askForAdvice() {
  const question = questionOf(store.view);
  update({ revising: store.revising + 1 });
  const reply = await ask("advice");
  update({ revising: store.revising - 1 });
  if (question !== questionOf(store.view)) return;
  if (!reply.ok) return toast(reply.message);
  const { course } = reply;
  if (course) revise(() => course);
  else update({ advice: reply });
}

export function AdviceStrip() {
  const { advice, view } = store;
  const proposes = view.help === "proposes";
  // An edit can change its mind.
  useEffect(() => void (proposes && askForAdvice()), [proposes, view.things, view.setting]);
  const command = advice?.command;
  return html`<div class="advice" role="group" aria-label=${proposes ? "Its tactic proposes" : "Hint"}>
    <p class="grow" role="status">${advice?.text ?? "Weighing its move…"}</p>
    ${
      proposes
        ? html`<button title="From now on, every piece with a tactic takes its turns unasked"
              onClick=${() => send("self_play", { on: true })}>Let them play</button>
            <button class="primary" data-default disabled=${!advice} onClick=${() => send("follow_tactic")}>Go</button>`
        : html`${command && html`<button class="primary" onClick=${() => sendCommand(command)}>Do that</button>`}
            <${IconButton} icon="x" label="Put the hint away" class="bare" onClick=${() => update({ advice: null })} />`
    }
  </div>`;
}
