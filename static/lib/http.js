/** A refusal by the server, with a message for the user. */
export class Refused extends Error {
  /** @param {{code: string, message: string, plain?: string}} reply */
  constructor({ code, message, plain }) {
    super(plain ?? message);
    this.code = code;
  }
}

/**
 * @param {string} path Under /api.
 * @param {{method?: string, key?: string, body?: unknown}} [options]
 * @returns {Promise<any>}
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
