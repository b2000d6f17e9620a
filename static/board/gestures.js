/** Tells taps, drags and long presses apart. What is not one of these is the camera's. */

import { shieldSpot } from "../lib/shield.js";

/** @import {Camera} from "./camera.js" */

/**
 * @typedef {{at: number[], square: number[], id: string | undefined}} Touch
 *   A point in squares, the square that holds it, and the thing that is drawn there.
 * @typedef {{move: (to: Touch) => void, drop: (to: Touch) => void, cancel: () => void}} Drag
 * @typedef {{tap: (touch: Touch) => void, press: (touch: Touch) => void,
 *   hover: (touch: Touch | null) => void, grab: (touch: Touch) => Drag | null}} Handlers
 */

const SLOP = 8;
const LONG_PRESS = 600;

/** @param {Camera} camera @param {Handlers} handlers */
export function listen(camera, handlers) {
  const { surface } = camera;
  /** @type {{event: PointerEvent, touch: Touch, drag: Drag | null, moved: boolean, timer: number} | null} */
  let down = null;

  /** @param {PointerEvent} event @returns {Touch} */
  function touchOf(event) {
    const at = camera.toBoard(event);
    const piece = event.target instanceof Element ? event.target.closest("[data-id]") : null;
    return { at, square: at.map(Math.floor), id: piece?.getAttribute("data-id") ?? undefined };
  }

  function release() {
    const was = down;
    clearTimeout(down?.timer);
    down = null;
    camera.held = false;
    return was;
  }

  surface.addEventListener("pointerdown", (event) => {
    // A second finger makes it a pinch, whatever the first one was on.
    release()?.drag?.cancel();
    if (!event.isPrimary || event.button) return;
    const touch = touchOf(event);
    const drag = handlers.grab(touch);
    const timer = setTimeout(() => {
      release()?.drag?.cancel();
      handlers.press(touch);
    }, LONG_PRESS);
    camera.held = Boolean(drag);
    down = { event, touch, drag, moved: false, timer };
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== down?.event.pointerId) return;
    const { clientX, clientY } = down.event;
    down.moved ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > SLOP;
    if (!down.moved) return;
    clearTimeout(down.timer);
    down.drag?.move(touchOf(event));
  });

  addEventListener("pointerup", (event) => {
    if (event.pointerId !== down?.event.pointerId) return;
    const { touch, drag, moved } = down;
    release();
    if (moved) return drag?.drop(touchOf(event));
    shieldSpot(event);
    handlers.tap(touch);
  });

  addEventListener("pointercancel", () => release()?.drag?.cancel());
  surface.addEventListener("pointermove", (event) => down || handlers.hover(touchOf(event)));
  surface.addEventListener("pointerleave", () => down || handlers.hover(null));
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
}
