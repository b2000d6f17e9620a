/** The panel under the thumb: whatever the table is waiting for. */

import { Icon } from "../../lib/controls.js";
import { lazy } from "../../lib/lazy.js";
import { swallow } from "../../lib/shield.js";
import { html, useLayoutEffect, useRef } from "../../vendor/preact.js";
import { send } from "../connection.js";
import { followAction } from "../following.js";
import { isPressOutdated } from "../presses.js";
import { isAnswering, isGm, isMine, myPrompt, store, toolDock, update, whoIs } from "../store.js";
import { Actions } from "./actions.js";

/** @type {Record<string, (props: never) => unknown>} */
const STAGES = {
  action: Actions,
  path: lazy(() => import("./path.js"), "Path"),
  roll: lazy(() => import("./questions.js"), "Roll"),
  choice: lazy(() => import("./questions.js"), "Choice"),
  rest: lazy(() => import("./questions.js"), "Rest"),
  walk: lazy(() => import("./walk.js"), "Walk"),
};

const AdviceStrip = lazy(() => import("./advice.js"), "AdviceStrip");
const Banks = lazy(() => import("./banks.js"), "Banks");
const OwnPieces = lazy(() => import("../join.js"), "OwnPieces");

export const openOwnPieces = () => update({ dialog: () => html`<${OwnPieces} />` });

/** @type {Record<string, string>} */
const DOING = {
  action: "to pick an action",
  path: "to pick a path",
  roll: "to roll",
  choice: "to choose",
  walk: "to act",
};

/** For those who only watch. */
export function waitingText() {
  const { prompt, things } = store.view;
  if (!prompt) return "Waiting for the GM to set the scene";
  const subject = things[prompt.subject ?? ""];
  if (store.view.help === "plays") return `${subject?.name}: weighing its move`;
  const waiting = `${whoIs(prompt.seats)} ${DOING[prompt.kind] ?? ""}`.trim();
  return subject ? `${subject.name}: waiting for ${waiting}` : `Waiting for ${waiting}`;
}

export function Dock() {
  const dock = useRef(/** @type {HTMLElement | null} */ (null));
  const prompt = myPrompt();
  // While the GM builds, the board needs the room more than the cards do.
  const building = toolDock() || (store.palette && prompt?.kind === "action");
  const Stage = prompt && !building && STAGES[prompt.kind];

  // The control that had the focus is gone with its stage, so the next stage's default takes it.
  function focusDefault() {
    const byKeyboard = !matchMedia("(pointer: coarse)").matches;
    const idle =
      document.activeElement === document.body || document.activeElement === dock.current;
    if (!byKeyboard || !idle) return;
    /** @type {HTMLElement | null | undefined} */
    const first = dock.current?.querySelector("[data-default]") ?? dock.current;
    first?.focus({ preventScroll: true });
  }
  useLayoutEffect(focusDefault, [
    prompt?.key,
    Boolean(store.walk),
    Boolean(store.walk?.measure),
    Boolean(store.target?.offers),
  ]);

  // A stage that is fetched late takes its room from a board that is already framed.
  function onShown() {
    focusDefault();
    followAction();
  }

  // A gunner fires on her ship's turn, whoever drives it.
  const banks = store.view.prompt?.banks ?? [];
  const gunning = banks.some(({ seat }) => seat && seat === store.view.seat);
  const armed = banks.length > 0 && (Stage || gunning) && !store.playing && !store.replay;
  const wantsAdvice = store.view.help === "proposes" || store.advice;
  const aiming = (store.walk && !store.walk.measure) || (store.target && !store.target.offers);
  const busy = Boolean(store.unconfirmed || aiming) || store.playing || store.revising > 0;
  /** A press that began before this question, or comes after its answer, does nothing.
   * @param {MouseEvent} event */
  const guard = (event) =>
    Stage && (isAnswering() || (event.detail && isPressOutdated())) && swallow(event);
  return html`<section ref=${dock} tabindex="-1" aria-label="Your move" aria-busy=${busy}
    class="dock panel ${Stage ? `asking-${prompt.kind}` : "idle"}" onClickCapture=${guard}>
    ${Stage && wantsAdvice && html`<${AdviceStrip} key=${`advice ${prompt.key}`} onShown=${followAction} />`}
    ${Stage ? html`<${Stage} key=${prompt.key} prompt=${prompt} onShown=${onShown} />` : html`<${Idle} />`}
    ${armed && html`<${Banks} banks=${banks} />`}
  </section>`;
}

function Idle() {
  const own = toolDock();
  if (own) return own();
  if (store.view.self_play && (store.playing || store.view.help === "plays")) {
    return html`<p role="status">${store.playing ? "Playing out…" : waitingText()}</p>
      <button onClick=${() => send("self_play", { on: false })}><${Icon} name="pause" />Pause</button>`;
  }
  if (store.playing) return html`<p>Playing out…</p>`;
  if (store.palette && myPrompt()) {
    const play = () => update({ palette: null, tool: null, held: null });
    return html`<button class="primary" onClick=${play}>Back to the turn</button>`;
  }
  const { role, prompt, things } = store.view;
  if (!isGm() || prompt) {
    const pieceless = role === "player" && !Object.values(things).some(isMine);
    return html`<p role="status">${waitingText()}</p>
      ${pieceless && html`<button class="primary" onClick=${openOwnPieces}>Pick a piece</button>`}`;
  }
  return html`<p>The board has no vehicle yet.</p>
    <button class="primary" onClick=${() => update({ palette: "vehicles" })}>Add a vehicle</button>`;
}
