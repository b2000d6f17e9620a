/** Both diagrams on one sheet that needs nothing else: to save, or to print. */

import { PALETTE } from "../art/palette.js";
import { box } from "../board/geometry.js";
import { FONT } from "../board/labels.js";
import { Defs } from "../board/scenery.js";
import { html, render } from "../vendor/preact.js";
import { worded } from "./labels.js";
import { Picture, sightOf } from "./picture.js";
import { legendOf } from "./stage.js";
import { lab } from "./state.js";
import { inOrder } from "./things.js";

const [WIDTH, MARGIN, TOP, SIDE, LINE] = [1000, 24, 100, 464, 24];
const SERIF = "Georgia, serif";
const QUIET = "#66543f";

/** SVG text does not wrap by itself. @param {string} text */
const wrapped = (text) => text.match(/\S.{0,114}(?=\s|$)/g) ?? [];

function Sheet() {
  const { view, step } = lab;
  const { resolution, setup, figures, frame } = view;
  const height = Math.round(SIDE * Math.min(Math.max(frame[3] / frame[2], 0.7), 1.1));
  const sight = sightOf(view, SIDE, height);
  const title = `${view.title}: ${figures.width} × ${figures.length} squares${figures.team === "none" ? "" : " and a team"}`;
  const story =
    setup.resolved && resolution
      ? [...resolution.contacts.map(({ text }) => text), ...resolution.ending].join(" ")
      : view.walk[step][1];
  const [lines, things] = [wrapped(story), inOrder(view)];
  const lefts = [MARGIN, WIDTH - MARGIN - SIDE];
  const below = TOP + height + 30;
  const footer = below + (things.length + lines.length) * LINE + 26;
  return html`<svg viewBox="0 0 ${WIDTH} ${footer + MARGIN}" width=${WIDTH} height=${footer + MARGIN}
    role="img" font-family=${FONT} font-size="17" fill=${PALETTE.ink}>
    <title>${title}</title>
    <desc>${story}</desc>
    <${Defs} />
    <rect width="100%" height="100%" rx="12" fill="#fdf8ec" />
    <text x=${MARGIN} y="46" font-family=${SERIF} font-size="26" font-weight="700">${title}</text>
    ${view.diagrams.map(
      (diagram, n) => html`<g transform="translate(${lefts[n]} 0)">
        <text y=${TOP - 12} font-size="20" font-weight="700">${diagram.title}<tspan dx="10"
          font-size="17" font-weight="400" fill=${QUIET}>${diagram.note}</tspan></text>
        <svg y=${TOP} width=${SIDE} height=${height} viewBox=${Object.values(box(sight)).join(" ")}>
          <${Picture} view=${view} diagram=${diagram} step=${step} sight=${sight} width=${SIDE}
            zoom=${1.1} place=${resolution?.places[lab.place]} />
        </svg>
        <rect y=${TOP} width=${SIDE} height=${height} fill="none" stroke=${PALETTE.ink} />
        ${things.map(
          ({ id, name }, row) =>
            html`<text y=${below + row * LINE}><tspan font-weight="700">${name}:</tspan> ${worded(diagram.verdicts[id])}</text>`,
        )}
      </g>`,
    )}
    ${lines.map(
      (line, row) =>
        html`<text x=${MARGIN} y=${below + 10 + (things.length + row) * LINE}>${line}</text>`,
    )}
    ${legendOf(view).map(
      ({ label, swatch }, n) =>
        html`<g transform="translate(${MARGIN + n * 160} ${footer - 15})">
          ${swatch}<text x="27" y="15" font-size="15">${label}</text>
        </g>`,
    )}
    <text x=${WIDTH - MARGIN} y=${footer} font-size="13" text-anchor="end" fill=${QUIET}>
      One square is ${view.square_feet} ft · Wideturn · Icons: game-icons.net, CC BY 3.0
    </text>
  </svg>`;
}

export function download() {
  const holder = document.createElement("div");
  render(html`<${Sheet} />`, holder);
  const text = new XMLSerializer().serializeToString(holder.children[0]);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  link.download = `${lab.view.title.toLowerCase().replaceAll(" ", "-")}.svg`;
  link.click();
}

/** The sheet takes the page's place on paper, however printing was asked for. */
export function watchPrinting() {
  const printout = /** @type {HTMLElement} */ (document.getElementById("printout"));
  addEventListener("beforeprint", () => render(html`<${Sheet} />`, printout));
  addEventListener("afterprint", () => render(null, printout));
}
