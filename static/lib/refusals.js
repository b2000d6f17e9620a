/** Why something was not taken, said beside the control that caused it. */

import { html, useLayoutEffect, useRef, useState } from "../vendor/preact.js";

/**
 * @typedef {{ok: false, code: string, message: string, shown?: boolean}} Refusal
 *   `shown` marks one that a control has put on the page.
 */
/** @template [T=object] @typedef {({ok: true, code?: undefined} & T) | Refusal} Reply */

/** @param {string} message @returns {Refusal} */
export const refusal = (message, code = "page") => ({ ok: false, code, message });

/** Holds what is typed to the limits that the input states. @param {HTMLInputElement} input */
export function checked({ type, value, required, validity, min, max, step }) {
  if (type !== "number")
    return required && !value.trim() ? refusal("That cannot be left empty.") : null;
  if (validity.valid) return null;
  const kind = { any: "a number", "": "a whole number", 1: "a whole number" }[step];
  const [least, most] = [min, max].map((end) => end && Number(end).toLocaleString("en"));
  const range = least && most ? ` from ${least} to ${most}` : least && `, ${least} or more`;
  return refusal(`That needs ${kind ?? `a multiple of ${step}`}${range}.`);
}

/**
 * Gives the latest refusal's words, and a function to hand each outcome to, awaited or not.
 * @returns {[string, (outcome: unknown) => Promise<void>]}
 */
export function useRefusal() {
  const [problem, setProblem] = useState("");
  const onPage = useRef(true);
  useLayoutEffect(
    () => () => {
      onPage.current = false;
    },
    [],
  );
  /** @param {unknown} outcome */
  async function heed(outcome) {
    const reply = /** @type {Reply | undefined} */ (await outcome);
    if (reply?.ok !== false) return setProblem("");
    reply.shown = onPage.current;
    setProblem(reply.message);
  }
  return [problem, heed];
}

/** @param {{text: string, id?: string}} props */
export const Problem = ({ text, id }) =>
  text && html`<p id=${id} class="problem" role="alert">${text}</p>`;
