import { Icon } from "../../lib/controls.js";
import { html } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { store } from "../state/store.js";

/** For a player whose real dice were the last thing to happen. @param {{class?: string}} props */
export function CorrectDie({ class: kind }) {
  const { typed, seat } = store.view;
  return (
    typed?.seat === seat &&
    html`<button type="button" class=${kind} disabled=${store.playing} onClick=${() => send("correct_die")}>
      <${Icon} name="undo-2" />My ${typed.dice} was not ${typed.total}
    </button>`
  );
}
