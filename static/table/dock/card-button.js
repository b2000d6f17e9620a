import { html } from "../../vendor/preact.js";
import { select } from "../state/interaction.js";
import { store } from "../state/store.js";

/** On a creature's turn a tap aims at a thing, and this opens its card. @param {{id?: string}} props */
export function CardButton({ id = "" }) {
  const thing = store.view.things[id];
  return (
    thing &&
    id !== store.selected &&
    html`<button class="bare quiet" aria-label="Card of ${thing.name}" onClick=${() => select(id)}>Card</button>`
  );
}
