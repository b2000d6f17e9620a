/** Letting the tactics play. They play a hero only if the GM says so. */

import { Dialog } from "../../lib/controls.js";
import { html } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { end } from "../state/interaction.js";
import { closeDialog, store, update } from "../state/store.js";
import { Way } from "./files/way.js";

/** @param {boolean} everyone */
function play(everyone) {
  closeDialog();
  end();
  send("self_play", { on: true, everyone });
}

export function letThemPlay() {
  if (store.view.unplayed?.length) update({ dialog: () => html`<${WhoPlays} />` });
  else play(false);
}

function WhoPlays() {
  const { order, unplayed = [] } = store.view;
  const names = order.filter(({ key }) => unplayed.includes(key)).map(({ name }) => name);
  const more = names.length > 5 ? ` and ${names.length - 5} more` : "";
  return html`<${Dialog} title="Who plays by itself?" onClose=${closeDialog}>
    <p>No player or tactic has ${names.slice(0, 5).join(", ")}${more}.</p>
    <div class="ways">
      <${Way} icon="play" label="Everyone" hint="Those play as their hints say, until you pause." onClick=${() => play(true)} />
      <${Way} icon="users" label="Only the others" hint="Those wait for you on their turns." onClick=${() => play(false)} />
    </div>
  <//>`;
}
