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
  const { order, things, help, unplayed = [] } = store.view;
  const waiting = order.filter(({ key }) => unplayed.includes(key));
  const ofFoes = waiting.some(({ members }) => members.some((id) => things[id]?.npc));
  // Beside an enemy's proposal, "them" does not mean the heroes.
  const unclear = help === "proposes" ? ofFoes : waiting.length;
  if (unclear) update({ dialog: () => html`<${WhoPlays} />` });
  else play(false);
}

function WhoPlays() {
  const { by_hand: names = [] } = store.view;
  const listed = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
  const who = [listed.slice(0, -1).join(", "), listed.at(-1)].filter(Boolean).join(" and ");
  const [has, them, its, itself] = names[1]
    ? ["have", "them", "their", "They play themselves"]
    : ["has", "it", "its", "It plays itself"];
  const players = store.view.seats.length ? " Your players keep their own turns." : "";
  return html`<${Dialog} title="Who takes the other turns?" onClose=${closeDialog}>
    <p>${who} ${has} no player and no tactic.</p>
    <div class="ways">
      <${Way} icon="users" label="I play ${them}" hint="The game waits for you on ${its} turns." onClick=${() => play(false)} />
      <${Way} icon="play" label="${itself} too" hint="You watch, and can pause at any time.${players}" onClick=${() => play(true)} />
    </div>
  <//>`;
}
