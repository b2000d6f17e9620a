/** What went wrong with a request, in the page's words and never the browser's. */

import { Refused } from "../../../lib/http.js";

export const NO_ANSWER = "The server is not answering.";

/** @param {unknown} error */
export const problemOf = (error) =>
  error instanceof Refused ? error.message : `${NO_ANSWER} Try again when it is back.`;

/** A browser may remember that a script did not load, until the page is loaded again. */
export const NOT_LOADED = `${NO_ANSWER} Reload the page when it is back.`;
