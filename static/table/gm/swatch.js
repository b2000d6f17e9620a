import { GROUND_COLOURS } from "../../art/ground.js";
import { html } from "../../vendor/preact.js";

/** A kind of ground, as a square of its colour. @param {{kind: string}} props */
export const Swatch = ({ kind }) =>
  html`<span class="swatch" style=${{ background: GROUND_COLOURS[kind] }} />`;
