/** The shared screen: large type, and nothing to press but a settings button that fades away. */

import { Legend } from "../../board/marks.js";
import { Dialog, Field, Icon, Select, Switch } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { remember } from "../../lib/remembered.js";
import { watchRemote } from "../../lib/remote.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { waitingText } from "../dock/idle.js";
import { rollTitle } from "../dock/questions.js";
import { EdgeArrows } from "../stage/edge-arrows.js";
import { getCamera } from "../stage/following.js";
import { applyScreenSettings, screenSettings } from "../stage/shared-view.js";
import { Wind } from "../stage/wind.js";
import { ask } from "../state/connection.js";
import { closeDialog, store, turnShown, update, whoIs } from "../state/store.js";
import { stayAwake } from "./awake.js";
import { goalText } from "./goal-text.js";
import { sceneStart } from "./log.js";
import { ThemeSelect } from "./menu.js";
import { Notices } from "./notices.js";
import { Order } from "./order.js";
import { ResultCard } from "./result.js";

/** @import {Invitation} from "../../types.js" */

loadStyles("screen");
document.documentElement.classList.add("screen");
stayAwake();
watchRemote();
addEventListener("keydown", (event) => {
  if (event.key === "1" && !(store.dialog || store.barred || event.ctrlKey || event.metaKey))
    openSettings();
});

const openSettings = () => update({ dialog: () => html`<${Settings} />` });

export function Screen() {
  const [invitation, setInvitation] = useState(/** @type {Invitation | null} */ (null));
  const { view, plan, connected } = store;
  useEffect(() => {
    if (connected) ask("invite").then((reply) => reply.ok && setInvitation(reply));
  }, [connected, store.readdressed]);
  const lines = view.lines
    .slice(sceneStart(view.lines))
    .filter(({ tone, undone }) => tone !== "round" && !undone)
    .slice(-2);
  return html`<div class="panels on-screen">
    <div class="top">${!view.preparing && html`<${Order} />`}</div>
    <div class="clearing"><${Notices} /><${Wind} />${plan && html`<${Legend} />`}<${EdgeArrows} /></div>
    ${view.result && html`<${ResultCard} result=${view.result} />`}
    <div class="banner panel">
      <${Whose} />
      <div class="latest">
        ${goalText(view) && html`<p class="goal"><${Icon} name="flag" />${goalText(view)}</p>`}
        <div role="log" aria-label="Log">${lines.map(({ text }) => html`<p>${text}</p>`)}</div>
      </div>
      ${invitation && connected && html`<${HowToJoin} ...${invitation} />`}
    </div>
    <button class="screen-settings" aria-keyshortcuts="1" onClick=${openSettings}>
      <${Icon} name="settings" />Screen settings<kbd aria-hidden="true">1</kbd>
    </button>
  </div>`;
}

/** @param {Invitation} invitation */
const HowToJoin = ({ qr, loopback_only }) =>
  loopback_only
    ? !store.view.seats.length &&
      html`<p class="how-to-join">Phones cannot join yet. GM: open <b>Invite</b>, and let them in.</p>`
    : html`<figure class=${!store.view.seats.length && "prominent"}>
        <img src=${qr} alt="QR code of the player link" /><figcaption>Scan to join</figcaption>
      </figure>`;

function Whose() {
  const { name, prompt, result } = store.view;
  const turn = result ? undefined : turnShown()?.name;
  const rolling = prompt?.kind === "roll" && !store.playing;
  return html`<div class="whose">
    <h1><span>${turn ?? name}</span>${turn && (turn.endsWith("s") ? "’ turn" : "’s turn")}</h1>
    <p role="status">${!result && (rolling ? `${prompt.seats.length ? whoIs(prompt.seats) : "GM"}: ${rollTitle(prompt)}` : waitingText())}</p>
  </div>`;
}

function Settings() {
  const settings = screenSettings();
  const root = document.documentElement;
  /** @param {string} name */
  const setter = (name) => (/** @type {unknown} */ value) => {
    remember("screen", { ...screenSettings(), [name]: value });
    applyScreenSettings(getCamera());
    update({});
  };
  return html`<${Dialog} title="This screen" onClose=${closeDialog}>
    <${Switch} label="Flat TV" hint="one-inch squares that hold still, for miniatures" on=${settings.flat}
      onChange=${setter("flat")} />
    ${
      settings.flat
        ? html`<${Field} label="The TV’s diagonal, in inches" required min="10" max="120" step="any"
              value=${settings.inches} onChange=${setter("inches")} />
            <p class="quiet">To move the board, drag it here or use the arrow keys.</p>`
        : html`<${Select} label="Follow" value=${settings.follows} onChange=${setter("follows")}
            options=${[["action", "The action"], ["gm", "The GM’s view"]]} />`
    }
    <${ThemeSelect} />
    ${"requestFullscreen" in root && html`<button onClick=${() => root.requestFullscreen?.().then(closeDialog)}>Fill the screen</button>`}
    <p class="quiet">On a remote, ↑ and ↓ pick a setting, and → changes it. 0 shows the whole board.</p>
  <//>`;
}
