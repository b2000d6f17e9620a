/** The ruler: she taps two squares or things, and the server counts the feet. Only she sees it. */

import { html, useEffect } from "../../vendor/preact.js";
import { ask } from "../state/connection.js";
import { begin, begun, end } from "../state/interaction.js";
import { store, toast } from "../state/store.js";

async function read() {
  const { from, to } = begun("measuring") ?? {};
  if (!from || !to) return;
  const reply = await ask("ruler", { start: from, end: to });
  if (begun("measuring")?.to !== to) return;
  if (reply.ok) begin({ kind: "measuring", from, to, reading: reply });
  else toast(reply.message);
}

/** @param {import("../../types.js").Reading} reading */
function told({ feet, height, names: [first, second] }) {
  const ends = (first || second) && `${first ?? "There"} to ${second ?? "there"}: `;
  return html`${ends}<b>${feet}\u00a0ft</b>${height > 0 && `, counting ${height} ft of height`}`;
}

export function RulerNotice() {
  const { from, to, reading } = begun("measuring") ?? {};
  // An end that is a thing follows it.
  useEffect(() => void read(), [to, store.view.things, store.view.setting]);
  const step = to ? "Measuring…" : `Tap where to measure ${from ? "to" : "from"}.`;
  return html`<p class="toast">
    <span>${reading ? told(reading) : step}</span> <button onClick=${() => end()}>Done</button>
  </p>`;
}
