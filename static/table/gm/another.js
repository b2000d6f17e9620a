/** On a phone a tool is put down once it has placed its thing, or her next tap on a piece would
 * drop another. This offers it again for a while. */

import { html } from "../../vendor/preact.js";
import { begun, edit } from "../state/interaction.js";
import { store, update } from "../state/store.js";

/** @typedef {import("../state/interaction.js").Tool & {use: "add"}} Adding */

/** @type {Adding | null} */
let last = null;
let timer = 0;

/** @param {Adding | null} tool */
export function offerAgain(tool) {
  last = tool;
  clearTimeout(timer);
  if (tool) timer = setTimeout(() => offerAgain(null), 6000);
  update({});
}

export function Another() {
  const tool = last;
  if (!tool || begun("editing") || store.selected) return null;
  return html`<p class="toast">${tool.thing.name} is placed. <button onClick=${() => edit({ tool })}>Another</button></p>`;
}
