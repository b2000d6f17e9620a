/** The panel under the thumb: whatever the table is waiting for. */

import { lazy } from "../../lib/lazy.js";
import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { isAnswering, isGm, myPrompt, store, update, whoIs } from "../store.js";
import { Actions } from "./actions.js";

/** @import {Prompt} from "../../types.js" */

/** @type {Record<string, (props: {prompt: Prompt}) => unknown>} */
const STAGES = {
  action: Actions,
  path: lazy(() => import("./path.js"), "Path"),
  roll: lazy(() => import("./questions.js"), "Roll"),
  choice: lazy(() => import("./questions.js"), "Choice"),
  rest: lazy(() => import("./questions.js"), "Rest"),
  walk: lazy(() => import("./walk.js"), "Walk"),
};

/** @type {Record<string, string>} */
const DOING = {
  action: "to pick an action",
  path: "to pick a path",
  roll: "to roll",
  choice: "to choose",
  walk: "to move",
};

/** For those who only watch. */
export function waitingText() {
  const { prompt, things } = store.view;
  if (!prompt) return "Waiting for the GM to set the scene";
  const subject = things[prompt.subject];
  const waiting = `${whoIs(prompt.seats)} ${DOING[prompt.kind] ?? ""}`.trim();
  return subject ? `${subject.name}: waiting for ${waiting}` : `Waiting for ${waiting}`;
}

export function Dock() {
  const dock = useRef(/** @type {HTMLElement | null} */ (null));
  const prompt = myPrompt();
  // While the GM builds, the board needs the room more than the cards do.
  const Stage = prompt && !(store.palette && prompt.kind === "action") && STAGES[prompt.kind];

  // The control that had the focus is gone with its stage, so the next stage's default takes it.
  useLayoutEffect(() => {
    const byKeyboard = !matchMedia("(pointer: coarse)").matches;
    const idle =
      document.activeElement === document.body || document.activeElement === dock.current;
    if (!byKeyboard || !idle) return;
    /** @type {HTMLElement | null | undefined} */
    const first = dock.current?.querySelector("[data-default]") ?? dock.current;
    first?.focus({ preventScroll: true });
  }, [prompt?.key, Boolean(store.walk)]);

  const busy = Boolean(store.unconfirmed) || store.playing || store.revising > 0;
  /** A second tap on a command that is on its way must do nothing. @param {Event} event */
  const guard = (event) => {
    if (!isAnswering()) return;
    event.stopPropagation();
    event.preventDefault();
  };
  return html`<section ref=${dock} tabindex="-1" aria-label="Your move" aria-busy=${busy}
    class="dock panel ${Stage ? `asking-${prompt.kind}` : "idle"}" onClickCapture=${guard}>
    ${Stage ? html`<${Stage} key=${prompt.key} prompt=${prompt} />` : html`<${Idle} />`}
  </section>`;
}

function Idle() {
  if (store.playing) return html`<p>Playing out…</p>`;
  if (store.palette && myPrompt()) {
    const play = () => update({ palette: null, tool: null, held: null });
    return html`<button class="primary" onClick=${play}>Back to the turn</button>`;
  }
  if (!isGm() || store.view.prompt) return html`<p role="status">${waitingText()}</p>`;
  return html`<p>The board has no vehicle yet.</p>
    <button class="primary" onClick=${() => update({ palette: "vehicles" })}>Add a vehicle</button>`;
}
