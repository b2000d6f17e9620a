/** A refusal by the server, with a message for the user. */
export class Refused extends Error {
  /** @param {{code: string, message: string, plain?: string}} reply */
  constructor({ code, message, plain }) {
    super(plain ?? message);
    this.code = code;
  }
}

/** @import {Catalogue, Citation, WaysIn, LabView, Listed, OwnHome, Party, Progress, Receipt, SamplePicture, Sent, Shelf, Shelved, TableList} from "../types.js" */

/**
 * @template {string} P
 * @typedef {P extends "catalogue" ? Catalogue : P extends "rules" ? Record<string, Citation>
 *   : P extends "samples" ? Record<string, SamplePicture> : P extends `lab?${string}` ? LabView
 *   : P extends "home" | "home/renew" ? OwnHome : P extends "home/tables" ? Listed
 *   : P extends `home/tables?${string}` ? TableList : P extends "home/shelf" ? Shelf & Shelved
 *   : P extends `tables/${string}/party` ? Party
 *   : P extends `sharing${string}` ? WaysIn
 *   : Receipt} Answer
 */

/** @typedef {{method?: string, key?: string, body?: unknown, signal?: AbortSignal}} Options */

/** @param {string} path @param {Options} options */
async function request(path, { method, key, body, signal }) {
  const response = await fetch(`/api/${path}`, {
    method,
    headers: key ? { Authorization: `Bearer ${key}` } : {},
    body: body === undefined ? undefined : JSON.stringify(body),
    signal,
  });
  if (!response.ok) throw new Refused(await response.json());
  return response;
}

/**
 * @template {string} P
 * @param {P} path Under /api.
 * @param {Options} [options]
 * @returns {Promise<Answer<P>>}
 */
export const api = async (path, options = {}) => (await request(path, options)).json();

/**
 * A reply that comes a line at a time.
 * @param {`tables/${string}/trial`} path
 * @param {Options & {body: Sent.Trial}} options
 * @returns {AsyncGenerator<Progress>}
 */
export async function* apiLines(path, options) {
  const { body } = await request(path, { method: "POST", ...options });
  const reader = /** @type {ReadableStream} */ (body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}
