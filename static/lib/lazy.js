/** Parts of a page that are fetched only once someone starts to use it. */

import { html, useEffect, useLayoutEffect, useState } from "../vendor/preact.js";

/** A browser does not ask twice for a script that it failed to get. */
export const Reload = () =>
  html`<p role="alert">
    Part of the page did not load. <button onClick=${() => location.reload()}>Reload</button>
  </p>`;

/**
 * @template M
 * @param {() => Promise<M>} load
 * @param {keyof M} name
 * @returns {(props: {onShown?: () => void}) => unknown} That component of the module, once it has come.
 */
export function lazy(load, name) {
  /** @type {M | undefined} */
  let module;
  const fetchIt = async () => (module ??= await load().catch(() => undefined));
  // Early enough to be there when it is wanted, even if the connection has gone by then.
  for (const event of ["pointerdown", "keydown"])
    addEventListener(event, fetchIt, { once: true, capture: true });
  return function Lazy({ onShown, ...props }) {
    const [asked, setAsked] = useState(false);
    useEffect(() => void fetchIt().then(() => setAsked(true)), []);
    useLayoutEffect(() => void (module && onShown?.()), [module]);
    if (module) return html`<${module[name]} ...${props} />`;
    return asked ? html`<${Reload} />` : html`<span hidden aria-busy="true" />`;
  };
}

/** @param {string} name In static/styles. */
export const loadStyles = (name) =>
  new Promise((done) => {
    const href = new URL(`../styles/${name}.css`, import.meta.url).href;
    const sheet = { rel: "stylesheet", href, onload: done, onerror: done };
    document.head.append(Object.assign(document.createElement("link"), sheet));
  });
