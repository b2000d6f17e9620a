/** A creature's switches: a tap turns one on, and the next off. */
import { html } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { effectLine } from "./words.js";

/** @import {Effect, Thing} from "../../types.js" */

/** @param {{creature: Thing, effect: Effect}} props */
export function SwitchChip({ creature: { id, effects = [] }, effect }) {
  const { name } = effect;
  const on = effects.some((one) => one.name.toLowerCase() === name.toLowerCase());
  const flip = () => (on ? send("end_effect", { id, name }) : send("give_effect", { id, effect }));
  return html`<button class="switch-chip" aria-pressed=${on} title=${effectLine(effect)} onClick=${flip}>${name}</button>`;
}
