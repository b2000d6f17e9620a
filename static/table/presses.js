/** What was being asked, and of which control, when the latest press began. */

import { myPrompt, questionOf, store } from "./store.js";

const asked = () => store.view && myPrompt() && questionOf(store.view);

/** @type {string | null} */
let askedThen = null;
/** @type {EventTarget | null} */
let pressed = null;

/** Whether the question has changed under the finger. */
export const isPressOutdated = () => askedThen !== asked();

/** Such a control has the focus by the way: Enter is not meant for it. @param {Element} control */
export const wasPressed = (control) => pressed instanceof Node && control.contains(pressed);

export function watchPresses() {
  /** @param {PointerEvent} event */
  function began({ target }) {
    askedThen = asked();
    if (target instanceof Element && !target.matches(".shield"))
      pressed = target.closest("button, a, summary, input");
  }
  addEventListener("pointerdown", began, true);
  addEventListener("keydown", ({ key }) => {
    if (key === "Tab") pressed = null;
  });
}
