/** The ways to the dialog for stat blocks, which is fetched when first needed. */

import { lazy } from "../../lib/lazy.js";
import { isOn } from "../../lib/shield.js";
import { html } from "../../vendor/preact.js";
import { begun, putDown } from "../state/interaction.js";
import { store, update } from "../state/store.js";

const Paste = lazy(() => import("./dialog.js"), "Paste");

/** @param {{text?: string, file?: File}} [source] */
export function openPaste(source) {
  const [key, how] = [{}, { hidden: Boolean(begun("editing")?.hidden) }];
  const dialog = () => html`<${Paste} key=${key} how=${how} ...${source} />`;
  putDown();
  update({ dialog, replay: null });
}

export function watchPastes() {
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    const seated = store.view?.role === "gm" || store.view?.role === "player";
    if (!text?.trim() || !seated || store.replay || store.dialog) return;
    if (isOn(event, "input:not([type=checkbox]), textarea")) return;
    event.preventDefault();
    openPaste({ text });
  });
}
