/** The GM's part of the page, which players never load. */

import { Dialog, Icon, IconButton } from "../../lib/controls.js";
import { moveIn } from "../../lib/home.js";
import { lazy, loadStyles } from "../../lib/lazy.js";
import { isPhone } from "../../lib/screen-size.js";
import { html, useState } from "../../vendor/preact.js";
import { on, send } from "../state/connection.js";
import { closeDialog, store, toast, update } from "../state/store.js";
import { Another } from "./another.js";
import { Claims, WayIn } from "./arrivals.js";
import { Proposals } from "./proposals.js";
import "./editing.js";
import { FileEntries } from "./files/entries.js";
import { Requeue } from "./requeue.js";
import { Spacing } from "./spacing.js";

export { Tools } from "./tools.js";

loadStyles("gm");

/** Lists this table in her place. After a lost connection, or with a new key, the next view does. */
const list = () =>
  moveIn().then(
    (problem) => problem && toast(problem),
    () => {},
  );
list();
on("view", list);

export const CardControls = lazy(() => import("./card-controls.js"), "CardControls");
export const CardSetup = lazy(() => import("./card-controls.js"), "CardSetup");

/** @param {(props: object) => unknown} Content */
const opening = (Content) => () => update({ dialog: () => html`<${Content} />` });

const invite = opening(lazy(() => import("./invite.js"), "Invite"));
const rules = opening(lazy(() => import("./options.js"), "Options"));
const goal = opening(lazy(() => import("./goal.js"), "Goal"));
const trial = opening(lazy(() => import("./trial.js"), "Trial"));
export const nextScene = opening(lazy(() => import("./next-scene.js"), "NextScene"));
const initiative = opening(lazy(() => import("./initiative.js"), "Initiative"));

const rename = opening(lazy(() => import("./options.js"), "Rename"));
export const RenameButton = () =>
  html`<${IconButton} icon="pencil" label="Rename the table" class="bare wide-only" onClick=${rename} />`;

const backToPreparing = opening(lazy(() => import("./start.js"), "BackToPreparing"));

export function prepare() {
  closeDialog();
  if (store.view.played) backToPreparing();
  else send("prepare");
}

const Bar = lazy(() => import("./preparing.js"), "PreparingBar");
export const Preparing = () => html`<${Bar} onGoal=${goal} onTrial=${trial} />`;

const letThemPlay = () => import("./self-play.js").then((loaded) => loaded.letThemPlay());

/** On a tactic's own turn, the dock offers it. */
function mayLetThemPlay() {
  const { preparing, result, help, order, self_play, unplayed = [], turn } = store.view;
  if (preparing || result || help === "proposes" || order.length < 2) return false;
  return !self_play || unplayed.includes(turn ?? "");
}

const Stalled = () =>
  store.view.stalled &&
  html`<p class="toast asking">
    <span><b>The tactics have paused.</b> ${store.view.stalled}</span>
    <${IconButton} icon="x" label="Dismiss" class="bare" onClick=${() => send("self_play", { on: false })} />
  </p>`;

function callVictory() {
  closeDialog();
  send("call_victory");
}

/** Once every foe is down, and the goal is another or none. */
function CallItWon() {
  const { as_won, preparing, setting, things } = store.view;
  const [declined, decline] = useState("");
  const fallen = as_won?.pieces.join();
  if (!fallen || preparing || fallen === declined || !setting.options.in_combat) return null;
  // The fight may have left it with nobody at the reins, and those aboard say whose it is.
  const ours = Object.values(things).filter(({ side }) => side === as_won?.side);
  const driven = [...ours, ...ours.map(({ aboard }) => things[aboard ?? ""])].find(
    (one) => one?.type === "vehicle" && !["wrecked", "destroyed"].includes(one.state),
  );
  const close = html`<${IconButton} icon="x" label="Play on" class="bare" onClick=${() => decline(fallen)} />`;
  return html`<p class="toast asking">
    <span><b>Every foe is down.</b></span>
    ${isPhone() && close}
    <button onClick=${callVictory}>Call it a victory</button>
    ${driven && html`<button title="Passengers take no more turns" onClick=${() => send("drive_on")}>${driven.travels === "water" ? "Sail" : driven.travels === "air" ? "Fly" : "Drive"} on, out of combat</button>`}
    ${!isPhone() && close}
  </p>`;
}

/** What waits for her word, over the board. */
export const Requests = () =>
  html`<${Stalled} /><${CallItWon} /><${WayIn} onInvite=${invite} /><${Claims} most=${2} onMore=${invite} /><${Proposals} /><${Another} /><${Spacing} /><${Requeue} />`;

async function rewind() {
  closeDialog();
  const reply = await send("rewind", { ask: true });
  if (reply.ok || reply.code !== "confirm") return;
  reply.shown = true;
  const goBack = () => send("rewind").then(closeDialog);
  update({
    dialog: () => html`<${Dialog} title="Back to the start of this turn?" onClose=${closeDialog}>
      <p>${reply.message} Redo brings it all back.</p>
      <div class="row">
        <button class="grow" onClick=${closeDialog}>Leave it</button>
        <button class="primary grow" onClick=${goBack}>Go back</button>
      </div>
    <//>`,
  });
}

/** Whether the tactics play by themselves, whoever has the turn. */
function SelfPlay() {
  const { self_play, played, preparing, result, order, unplayed = [] } = store.view;
  if (preparing || result) return null;
  if (self_play)
    return html`<button aria-label="The tactics are playing. Pause them" title="Pause the tactics"
      onClick=${() => send("self_play", { on: false })}><${Icon} name="pause" /><span class="wide-only">Pause</span></button>`;
  if (!played)
    return (
      mayLetThemPlay() &&
      html`<button class="bare wide-only" onClick=${letThemPlay}><${Icon} name="play" />Let them play</button>`
    );
  const { things } = store.view;
  const byTactic = order.some(
    ({ key, members }) => !unplayed.includes(key) && !members.some((id) => things[id]?.seat),
  );
  return (
    byTactic &&
    html`<button class="bare" aria-label="Let them play by themselves" title="Let the tactics play"
      onClick=${letThemPlay}><${Icon} name="play" /><span class="wide-only">Let them play</span></button>`
  );
}

/** A phone's top bar needs the room for the name of whoever has the turn. */
const isCramped = () => isPhone() && !store.view.preparing;

function redo() {
  closeDialog();
  send("redo");
}

export function TopButtons() {
  const { history, seats, preparing } = store.view;
  const online = seats.filter(({ id }) => store.online.has(id)).length;
  return html`<div class="gm-buttons panel">
    <${SelfPlay} />
    <${IconButton} icon="list-ordered" label="Initiative" class="bare wide-only" onClick=${initiative} />
    ${
      !(isPhone() || preparing) &&
      html`<${IconButton} icon="skip-back" label="Back to the start of this turn" class="bare"
        disabled=${!history?.undo} onClick=${rewind} />`
    }
    <${IconButton} icon="undo-2" label="Undo" class="bare" data-repeat
      disabled=${!history?.undo} onClick=${() => send("undo")} />
    ${
      !isCramped() &&
      html`<${IconButton} icon="redo-2" label="Redo" class="bare" data-repeat
        disabled=${!history?.redo} onClick=${() => send("redo")} />`
    }
    <button class="bare wide-only" onClick=${rules}><${Icon} name="settings" />Rules</button>
    <button class="primary wide-only" onClick=${invite}>
      <${Icon} name="user-plus" />Invite${seats.length > 0 && ` · ${online}/${seats.length}`}
    </button>
  </div>`;
}

export const MenuEntries = () =>
  html`<button onClick=${invite}><${Icon} name="user-plus" />Invite</button>
    ${!store.view.preparing && html`<button onClick=${prepare}><${Icon} name="pencil" />Back to preparing</button>`}
    ${store.view.as_won && !store.view.preparing && html`<button onClick=${callVictory}><${Icon} name="flag" />Call it a victory</button>`}
    ${mayLetThemPlay() && html`<button onClick=${letThemPlay}><${Icon} name="play" />Let the tactics play</button>`}
    ${isCramped() && store.view.history?.redo && html`<button onClick=${redo}><${Icon} name="redo-2" />Redo</button>`}
    ${isCramped() && html`<button disabled=${!store.view.history?.undo} onClick=${rewind}><${Icon} name="skip-back" />Restart this turn</button>`}
    <button onClick=${rules}><${Icon} name="settings" />Rules and wind</button>
    <button onClick=${goal}><${Icon} name="flag" />Goal</button>
    <button onClick=${initiative}><${Icon} name="list-ordered" />Initiative</button>
    <button onClick=${trial}><${Icon} name="dices" />Try this encounter</button>
    <button onClick=${nextScene}><${Icon} name="chevron-right" />Next scene</button>
    <${FileEntries} />`;
