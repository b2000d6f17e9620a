/** Attacks of opportunity that are there for the taking. */

import { html } from "../../vendor/preact.js";
import { sendCommand } from "../state/connection.js";
import { isGm, isMine, store } from "../state/store.js";

/** More would crowd a phone's dock. The cards have them all. */
const MOST = 2;

/** Hers to make; on a card, only those that its creature makes or has given. @param {{of?: string}} props */
export function Openings({ of }) {
  const { openings, things, result } = store.view;
  const hers = openings.filter(([id, target]) => {
    if (result || !(things[id] && things[target] && isMine(things[id]))) return false;
    return of ? [id, target].includes(of) : !(isGm() && things[id].seat);
  });
  return hers.slice(0, of ? undefined : MOST).map(
    ([id, target]) =>
      html`<button key=${`${id} ${target}`} onClick=${() => sendCommand({ type: "opportunity", id, target }, false)}>
        Attack of opportunity: ${isGm() || of === target ? `${things[id].name} at ` : ""}${things[target].name}
      </button>`,
  );
}
