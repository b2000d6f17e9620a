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
  const more = names.length > 3 ? ` and ${names.length - 3} more` : "";
  const who = names.slice(0, 3).join(", ") + more;
  const [its, itself] = names[1] ? ["their", "They play themselves"] : ["its", "It plays itself"];
  const players = store.view.seats.length ? " Your players keep their own turns." : "";
  return html`<${Dialog} title="Who plays ${who}?" onClose=${closeDialog}>
    <div class="ways">
      <${Way} icon="users" label="I play ${who}" hint="The game waits for you on ${its} turns." onClick=${() => play(false)} />
      <${Way} icon="play" label="${itself} too" hint="You watch, and can pause at any time.${players}" onClick=${() => play(true)} />
    </div>
  <//>`;
}
