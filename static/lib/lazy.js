/** Parts of a page that are fetched only once someone starts to use it. */

import { html, useEffect, useState } from "../vendor/preact.js";

/**
 * @template M
 * @param {() => Promise<M>} load
 * @param {keyof M} name
 * @returns {(props: object) => unknown} That component of the module, once it has come.
 */
export function lazy(load, name) {
  /** @type {M | undefined} */
  let module;
  const fetchIt = async () => (module ??= await load());
  // Early enough to be there when it is wanted, even if the connection has gone by then.
  for (const event of ["pointerdown", "keydown"])
    addEventListener(event, fetchIt, { once: true, capture: true });
  return function Lazy(props) {
    const [, arrived] = useState(module);
    useEffect(() => void fetchIt().then(arrived), []);
    return module && html`<${module[name]} ...${props} />`;
  };
}
