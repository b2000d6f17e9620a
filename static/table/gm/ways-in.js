/** The ways into this computer, which only whoever started the server can see and set. */

import { api } from "../../lib/http.js";
import { isOwner } from "../../lib/owner.js";
import { refusal } from "../../lib/refusals.js";
import { homeKey, recall } from "../../lib/remembered.js";
import { useEffect, useState } from "../../vendor/preact.js";
import { store } from "../state/store.js";
import { problemOf } from "./files/problems.js";

/** @import {Reply} from "../../lib/refusals.js" */
/** @import {WaysIn} from "../../types.js" */

export const NO_NETWORK = "This computer is on no network. Join one, and open Invite again.";

/** Null for all but the owner, and undefined until that is known. */
export function useWaysIn() {
  const [waysIn, setWaysIn] = useState(/** @type {WaysIn | null | undefined} */ (undefined));
  useEffect(() => {
    isOwner()
      .then((owner) => (owner ? api("sharing", { key: homeKey() }) : null))
      .then(setWaysIn, () => setWaysIn(waysIn ?? null));
  }, [store.readdressed, store.connected]);
  return /** @type {const} */ ([waysIn, setWaysIn]);
}

/**
 * @param {"network" | "tunnel"} door
 * @param {string | null} address Null shuts it.
 * @returns {Promise<Reply<WaysIn>>}
 */
export const setWayIn = (door, address) =>
  api(`sharing/${door}`, { method: "PUT", key: homeKey(), body: { address } }).then(
    (waysIn) => ({ ok: true, ...waysIn }),
    (error) => refusal(problemOf(error)),
  );

/** The one used last, if this computer still has it. @param {WaysIn} waysIn @returns {string | undefined} */
export const likeliestNetwork = ({ networks }, last = recall("network", "")) =>
  (networks.find(({ ip }) => ip === last) ?? networks[0])?.ip;
