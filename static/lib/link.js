import { html, useRef, useState } from "../vendor/preact.js";
import { Icon, inputOf } from "./controls.js";

/** @param {{label: string, url: string}} props */
export const Link = ({ label, url }) =>
  html`<${Copyable} label=${label} text=${url}><a class="button" href=${url} target="_blank">Open</a><//>`;

/** @param {{label: string, text: string, before?: unknown, children?: unknown}} props */
export function Copyable({ label, text, before, children }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState("");
  function copy() {
    // The clipboard API is missing on a plain-HTTP network address, and this works on both.
    input.current?.select();
    if (document.execCommand("copy")) setCopied(text);
  }
  return html`<div class="row">
    ${before}
    <input ref=${input} class="grow" readonly aria-label=${label} value=${text}
      onFocus=${(/** @type {Event} */ event) => inputOf(event).select()} />
    <button onClick=${copy}><${Icon} name=${copied === text ? "check" : "copy"} />Copy</button>
    ${children}
  </div>`;
}
