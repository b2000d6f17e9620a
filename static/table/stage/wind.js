import { Icon } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { html } from "../../vendor/preact.js";
import { shown } from "../state/store.js";

loadStyles("wind");

const ANGLES = { north: 0, east: 90, south: 180, west: 270 };

export function Wind() {
  const { wind } = shown().setting.options;
  return (
    wind &&
    html`<p class="wind panel" role="img" aria-label="The wind blows toward the ${wind}">
      Wind to <span style=${{ display: "flex", rotate: `${ANGLES[wind]}deg` }}><${Icon} name="arrow-up" /></span>
    </p>`
  );
}
