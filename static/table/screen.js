/** The shared screen: large type, and nothing to press but a settings button that fades away. */

import { Legend } from "../board/marks.js";
import { Dialog, Field, IconButton, Select, Switch } from "../lib/controls.js";
import { loadStyles } from "../lib/lazy.js";
import { remember } from "../lib/remembered.js";
import { html, useEffect, useState } from "../vendor/preact.js";
import { ask } from "./connection.js";
import { waitingText } from "./dock/dock.js";
import { applyScreenSettings, screenSettings } from "./following.js";
import { ThemeSelect } from "./menu.js";
import { Notices } from "./notices.js";
import { Order } from "./order.js";
import { ResultCard } from "./result.js";
import { closeDialog, currentTurn, store, update } from "./store.js";
import { Wind } from "./wind.js";

await loadStyles("screen");
document.documentElement.classList.add("screen");

export function Screen() {
  const [qr, setQr] = useState("");
  const { view, plan, connected } = store;
  useEffect(() => {
    if (connected) ask("invite").then((reply) => reply.ok && setQr(reply.qr));
  }, [connected, store.readdressed]);
  const turn = currentTurn(view);
  const lines = view.lines.filter(({ tone, undone }) => tone !== "round" && !undone).slice(-3);
  return html`<div class="panels on-screen">
    <div class="top"><${Order} /></div>
    <div class="clearing"><${Notices} /><${Wind} />${plan && html`<${Legend} />`}</div>
    ${view.result && html`<${ResultCard} result=${view.result} />`}
    <div class="banner panel">
      <div class="whose">
        <h1><span>${turn?.name ?? view.name}</span>${turn && "’s turn"}</h1>
        <p role="status">${store.playing ? "Playing out…" : waitingText().replace(/^.*: w/, "W")}</p>
      </div>
      <div class="latest" role="log" aria-label="Log">
        ${!lines.some(({ rule }) => rule) && html`<p class="goal">${view.setting.goal}</p>`}
        ${lines.map(({ text }) => html`<p>${text}</p>`)}</div>
      ${qr && html`<figure class=${!view.seats.length && "prominent"}><img src=${qr} alt="QR code of the player link" /><figcaption>Scan to join</figcaption></figure>`}
    </div>
    <${IconButton} icon="settings" label="Screen settings" class="screen-settings"
      onClick=${() => update({ dialog: () => html`<${Settings} />` })} />
  </div>`;
}

function Settings() {
  const settings = screenSettings();
  /** @param {string} name */
  const setter = (name) => (/** @type {unknown} */ value) => {
    remember("screen", { ...screenSettings(), [name]: value });
    applyScreenSettings();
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
    <button onClick=${() => document.documentElement.requestFullscreen().then(closeDialog)}>Fill the screen</button>
  <//>`;
}
