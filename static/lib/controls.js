/** The controls that every page builds on. */

import { ICONS } from "../vendor/icons.js";
import { h, html, useId, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { checked, Problem, useRefusal } from "./refusals.js";
import { voidPress } from "./shield.js";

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

/** @param {{title: string, onClose: () => void, wide?: boolean, class?: string, children: unknown}} props */
export function Dialog({ title, onClose, wide, class: more = "", children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return html`<dialog ref=${dialog} class="${wide ? "wide" : ""} ${more}" aria-labelledby=${id} onClose=${onClose}>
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
  const form = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget));
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (button?.name) form.set(button.name, button.value);
  return handle(/** @type {Record<string, string>} */ (Object.fromEntries(form)));
};

/**
 * Its first child is its field, under which a refusal stands.
 * @param {{onSubmit: (fields: Record<string, string>) => unknown, class: string, children: unknown}} props
 */
export function Form({ onSubmit, class: kind, children }) {
  const [problem, heed] = useRefusal();
  const [field, ...others] = [children].flat();
  /** @param {SubmitEvent} event */
  function submit(event) {
    const inputs = /** @type {HTMLFormElement} */ (event.currentTarget).querySelectorAll("input");
    const wrong = [...inputs].find(checked);
    wrong?.focus();
    heed(submitted((fields) => (wrong ? checked(wrong) : onSubmit(fields)))(event));
  }
  return html`<form class=${kind} novalidate onSubmit=${submit}>
    ${field}<${Problem} text=${problem} />${others}
  </form>`;
}

/**
 * Shows what the user has just picked for as long as the server takes to accept or refuse it.
 * @template T
 * @param {T} value
 * @param {(value: T) => unknown} onChange Gives the server's reply, if there is one.
 */
function useHopeful(value, onChange) {
  const [hope, setHope] = useState(/** @type {{value: T} | null} */ (null));
  const [problem, heed] = useRefusal();
  const id = useId();
  const before = useRef(value);
  /** @param {unknown} outcome */
  function judge(outcome) {
    before.current = value;
    return heed(outcome);
  }
  /** @param {T} picked */
  async function change(picked) {
    const own = { value: picked };
    setHope(own);
    await judge(onChange(picked));
    setHope((now) => (now === own ? null : now));
  }
  // A new value from elsewhere makes an old refusal pointless.
  useLayoutEffect(() => void (value !== before.current && heed(null)), [value]);
  return {
    shown: hope ? hope.value : value,
    change,
    judge,
    marks: {
      "aria-invalid": problem ? true : undefined,
      "aria-describedby": problem ? id : undefined,
    },
    words: html`<${Problem} id=${id} text=${problem} />`,
  };
}

/** @param {{label: string, hint?: string, on: boolean, onChange: (on: boolean) => unknown}} props */
export function Switch({ label, hint, on, onChange }) {
  const { shown, change, marks, words } = useHopeful(Boolean(on), onChange);
  return html`<label class="switch">
      <input type="checkbox" checked=${shown} ...${marks}
        onChange=${(/** @type {Event} */ event) => change(inputOf(event).checked)} />
      <span>${label}${hint && html` <span class="quiet">${hint}</span>`}</span>
    </label>
    ${words}`;
}

/**
 * @template T
 * @param {{label: string, bare?: boolean, value: T, options: [T, string, boolean?][],
 *   onChange: (value: T) => unknown}} props Each option is its value, its text, and whether it is barred.
 */
export function Select({ label, bare, value, options, onChange }) {
  const id = useId();
  const { shown, change, marks, words } = useHopeful(value, onChange);
  const select = html`<select id=${id} aria-label=${bare ? label : undefined} ...${marks}
      value=${Math.max(
        options.findIndex(([own]) => own === shown),
        0,
      )}
      onChange=${(/** @type {Event} */ event) => change(options[Number(inputOf(event).value)][0])}>
      ${options.map(([, text, barred], n) => html`<option value=${n} disabled=${barred}>${text}</option>`)}
    </select>
    ${words}`;
  return bare ? select : html`<div class="field"><label for=${id}>${label}</label>${select}</div>`;
}

/**
 * Reports once the user is done, and leaves what she is typing alone meanwhile. What breaks its
 * `min`, `max`, `step` or `required` is not reported, and gives way to the value in force.
 * @param {{label: string, value: string | number | null | undefined, type?: string,
 *   onChange: (value: any) => unknown} & Record<string, unknown>} props
 */
export function Field({ label, value, type = "number", onChange, ...rest }) {
  const id = useId();
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const typing = useRef(false);
  const { shown, change, judge, marks, words } = useHopeful(value, onChange);
  function fill() {
    const text = String(shown ?? "");
    if (input.current && !typing.current && input.current.value !== text)
      input.current.value = text;
  }
  useLayoutEffect(fill, [shown]);
  /** @param {Event} event */
  const track = (event) => {
    typing.current = event.type === "input";
  };
  /** @param {Event} event */
  function report(event) {
    const { value: typed } = inputOf(event);
    const wrong = checked(inputOf(event));
    track(event);
    if (wrong) {
      judge(wrong);
      voidPress();
      fill();
    } else change(type !== "number" ? typed : typed === "" ? null : Number(typed));
  }
  return html`<div class="field">
    <label for=${id}>${label}</label>
    <input id=${id} ref=${input} type=${type} onInput=${track} onBlur=${track} onChange=${report}
      ...${marks} ...${rest} />
    ${words}
  </div>`;
}

/** For text that may be cut short: an ellipsis takes a number whole, or "14" could read as "1".
 * @param {string} text */
export const wholeNumbers = (text) =>
  text.split(/(\S*\d\S*)/).map((part, n) => (n % 2 ? html`<data>${part}</data>` : part));

/** A folded section that she opens is brought into sight, from its heading down. */
export function watchSections() {
  addEventListener("click", ({ target }) => {
    const section = /** @type {Element} */ (target).closest?.("details:not([open]) > summary");
    const whole = section?.parentElement;
    if (!whole) return;
    // Some fetch what they hold, and so grow a moment later.
    const growth = new ResizeObserver(() => whole.scrollIntoView({ block: "nearest" }));
    growth.observe(whole);
    setTimeout(() => growth.disconnect(), 700);
  });
}
