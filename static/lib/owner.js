/** On a computer that is shared from Invite, only its owner starts tables and opens files. */

import { homeWith } from "./home.js";
import { homeKey } from "./remembered.js";

/** Whether this browser has the link of whoever started the server. */
export const isOwner = async () => Boolean(homeKey() && (await homeWith(homeKey()))?.owner);

/** The page's forms start tables, and so must say who sends them. */
export function signForms() {
  addEventListener("formdata", (event) => {
    const { target, formData } = /** @type {FormDataEvent} */ (event);
    if (target instanceof HTMLFormElement && target.method === "post" && homeKey())
      formData.set("owner", homeKey());
  });
}

/** A shared computer sends its pages as a visitor is to see them. @param {boolean} owner */
export function showPartsFor(owner) {
  if (!document.querySelector("[data-for=visitor]")) return;
  for (const part of document.querySelectorAll("[data-for]"))
    part.toggleAttribute("hidden", owner !== (part.getAttribute("data-for") === "owner"));
}
