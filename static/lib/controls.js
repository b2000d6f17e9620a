/** The controls that every page builds on. */

import { ICONS } from "../vendor/icons.js";
import { h, html, useId, useLayoutEffect, useRef, useState } from "../vendor/preact.js";

/** @param {{name: string}} props */
export const Icon = ({ name }) =>
  html`<svg class="icon" aria-hidden="true" viewBox="0 0 24 24" fill="none" stroke="currentColor"
    stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round">
    ${ICONS[name].map(([tag, attributes]) => h(tag, attributes))}
  </svg>`;

/** @param {{icon: string, label: string, class?: string} & Record<string, unknown>} props */
export const IconButton = ({ icon, label, class: more = "", ...rest }) =>
  html`<button type="button" class="icon-only ${more}" aria-label=${label} title=${label} ...${rest}>
    <${Icon} name=${icon} />
  </button>`;

/** @param {{title: string, onClose: () => void, wide?: boolean, children: unknown}} props */
export function Dialog({ title, onClose, wide, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return html`<dialog ref=${dialog} class=${wide && "wide"} aria-labelledby=${id} onClose=${onClose}>
    <div class="stack">
      <div class="row heading">
        <h2 id=${id}>${title}</h2>
        <${IconButton} class="bare" icon="x" label="Close" onClick=${() => dialog.current?.close()} />
      </div>
      ${children}
    </div>
  </dialog>`;
}

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/**
 * A form's submit handler, given its fields.
 * @param {(fields: Record<string, string>) => unknown} handle
 */
export const submitted = (handle) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  const form = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget), event.submitter);
  handle(/** @type {Record<string, string>} */ (Object.fromEntries(form)));
};

/**
 * Shows what the user has just picked for as long as the server takes to accept or refuse it.
 * @template T
 * @param {T} value
 * @param {(value: T) => unknown} onChange
 * @returns {[T, (value: T) => void]}
 */
function useHopeful(value, onChange) {
  const [hope, setHope] = useState(/** @type {{value: T} | null} */ (null));
  /** @param {T} picked */
  async function change(picked) {
    const own = { value: picked };
    setHope(own);
    await onChange(picked);
    setHope((now) => (now === own ? null : now));
  }
  return [hope ? hope.value : value, change];
}

/** @param {{label: string, hint?: string, on: boolean, onChange: (on: boolean) => unknown}} props */
export function Switch({ label, hint, on, onChange }) {
  const [shown, change] = useHopeful(Boolean(on), onChange);
  return html`<label class="switch">
    <input type="checkbox" checked=${shown}
      onChange=${(/** @type {Event} */ event) => change(inputOf(event).checked)} />
    <span>${label}${hint && html` <span class="quiet">${hint}</span>`}</span>
  </label>`;
}

/**
 * @template T
 * @param {{label: string, bare?: boolean, value: T, options: [T, string, boolean?][],
 *   onChange: (value: T) => unknown}} props Each option is its value, its text, and whether it is barred.
 */
export function Select({ label, bare, value, options, onChange }) {
  const id = useId();
  const [shown, change] = useHopeful(value, onChange);
  const select = html`<select id=${id} aria-label=${bare ? label : undefined}
    value=${Math.max(
      options.findIndex(([own]) => own === shown),
      0,
    )}
    onChange=${(/** @type {Event} */ event) => change(options[Number(inputOf(event).value)][0])}>
    ${options.map(([, text, barred], n) => html`<option value=${n} disabled=${barred}>${text}</option>`)}
  </select>`;
  return bare ? select : html`<div class="field"><label for=${id}>${label}</label>${select}</div>`;
}

/**
 * Reports once the user is done, and leaves what she is typing alone meanwhile.
 * @param {{label: string, value: string | number | null | undefined, type?: string,
 *   onChange: (value: any) => unknown} & Record<string, unknown>} props
 */
export function Field({ label, value, type = "number", onChange, ...rest }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [shown, change] = useHopeful(value, onChange);
  useLayoutEffect(() => {
    if (input.current) input.current.value = String(shown ?? "");
  }, [shown]);
  /** @param {Event} event */
  const report = (event) => {
    const { value: typed } = inputOf(event);
    change(type !== "number" ? typed : typed === "" ? null : Number(typed));
  };
  return html`<label class="field">${label}
    <input ref=${input} type=${type} onChange=${report} ...${rest} />
  </label>`;
}
