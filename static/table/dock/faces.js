import { html } from "../../vendor/preact.js";

/** A button for each face of a real die.
 * @param {{sides: number, more?: boolean, onTap: (face: number) => unknown}} props With `more`, another die follows. */
export const Faces = ({ sides, more, onTap }) =>
  html`<div class="faces" style=${{ "--across": sides % 5 ? Math.min(Math.ceil(sides / 2), 6) : 5 }}>
    ${Array.from(
      { length: sides },
      (_, n) =>
        html`<button data-repeat=${more || undefined} onClick=${() => onTap(n + 1)}>${n + 1}</button>`,
    )}
  </div>`;
