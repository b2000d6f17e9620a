/** Sending a picture to the server, which makes a portrait of it. */

import { ownKey, tableId } from "../state/connection.js";

/** @import {Thing} from "../../types.js" */

/** A server may hang up on a larger one before a browser has read why. */
const MAX_MB = 20;

/** @param {Thing} creature @param {File | null} file Without one, hers is taken away.
 * @returns {Promise<string>} Any problem. */
export async function sendPortrait({ id }, file) {
  if (file && file.size > MAX_MB * 2 ** 20)
    return `A portrait’s file can have at most ${MAX_MB} MB. Pick a smaller one.`;
  try {
    const response = await fetch(
      `/api/tables/${tableId}/portraits?${new URLSearchParams({ id })}`,
      {
        method: file ? "PUT" : "DELETE",
        headers: { Authorization: `Bearer ${ownKey()}` },
        body: file,
      },
    );
    return response.ok ? "" : (await response.json()).message;
  } catch {
    return "That did not reach the server. Try again.";
  }
}
