import { Icon } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { isPhone } from "../../lib/screen-size.js";
import { html } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { begun } from "../state/interaction.js";
import { isGm, shown, store } from "../state/store.js";
import { shipInHand } from "./sea.js";

loadStyles("wind");

const ANGLES = { north: 0, east: 90, south: 180, west: 270 };

/** Until one is set, sails give their printed speed on every heading. It is no calm. */
function NoWind() {
  if (!isGm()) return html`<p class="wind unset panel">Wind ignored</p>`;
  /** @param {{currentTarget: {value: keyof typeof ANGLES}}} event */
  const blow = ({ currentTarget }) =>
    send("configure", { fields: { options: { wind: currentTarget.value } } });
  return html`<div class="wind unset panel">Wind ignored<u>Set a wind</u>
    <select aria-label="Set the wind" onChange=${blow}>
      <option value="">Ignored: sails work on any heading</option>
      ${Object.keys(ANGLES).map((way) => html`<option value=${way}>Wind to the ${way}</option>`)}
    </select>
  </div>`;
}

export function Wind() {
  const { wind } = shown().setting.options;
  if (!wind)
    return (
      shipInHand() &&
      store.view.prompt?.kind === "action" &&
      !begun("aiming") &&
      html`<${NoWind} />`
    );
  return html`<p class="wind panel" role="img" aria-label="The wind blows toward the ${wind}">
      Wind${!isPhone() && ` blows ${wind}`} <span style=${{ display: "flex", rotate: `${ANGLES[wind]}deg` }}><${Icon} name="arrow-up" /></span>
    </p>`;
}
