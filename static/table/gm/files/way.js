import { Icon } from "../../../lib/controls.js";
import { html, useId } from "../../../vendor/preact.js";

/**
 * One of a dialog's choices, with a line on what it does.
 * @param {{icon: string, label: string, hint?: string} & Record<string, unknown>} props
 */
export function Way({ icon, label, hint, ...rest }) {
  const id = useId();
  return html`<div class="way">
    <button class="bare" aria-describedby=${hint && id} ...${rest}><${Icon} name=${icon} />${label}</button>
    ${hint && html`<p id=${id} class="quiet">${hint}</p>`}
  </div>`;
}
