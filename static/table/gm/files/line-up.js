/** Lining a picture up with the grid, which is drawn over it as the GM types or drags. */

import { Dialog, IconButton, inputOf, submitted } from "../../../lib/controls.js";
import { html, useLayoutEffect, useRef, useState } from "../../../vendor/preact.js";
import { pictureUrl } from "../../stage/map.js";
import { closeDialog } from "../../state/store.js";
import { fit, tidied } from "./fit.js";
import { problemOf } from "./problems.js";

/** @import {BattleMap} from "../../stage/map.js" */

const MAX_SIDE = 1000;
const MAX_ZOOM = 8;
const SHORTEST_DRAG = 10;

/** @param {{map: BattleMap, onDone: (map: BattleMap) => Promise<void>}} props */
export function LineUp({ map, onDone }) {
  const [figures, setFigures] = useState(() => {
    const rounded = [map.x, map.y, map.width, map.height].map((at) =>
      String(Number(at.toFixed(3))),
    );
    return { x: rounded[0], y: rounded[1], width: rounded[2], height: rounded[3] };
  });
  const [shape, setShape] = useState(map.height / map.width);
  const [corners, setCorners] = useState(/** @type {number[][] | null} */ (null));
  const [across, setAcross] = useState("3");
  const [zoom, setZoom] = useState(1);
  const [x, y, width, height] = [figures.x, figures.y, figures.width, figures.height].map(Number);

  const [sending, setSending] = useState(false);
  const [problem, setProblem] = useState("");

  async function finish() {
    if (sending) return;
    setSending(true);
    await onDone({ ...map, x, y, width, height }).catch((error) => setProblem(problemOf(error)));
    setSending(false);
  }

  /** @param {object} changes */
  const change = (changes) => setFigures({ ...figures, ...changes });

  /** @param {number[][] | null} box @param {string} squares */
  function measure(box, squares) {
    setCorners(box);
    setAcross(squares);
    if (box && Number(squares) >= 1) change(fit(box, Number(squares), shape));
  }

  /** @param {string} typed */
  function typeWidth(typed) {
    setCorners(null);
    change({ width: typed, height: typed && tidied(Number(typed) * shape) });
  }

  /** @param {string} label @param {string} value @param {(typed: string) => void} onType @param {object} [limits] */
  const field = (label, value, onType, limits) =>
    html`<label class="field">${label}
      <input type="number" step="any" required value=${value} ...${limits}
        onInput=${(/** @type {Event} */ event) => onType(inputOf(event).value)} />
    </label>`;
  const side = { min: 0.01, max: MAX_SIDE };

  return html`<${Dialog} title="Line up the grid" class="lining-up" onClose=${closeDialog}>
    <form class="line-up stack" aria-busy=${sending} onSubmit=${submitted(finish)}>
      <div class="methods">
        <fieldset>
          <legend>Type its size</legend>
          ${field("Squares across", figures.width, typeWidth, side)}
          ${field("Squares down", figures.height, (height) => change({ height }), side)}
        </fieldset>
        <fieldset>
          <legend>Or drag over its squares</legend>
          ${field("Squares across your box", across, (typed) => measure(corners, typed), { min: 1, step: 1 })}
          <p class="quiet">From corner to corner. The more squares, the closer the fit.</p>
        </fieldset>
      </div>
      <div class="viewer">
        <${Proof} map=${{ ...map, x, y, width, height }} zoom=${zoom} shape=${shape} corners=${corners}
          onShape=${setShape} onBox=${(/** @type {number[][]} */ box) => measure(box, across)} />
        <div class="zoom panel">
          <${IconButton} icon="plus" label="Enlarge the picture" data-repeat class="bare" disabled=${zoom >= MAX_ZOOM}
            onClick=${() => setZoom(zoom * 2)} />
          <${IconButton} icon="minus" label="Shrink the picture" data-repeat class="bare" disabled=${zoom <= 1}
            onClick=${() => setZoom(zoom / 2)} />
        </div>
      </div>
      <div class="finish">
        ${field("Shift east", figures.x, (x) => change({ x }))}
        ${field("Shift south", figures.y, (y) => change({ y }))}
        <button class="primary">It lines up</button>
      </div>
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
    </form>
  <//>`;
}

/**
 * The picture with the grid over it.
 * @param {{map: BattleMap, zoom: number, shape: number, corners: number[][] | null,
 *   onShape: (shape: number) => void, onBox: (corners: number[][]) => void}} props
 */
function Proof({ map, zoom, shape, corners, onShape, onBox }) {
  const [drag, setDrag] = useState(/** @type {number[][] | null} */ (null));
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  const middle = useRef([0.5, 0.5]);
  useLayoutEffect(() => {
    const view = /** @type {HTMLElement} */ (frame.current);
    const [x, y] = middle.current;
    view.scrollTo(
      x * view.scrollWidth - view.clientWidth / 2,
      y * view.scrollHeight - view.clientHeight / 2,
    );
  }, [zoom]);

  function onScroll() {
    const view = /** @type {HTMLElement} */ (frame.current);
    middle.current = [
      (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth,
      (view.scrollTop + view.clientHeight / 2) / view.scrollHeight,
    ];
  }

  /** In parts of the picture. @param {PointerEvent} event */
  function spot(event) {
    const { left, top, width, height } = inputOf(event).getBoundingClientRect();
    const parts = [(event.clientX - left) / width, (event.clientY - top) / height];
    return parts.map((part) => Math.min(Math.max(part, 0), 1));
  }

  const handlers = {
    onPointerDown(/** @type {PointerEvent} */ event) {
      inputOf(event).setPointerCapture(event.pointerId);
      setDrag(event.isPrimary ? [spot(event), spot(event)] : null);
    },
    onPointerMove: (/** @type {PointerEvent} */ event) => drag && setDrag([drag[0], spot(event)]),
    onPointerUp(/** @type {PointerEvent} */ event) {
      setDrag(null);
      const box = drag && ordered([drag[0], spot(event)]);
      if (box && (box[1][0] - box[0][0]) * inputOf(event).clientWidth > SHORTEST_DRAG) onBox(box);
    },
    onPointerCancel: () => setDrag(null),
  };
  const box = drag ? ordered(drag) : corners;
  const grid = [
    ...lines(map.x, map.width).map((at) => `M${at} 0V1`),
    ...lines(map.y, map.height).map((at) => `M0 ${at}H1`),
  ].join("");
  return html`<div class="proof" ref=${frame} onScroll=${onScroll} tabindex="0" role="group" aria-label="The picture under the grid">
    <div style=${{ "--zoom": zoom, "--shape": shape }} ...${handlers}>
      <img src=${pictureUrl(map)} alt="Your map" draggable=${false}
        onLoad=${(/** @type {{currentTarget: HTMLImageElement}} */ { currentTarget: image }) =>
          onShape(image.naturalHeight / image.naturalWidth)} />
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        ${!drag && html`<path d=${grid} />`}
        ${box && html`<rect x=${box[0][0]} y=${box[0][1]} width=${box[1][0] - box[0][0]} height=${box[1][1] - box[0][1]} />`}
      </svg>
    </div>
  </div>`;
}

/** North-west first. @param {number[][]} corners */
const ordered = ([a, b]) =>
  [Math.min, Math.max].map((pick) => [pick(a[0], b[0]), pick(a[1], b[1])]);

/** Where the grid crosses one side of the picture, in parts of it. @param {number} start @param {number} squares */
const lines = (start, squares) =>
  Array.from(
    { length: squares > 0 && squares <= MAX_SIDE ? squares + 1 : 0 },
    (_, n) => (Math.ceil(start) - start + n) / squares,
  );
