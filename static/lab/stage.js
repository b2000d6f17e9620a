/** The two diagrams, and the guided walk under them. */

import { SQUARE_KINDS, Swatch } from "../art/squares.js";
import { bounds, box, covers, spotOf } from "../board/geometry.js";
import { eased, tween } from "../board/motion.js";
import { Icon, IconButton } from "../lib/controls.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { Landing } from "./marks.js";
import { movable, pointed } from "./moving.js";
import { Picture, sightOf } from "./picture.js";
import { Resolver, resolveNext } from "./resolver.js";
import { goTo, lab, tryPlace } from "./state.js";

/** @import {Diagram, LabView} from "../types.js" */

const CAPTION = 40;

function useSize() {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const [size, setSize] = useState([0, 0]);
  useLayoutEffect(() => {
    const watcher = new ResizeObserver(([{ contentRect }]) =>
      setSize([contentRect.width, contentRect.height]),
    );
    if (element.current) watcher.observe(element.current);
    return () => watcher.disconnect();
  }, []);
  return { element, width: size[0], height: size[1] };
}

/** The step, which eases from one of the walk's to the next. @param {number} step */
function usePhase(step) {
  const [phase, setPhase] = useState(step);
  useLayoutEffect(() => {
    if (!phase || !step || Math.abs(phase - step) > 1) return setPhase(step);
    let stale = false;
    const draw = (/** @type {number} */ part) =>
      stale || setPhase(step + (phase - step) * (1 - eased(part)));
    tween(800, draw, () => stale);
    return () => {
      stale = true;
    };
  }, [step]);
  return phase;
}

/** Considers the resting place nearest to a tap. @param {number[]} at */
function pickPlace(at) {
  const distances = (lab.view.resolution?.places ?? []).map((place) => {
    const { x, y } = spotOf(place);
    return covers(place.rect, at) ? Math.hypot(x - at[0], y - at[1]) : Infinity;
  });
  const least = Math.min(...distances);
  if (least < Infinity) tryPlace(distances.indexOf(least));
}

/** @param {{diagram: Diagram, phase: number, framed: LabView, hold: (on: boolean) => void}} props */
function Figure({ diagram, phase, framed, hold }) {
  const { view, step } = lab;
  const { element, width, height } = useSize();
  const sight = sightOf(framed, width, height);
  const place = diagram.key === "wide" ? view.resolution?.places[lab.place] : undefined;
  const idle = view.setup.resolved ? diagram.key === "standard" : diagram.idle.includes(step);
  const zoom = Math.min(Math.max(Math.min(width, height) / 400, 0.9), 1.8);
  /** @param {MouseEvent & {currentTarget: SVGSVGElement}} event */
  const pick = (event) => pickPlace(pointed(event, event.currentTarget));
  return html`<div class="diagram" data-diagram=${diagram.key}>
    <div class="caption"><h2 id=${diagram.key}>${diagram.title}</h2><p>${diagram.note}</p></div>
    <div class="canvas ${idle ? "idle" : ""}" ref=${element}>
      ${
        width > 0 &&
        height > 0 &&
        html`<svg role="group" aria-labelledby=${diagram.key} class=${place && "picking"}
          viewBox=${Object.values(box(sight)).join(" ")} onClick=${place && pick}>
          <${Picture} view=${view} diagram=${diagram} step=${step} phase=${phase} sight=${sight}
            width=${width} zoom=${zoom} place=${place} handle=${view.resolution?.places.length ? undefined : movable(sight, hold)} />
        </svg>`
      }
    </div>
  </div>`;
}

export function Diagrams() {
  const { element, width, height } = useSize();
  const [held, setHeld] = useState(/** @type {LabView | null} */ (null));
  const phase = usePhase(lab.step);
  const [, , across, down] = bounds([lab.view.frame], 1);
  const abreast = Math.min(width / 2 / across, (height - CAPTION) / down);
  const stacked = Math.min(width / across, (height / 2 - CAPTION) / down);
  return html`<div class="diagrams ${stacked > abreast * 1.1 ? "stacked" : ""}" ref=${element}>
    ${lab.view.diagrams.map(
      (diagram) =>
        html`<${Figure} diagram=${diagram} phase=${phase} framed=${held ?? lab.view}
          hold=${(/** @type {boolean} */ on) => setHeld(on ? lab.view : null)} />`,
    )}
  </div>`;
}

/** The kinds of square that a tab draws, each with its swatch. @param {LabView} view */
export function legendOf({ setup }) {
  const entry = (/** @type {string} */ kind) => ({
    label: SQUARE_KINDS[kind].label,
    swatch: html`<${Swatch} kind=${kind} />`,
  });
  if (setup.tab !== "turns") return ["forward", "diagonal", "slide"].map(entry);
  const swatch = html`<svg aria-hidden="true" width="20" height="20" viewBox="-2 -2 44 44">
    <rect width="40" height="40" fill="#fff" /><${Landing} rect=${[0, 0, 1, 1]} />
  </svg>`;
  return [{ label: "Landing squares", swatch }, entry("area")];
}

export const Legend = () =>
  html`<div class="legend">
    <ul aria-label="Legend">
      ${legendOf(lab.view).map(({ label, swatch }) => html`<li>${swatch}${label}</li>`)}
    </ul>
    ${
      lab.view.resolution?.places.length
        ? html`<p>Tap a place to try it.</p>`
        : html`<p id="how-to-move">Drag things about<span class="keys">, or focus one and use the arrow keys</span>.</p>`
    }
  </div>`;

export function Walk() {
  const { view, step } = lab;
  const last = view.walk.length - 1;
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    const turnPage = (event) => {
      const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      const typing = /** @type {Element} */ (event.target).matches("input, select");
      if (!by || typing || event.defaultPrevented || event.altKey || event.metaKey) return;
      if (!lab.view.setup.resolved && lab.view.walk[lab.step + by]) goTo(lab.step + by);
    };
    addEventListener("keydown", turnPage);
    return () => removeEventListener("keydown", turnPage);
  }, []);
  if (view.setup.resolved && view.resolution) return html`<${Resolver} ...${view.resolution} />`;
  const resolvable = (step === 0 || step === last) && Boolean(view.resolution?.queue.length);
  const [heading, sentence] = view.walk[step];
  return html`<section class="walk panel" aria-label="Guided walk">
    <div class="words" aria-live="polite">
      <h2>${step > 0 && html`<span class="count">${step} of ${last}</span> `}${heading}</h2>
      <p>${sentence}</p>
    </div>
    <div class="row turner">
      <${IconButton} icon="chevron-left" label="Back" disabled=${!step} onClick=${() => goTo(step - 1)} />
      ${resolvable && html`<button onClick=${resolveNext}><${Icon} name="dices" />Roll it</button>`}
      <button class="primary grow" onClick=${() => goTo(step === last ? 0 : step + 1)}>
        ${step === 0 ? "Show me how" : step === last ? "Finish" : "Next"}
        <${Icon} name=${step === last ? "check" : "chevron-right"} />
      </button>
    </div>
  </section>`;
}
