/**
 * Panning and zooming.
 *
 * The board is drawn on a sheet larger than the window. A gesture only slides that sheet, which
 * costs nothing however much is on it; it is drawn afresh after a zoom, or near its edge.
 */

import { SQUARE } from "../art/palette.js";
import { select, zoom, zoomIdentity } from "../vendor/zoom.js";
import { eased, tween } from "./motion.js";

/** @import {Rect} from "../types.js" */

/** @typedef {typeof zoomIdentity} Transform */

const SCALES = /** @type {[number, number]} */ ([0.05, 3]);
const CLOSEST_FRAMING = 1.15;
/** Of the window, on each side. board.css says the same. */
const OVERSCAN = 0.3;

export class Camera {
  now = zoomIdentity;
  /** While a token is dragged, the same gesture must not pan. */
  held = false;
  #drawn = zoomIdentity.scale(0);
  #flight = 0;
  /** @type {number | null} */
  #fixedScale = null;

  /**
   * @param {HTMLElement} surface
   * @param {() => DOMRect} clearing The part of the window that no panel covers.
   * @param {() => void} onRest
   */
  constructor(surface, clearing, onRest) {
    this.surface = surface;
    this.clearing = clearing;
    this.onRest = onRest;
    this.sheet = /** @type {HTMLElement} */ (surface.querySelector(".sheet"));
    this.layers = /** @type {NodeListOf<SVGElement>} */ (surface.querySelectorAll(".layer"));
    this.selection = select(/** @type {Element} */ (surface));
    this.zoom = zoom()
      .scaleExtent(SCALES)
      .filter((event) => event.type !== "dblclick")
      .constrain((wanted) => (this.held ? this.now : this.#allowed(wanted)))
      .on("zoom", ({ transform, sourceEvent }) => {
        if (sourceEvent) this.#flight++;
        this.#slide(transform);
      })
      .on("end", ({ sourceEvent }) => sourceEvent && this.#rest());
    this.selection.call(this.zoom).on("dblclick.zoom", null);
  }

  /** The pixels to a square on a flat TV, or null to zoom freely. @param {number | null} pixels */
  lock(pixels) {
    this.#fixedScale = pixels && pixels / SQUARE;
    this.zoom.scaleExtent(this.#fixedScale ? [this.#fixedScale, this.#fixedScale] : SCALES);
    this.#flyTo(this.#centredOn(this.visible, this.#fixedScale ?? this.now.k), true);
  }

  /** In squares, with fractions. @param {{clientX: number, clientY: number}} point */
  toBoard({ clientX, clientY }) {
    return this.now.invert([clientX, clientY]).map((units) => units / SQUARE);
  }

  /** What the clearing shows. @returns {Rect} */
  get visible() {
    return this.#under(this.clearing());
  }

  /** With what the panels cover. @returns {Rect} */
  get inWindow() {
    return this.#under(this.surface.getBoundingClientRect());
  }

  /** @param {DOMRect} part @returns {Rect} */
  #under({ left, top, width, height }) {
    const [x, y] = this.toBoard({ clientX: left, clientY: top });
    const side = this.now.k * SQUARE;
    return [x, y, width / side, height / side];
  }

  /** @param {number} dx @param {number} dy In squares. */
  pan(dx, dy) {
    this.#flyTo(this.now.translate(-dx * SQUARE, -dy * SQUARE), true);
  }

  /** @param {number} factor */
  zoomBy(factor) {
    const scale = Math.min(Math.max(this.now.k * factor, SCALES[0]), SCALES[1]);
    this.#flyTo(this.#centredOn(this.visible, this.#fixedScale ?? scale));
  }

  /** Fills the clearing with it. @param {Rect} rect @param {boolean} [atOnce] */
  frame(rect, atOnce) {
    const closest = CLOSEST_FRAMING * Math.max(1, this.surface.clientHeight / 900);
    return this.#flyTo(this.#centredOn(rect, this.#fitting(rect, closest)), atOnce);
  }

  /** Moves no more than it takes to show it. @param {Rect} rect */
  reveal(rect) {
    const scale = this.#fitting(rect, this.now.k);
    if (scale < this.now.k) return this.#flyTo(this.#centredOn(rect, scale));
    const seen = this.visible;
    const [dx, dy] = [0, 1].map((axis) => {
      const before = rect[axis] - seen[axis];
      const after = before + rect[axis + 2] - seen[axis + 2];
      return before < 0 && after > 0
        ? (before + after) / 2
        : Math.min(before, 0) + Math.max(after, 0);
    });
    if (Math.hypot(dx, dy) < 0.05) return;
    return this.#flyTo(this.now.translate(-dx * SQUARE, -dy * SQUARE));
  }

  /** A sheet that has only slid a little, by whole pixels, is as sharp as a new one. */
  #rest() {
    const [dx, dy] = [this.now.x - this.#drawn.x, this.now.y - this.#drawn.y].map(Math.round);
    const slack = (Math.min(this.surface.clientWidth, this.surface.clientHeight) * OVERSCAN) / 2;
    if (this.#fixedScale || this.now.k !== this.#drawn.k || Math.hypot(dx, dy) > slack)
      return this.redraw();
    this.sheet.style.transform = `translate(${dx}px, ${dy}px)`;
    this.onRest();
  }

  redraw() {
    const { x, y, k } = this.now;
    const { clientWidth: width, clientHeight: height } = this.surface;
    this.#drawn = this.now;
    this.sheet.style.transform = "";
    for (const layer of this.layers) {
      const [left, top] = [x + width * OVERSCAN, y + height * OVERSCAN];
      layer.style.transform = `translate(${left}px, ${top}px) scale(${k})`;
      layer.style.setProperty("--pixel", String(1 / k));
    }
    this.onRest();
  }

  /** @param {Transform} transform */
  #slide(transform) {
    this.now = transform;
    const { clientWidth: width, clientHeight: height } = this.surface;
    const ratio = transform.k / this.#drawn.k;
    // The sheet scales about the window's middle.
    const dx = transform.x - width / 2 - ratio * (this.#drawn.x - width / 2);
    const dy = transform.y - height / 2 - ratio * (this.#drawn.y - height / 2);
    const slack = ratio * (0.5 + OVERSCAN) - 0.5;
    if (
      !this.#drawn.k ||
      Math.abs(dx) > width * slack ||
      Math.abs(dy) > height * slack ||
      ratio > 1.6
    )
      this.redraw();
    else this.sheet.style.transform = `translate(${dx}px, ${dy}px) scale(${ratio})`;
  }

  /** On a flat TV, miniatures stay in their squares. @param {Transform} wanted */
  #allowed(wanted) {
    if (!this.#fixedScale) return wanted;
    const side = this.#fixedScale * SQUARE;
    const [x, y] = [wanted.x, wanted.y].map((pixels) => Math.round(pixels / side) * side);
    return zoomIdentity.translate(x, y).scale(this.#fixedScale);
  }

  /** @param {Rect} rect @param {number} closest */
  #fitting([, , width, height], closest) {
    const clearing = this.clearing();
    const fits = Math.min(clearing.width / width, clearing.height / height) / SQUARE;
    return this.#fixedScale ?? Math.max(Math.min(fits, closest), SCALES[0]);
  }

  /** @param {Rect} rect @param {number} scale */
  #centredOn([x, y, width, height], scale) {
    const { left, top, width: across, height: down } = this.clearing();
    return zoomIdentity
      .translate(left + across / 2, top + down / 2)
      .scale(scale)
      .translate(-(x + width / 2) * SQUARE, -(y + height / 2) * SQUARE);
  }

  /** @param {Transform} goal @param {boolean} [atOnce] */
  async #flyTo(goal, atOnce) {
    const [from, flight] = [this.now, ++this.#flight];
    const overtaken = () => flight !== this.#flight;
    /** @param {number} part */
    const show = (part) => {
      if (overtaken()) return;
      const [x, y, k] = /** @type {const} */ (["x", "y", "k"]).map(
        (name) => from[name] + (goal[name] - from[name]) * eased(part),
      );
      this.selection.call(
        this.zoom.transform,
        this.#allowed(zoomIdentity.translate(x, y).scale(k)),
      );
    };
    await tween(350, show, () => Boolean(atOnce || this.#fixedScale) || overtaken());
    if (!overtaken()) this.#rest();
  }
}
