import { Field } from "../../lib/controls.js";
import { titled } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";

/** @param {string[]} words @returns {[string, string][]} */
export const worded = (words = []) => words.map((word) => [word, titled(word)]);

/** @param {{label: string, words: string[] | undefined, on: string[], onChange: (on: string[]) => void}} props */
export const Chips = ({ label, words = [], on, onChange }) =>
  html`<div class="chips" role="group" aria-label=${label}>
    ${words.map(
      (word) =>
        html`<button type="button" aria-pressed=${on.includes(word)}
          onClick=${() => onChange(on.includes(word) ? on.filter((other) => other !== word) : [...on, word])}>
          ${titled(word)}
        </button>`,
    )}
  </div>`;

/** A list that is typed with commas. @param {{value: string[], onChange: (list: string[]) => unknown}} props */
export const ListField = ({ value, onChange, ...rest }) =>
  html`<${Field} type="text" maxlength="200" autocapitalize="off" ...${rest} value=${value.join(", ")}
    onChange=${(/** @type {string} */ text) =>
      onChange(
        text
          .split(/[,;]/)
          .map((one) => one.trim())
          .filter(Boolean),
      )} />`;
