/** A refusal by the server, with a message for the user. */
export class Refused extends Error {
  /** @param {{code: string, message: string, plain?: string}} reply */
  constructor({ code, message, plain }) {
    super(plain ?? message);
    this.code = code;
  }
}

/** @import {Catalogue, Citation, LabView, Receipt, SamplePicture} from "../types.js" */

/**
 * @template {string} P
 * @typedef {P extends "catalogue" ? Catalogue : P extends "rules" ? Record<string, Citation>
 *   : P extends "samples" ? Record<string, SamplePicture> : P extends `lab?${string}` ? LabView
 *   : Receipt} Answer
 */

/**
 * @template {string} P
 * @param {P} path Under /api.
 * @param {{method?: string, key?: string, body?: unknown}} [options]
 * @returns {Promise<Answer<P>>}
 */
export async function api(path, { method, key, body } = {}) {
  const response = await fetch(`/api/${path}`, {
    method,
    headers: key ? { Authorization: `Bearer ${key}` } : {},
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  const reply = await response.json();
  if (!response.ok) throw new Refused(reply);
  return reply;
}
