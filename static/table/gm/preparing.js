/** Where the dock is in a game: the goal, and Start. */

import { Icon } from "../../lib/controls.js";
import { styled } from "../../lib/lazy.js";
import { html, useState } from "../../vendor/preact.js";
import { goalText } from "../panels/goal-text.js";
import { begun, edit } from "../state/interaction.js";
import { store } from "../state/store.js";
import { isNaval, SailHo } from "./ships.js";

/** @param {{onGoal: () => void, onTrial: () => void}} props */
export function PreparingBar({ onGoal, onTrial }) {
  const [checking, setChecking] = useState(false);
  const { view, unconfirmed } = store;
  const { objective, race } = view.setting;
  const manned = view.order.length > 0;
  async function start() {
    setChecking(true);
    await styled(import("./start.js"))
      .then((loaded) => loaded.start())
      .finally(() => setChecking(false));
  }
  return html`<section class="dock preparing panel" aria-label="Preparing" aria-busy=${checking || Boolean(unconfirmed)}>
    <b class=${!manned || isNaval() ? "wide-only" : ""}>Preparing</b>
    ${!manned && !begun("editing") && html`<button class="primary" onClick=${() => edit({ palette: "vehicles" })}>Add a vehicle</button>`}
    <button class="its-goal" onClick=${onGoal}><${Icon} name="flag" /><span>${goalText(view) || "Set a goal"}</span></button>
    ${manned && (objective || race) && html`<button class="wide-only" onClick=${onTrial}><${Icon} name="dices" />Try it out</button>`}
    <${SailHo} />
    ${manned && html`<button class="primary" disabled=${checking} onClick=${start}><${Icon} name="play" />Start</button>`}
  </section>`;
}
