/** What was being asked, and of which control, when the latest press began. */

import { myPrompt, questionOf, store } from "../state/store.js";

const asked = () => store.view && myPrompt() && questionOf(store.view);

/** A screen reader may click without any press. @type {{asked: string | null} | null} */
let press = null;
/** @type {EventTarget | null} */
let pressed = null;

/** Whether the question has changed under the finger. */
export const isPressOutdated = () => press !== null && press.asked !== asked();

/** Such a control has the focus by the way: Enter is not meant for it. @param {Element} control */
export const wasPressed = (control) => pressed instanceof Node && control.contains(pressed);

export function watchPresses() {
  /** @param {PointerEvent} event */
  function began({ target }) {
    press = { asked: asked() };
    if (target instanceof Element && !target.matches(".shield"))
      pressed = target.closest("button, a, summary, input");
  }
  addEventListener("pointerdown", began, true);
  addEventListener("click", () => {
    press = null;
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Tab") pressed = null;
  });
}
