/** A picture that is dropped or pasted on a token. What sends it is fetched when first needed. */

import { fetchPortraitsFrom } from "../../art/face.js";
import { tableId } from "../state/connection.js";
import { store, toast } from "../state/store.js";

/** The creature whose token or card this is part of. @param {unknown} target */
function creatureAt(target) {
  if (!(target instanceof Element) || store.replay) return undefined;
  const id = target.closest(".thing-card, .picturing")
    ? store.selected
    : target.closest("[data-id]")?.getAttribute("data-id");
  const thing = store.view.things[id ?? ""];
  return thing?.type === "creature" ? thing : undefined;
}

/** @param {DataTransfer | null} data */
export const pictureIn = (data) =>
  [...(data?.files ?? [])].find(({ type }) => type.startsWith("image/"));

/** @param {import("../../types.js").Thing | undefined} creature @param {File} file */
async function give(creature, file) {
  if (creature?.type !== "creature")
    return toast("For a portrait, drop the picture on a token, or select one and paste it.");
  const loaded = await import("./sending.js").catch(() => null);
  const problem = loaded ? await loaded.sendPortrait(creature, file) : "You are offline.";
  if (problem) toast(problem);
}

/** @param {File} file */
export const pastePortrait = (file) =>
  give(
    creatureAt(document.querySelector(".board .creature:hover")) ??
      store.view.things[store.selected ?? ""],
    file,
  );

export function watchPortraits() {
  fetchPortraitsFrom(`/api/tables/${tableId}/portraits/`);
  // Left to itself, the browser would leave the table to show the file.
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  /** Anywhere else, the GM's picture is a map. @param {DragEvent} event */
  function dropped(event) {
    const file = pictureIn(event.dataTransfer);
    if (event.dataTransfer?.files.length) event.preventDefault();
    if (!(file && store.view)) return;
    const creature = creatureAt(event.target);
    if (!creature && store.view.role === "gm") return;
    event.stopImmediatePropagation();
    give(creature, file);
  }
  addEventListener("drop", dropped, { capture: true });
}
