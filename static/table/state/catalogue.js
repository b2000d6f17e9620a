/** The stock of things and words: the GM's from the start, a player's once she opens a form. */

import { api } from "../../lib/http.js";
import { store, update } from "./store.js";

export async function loadCatalogue() {
  if (!store.catalogue) update({ catalogue: await api("catalogue") });
}
