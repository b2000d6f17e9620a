import { html, useRef, useState } from "../vendor/preact.js";
import { Icon, inputOf } from "./controls.js";

/** @param {{label: string, url: string}} props */
export function Link({ label, url }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState("");
  function copy() {
    // The clipboard API is missing on a plain-HTTP network address, and this works on both.
    input.current?.select();
    if (document.execCommand("copy")) setCopied(url);
  }
  return html`<div class="row">
    <input ref=${input} class="grow" readonly aria-label=${label} value=${url}
      onFocus=${(/** @type {Event} */ event) => inputOf(event).select()} />
    <button onClick=${copy}><${Icon} name=${copied === url ? "check" : "copy"} />Copy</button>
    <a class="button" href=${url} target="_blank">Open</a>
  </div>`;
}
