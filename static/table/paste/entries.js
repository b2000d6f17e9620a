/** The ways to the dialog for stat blocks, which is fetched when first needed. */

import { lazy } from "../../lib/lazy.js";
import { isOn } from "../../lib/shield.js";
import { html } from "../../vendor/preact.js";
import { pastePortrait, pictureIn } from "../portraits/entries.js";
import { begun, putDown, toolInHand } from "../state/interaction.js";
import { store, update } from "../state/store.js";

const Paste = lazy(() => import("./dialog.js"), "Paste");

/** @param {{text?: string, file?: File}} [source] */
export function openPaste(source) {
  const [key, how] = [{}, { hidden: Boolean(begun("editing")?.hidden) }];
  const over = store.selected;
  const dialog = () => html`<${Paste} key=${key} how=${how} over=${over} ...${source} />`;
  // Those of an earlier paste who are still to be placed stay in her hand.
  if (!("next" in (toolInHand() ?? {}))) putDown();
  update({ dialog, replay: null });
}

export function watchPastes() {
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain").trim() ?? "";
    const seated = store.view?.role === "gm" || store.view?.role === "player";
    if (!seated || store.replay || isOn(event, "input:not([type=checkbox]), textarea")) return;
    // A copied picture may come with its address, and a word processor's text with a picture of it.
    const picture = text.length > 200 ? null : pictureIn(event.clipboardData);
    if (picture && (!store.dialog || document.querySelector(".picturing"))) pastePortrait(picture);
    else if (text && !store.dialog) openPaste({ text });
    else return;
    event.preventDefault();
  });
}
