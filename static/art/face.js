/** What a token shows within its rim: a portrait, or else the face of its kind. */

import { FIGURES, MORE_FIGURES } from "../vendor/figures.js";
import { html, useEffect, useId, useState } from "../vendor/preact.js";
import { PALETTE } from "./palette.js";
import { shape } from "./pen.js";

const outlines = new Map(Object.entries(FIGURES));

let portraitsAt = "";

/** @param {string} url To which a portrait's name is added. */
export function fetchPortraitsFrom(url) {
  portraitsAt = url;
}

/** Off the table, a creature holds her portrait itself. @param {{portrait?: string, portrait_name?: string}} creature */
export const portraitOf = ({ portrait, portrait_name }) =>
  portrait || (portrait_name && portraitsAt + portrait_name);

/** The rarer ones are fetched as they are needed. @param {{kind: string}} props */
export function Face({ kind }) {
  const [, redraw] = useState({});
  const missing = MORE_FIGURES.includes(kind) && !outlines.has(kind);
  useEffect(() => {
    if (!missing) return;
    import(`../vendor/figures/${kind}.js`)
      .then((module) => module.default)
      .catch(() => FIGURES.person)
      .then((outline) => redraw({ loaded: outlines.set(kind, outline) }));
  }, [kind]);
  const transform = "scale(.046) translate(-256 -256)";
  const outline = missing ? "" : (outlines.get(kind) ?? FIGURES.person);
  return shape(outline, PALETTE.ink, { stroke: "none", transform });
}

/** A replay can ask for one that is gone. @param {{href: string, kind: string, radius: number}} props */
export function Picture({ href, kind, radius }) {
  const [id, [lost, lose]] = [useId(), useState("")];
  if (lost === href) return html`<${Face} kind=${kind} />`;
  return html`<clipPath id=${id}><circle r=${radius} /></clipPath>
    <image href=${href} x=${-radius} y=${-radius} width=${2 * radius} height=${2 * radius}
      clip-path="url(#${id})" onError=${() => lose(href)} />`;
}
