/** A driver has tapped a foe, before her vehicle's move. */

import { html } from "../../vendor/preact.js";
import { begun } from "../state/interaction.js";
import { store } from "../state/store.js";
import { Target } from "./target.js";

/** @param {{prompt: import("../../types.js").ActionPrompt}} props */
export function FromTheReins({ prompt }) {
  const { things } = store.view;
  const target = begun("targeting");
  const [driver, vehicle] = [things[target?.sizing.id ?? ""], things[prompt.subject]];
  if (!(driver && target?.offers && things[target.sizing.target])) return null;
  return html`<${Target} prompt=${{ ...prompt, prospects: {} }} creature=${driver} ...${target} />
    ${Boolean(vehicle.speed) && html`<p class="quiet">Then you drive ${vehicle.name} with what is left.</p>`}`;
}
