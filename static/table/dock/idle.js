/** The dock of someone who is not being asked anything. */

import { Icon } from "../../lib/controls.js";
import { lazy } from "../../lib/lazy.js";
import { html } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { begun, edit, end } from "../state/interaction.js";
import {
  isGm,
  isLeftToPlayer,
  isMine,
  myPrompt,
  store,
  takeOver,
  turnShown,
  update,
  whoIs,
} from "../state/store.js";

const OwnPieces = lazy(() => import("../seat/join.js"), "OwnPieces");

export const openOwnPieces = () => update({ dialog: () => html`<${OwnPieces} />` });

/** @type {Record<string, string>} */
const DOING = {
  action: " to pick an action",
  path: " to pick a path",
  roll: " to roll",
  choice: " to choose",
  walk: " to act",
};

export function waitingText() {
  const { prompt, help, things } = store.view;
  if (store.joining) return "Taking your seat…";
  if (store.playing) return "Playing out…";
  if (store.view.playing_out) return `Playing out the rest of the race: round ${store.view.round}…`;
  if (!prompt) return "Waiting for the GM to set the scene";
  if (help === "plays") return "Weighing its move…";
  // What is the GM's secret looks like more of the turn that was last seen.
  const players = turnShown()?.members.some((id) => things[id]?.seat);
  if (prompt.kind === "wait" && players) return "Playing out…";
  if (!prompt.seats.length) return "Waiting for the GM";
  return `Waiting for ${whoIs(prompt.seats)}${DOING[prompt.kind] ?? ""}`;
}

export function Idle() {
  const marking = begun("marking");
  if (marking) return marking.dock();
  if (begun("editing") && myPrompt())
    return html`<button class="primary" onClick=${() => end()}>Back to the turn</button>`;
  if (isGm() && !store.view.prompt && !store.playing && !store.view.playing_out) {
    return html`<p>The board has no vehicle yet.</p>
      <button class="primary" onClick=${() => edit({ palette: "vehicles" })}>Add a vehicle</button>`;
  }
  const steady = store.view.self_play ? "steady" : undefined;
  return html`<p role="status" class=${steady}>${waitingText()}</p>${isGm() ? html`<${GmButton} />` : html`<${PlayerButtons} />`}`;
}

function GmButton() {
  const { self_play, playing_out, help, prompt } = store.view;
  if (self_play && (store.playing || playing_out || help === "plays"))
    return html`<button onClick=${() => send("self_play", { on: false })}><${Icon} name="pause" />Pause</button>`;
  return (
    !store.playing &&
    isLeftToPlayer() &&
    html`<button onClick=${takeOver}>Play for ${whoIs(prompt?.seats ?? [])}</button>`
  );
}

function PlayerButtons() {
  const { role, things, order, seats, seat } = store.view;
  const proposed = seats.find(({ id }) => id === seat)?.proposes;
  if (proposed)
    return html`<button onClick=${openOwnPieces}>The GM has yet to accept ${proposed}</button>`;
  if (role === "player" && !Object.values(things).some(isMine))
    return html`<button class="primary" onClick=${openOwnPieces}>Pick a piece</button>`;
  return order
    .filter(({ waiting, members }) => waiting && isMine(things[members[0]]))
    .map(
      ({ key, name }) =>
        html`<button onClick=${() => send("step_in", { turn: key })}>Act now as ${name}</button>`,
    );
}
