/** The keyboard. Every key here also has a button. */

import { isOn, shieldKey } from "../../lib/shield.js";
import { send } from "../state/connection.js";
import { aimWalk, walker } from "../state/on-foot.js";
import { go, steer, stepBack } from "../state/planner.js";
import { isReferee, myPrompt, store, update } from "../state/store.js";
import { everything, getCamera } from "./following.js";
import { wasPressed } from "./presses.js";
import { addAt } from "./touches.js";

/** @type {Record<string, number[]>} */
const ARROWS = { arrowup: [0, -1], arrowdown: [0, 1], arrowleft: [-1, 0], arrowright: [1, 0] };

/** @type {Record<string, import("../../types.js").Step>} */
const STEERING = {
  ...{ arrowup: "straight", arrowleft: "left", arrowright: "right" },
  ...{ w: "straight", a: "left", d: "right", q: "turn_left", e: "turn_right" },
};

const DEFAULT = "[data-default]";

/** @param {string} selector @returns {NodeListOf<HTMLElement>} */
const inDock = (selector) => document.querySelectorAll(`.dock ${selector}`);

/** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function meaning(event) {
  const key = event.key.toLowerCase();
  const camera = getCamera();
  const kind = myPrompt()?.kind;
  const arrow = ARROWS[key];
  const selected =
    isReferee() && !store.replay ? store.view.things[store.selected ?? ""] : undefined;
  const control = event.target instanceof Element && event.target.closest("button, a, summary");
  const onControl = control && !wasPressed(control);

  if (event.ctrlKey || event.metaKey) {
    const redo = key === "y" || event.shiftKey;
    const undoes = isReferee() && !store.replay && (key === "z" || key === "y");
    return undoes ? () => send(redo ? "redo" : "undo") : undefined;
  }
  if (key === "escape") {
    return () =>
      update({ tool: null, held: null, selected: null, walk: null, target: null, preview: null });
  }
  if (key === "+" || key === "=") return () => camera?.zoomBy(1.3);
  if (key === "-") return () => camera?.zoomBy(1 / 1.3);
  if (key === "0") return () => camera?.frame(everything());
  if (key === "enter" && store.tool?.use === "add" && camera && !onControl) {
    const [x, y, width, height] = camera.visible;
    return () => addAt([x + width / 2, y + height / 2].map(Math.floor));
  }
  if (kind === "action" && /^[1-6]$/.test(key)) {
    return () => {
      shieldKey(event.key);
      inDock("button.pick")[Number(key) - 1]?.click();
    };
  }
  if (key === "enter" && kind === "rest" && !onControl) return () => inDock(DEFAULT)[0]?.click();
  if (kind === "path" && !event.shiftKey) {
    if (key in STEERING) return () => steer(STEERING[key]);
    if (["backspace", "arrowdown", "s"].includes(key)) return stepBack;
    if (key === "enter" && !onControl) return go;
  }
  const moving = walker();
  if (arrow && !event.shiftKey && moving) {
    const [x, y] = store.walk?.id === moving.id ? store.walk.to : moving.rect;
    return () => aimWalk(moving.id, [x + arrow[0], y + arrow[1]]);
  }
  if (selected) {
    const { id, rect, hidden } = selected;
    if (key === "r") return () => send("rotate", { id, left: event.shiftKey });
    if (key === "h") return () => send("edit", { id, fields: { hidden: !hidden } });
    if (key === "c") return () => send("copy", { id });
    if (key === "delete") return () => send("remove", { ids: [id] });
    if (arrow && !event.shiftKey && !store.unconfirmed) {
      const to = { id, x: rect[0] + arrow[0], y: rect[1] + arrow[1] };
      return () => send("place", to);
    }
  }
  return arrow && (() => camera?.pan(arrow[0] * 2, arrow[1] * 2));
}

export function watchKeys() {
  addEventListener("keydown", (event) => {
    if (!store.view || store.barred || store.dialog || document.querySelector("dialog[open]"))
      return;
    const leavesSlider = event.key === "Enter" && isOn(event, "[type=range]");
    if (event.altKey || (isOn(event, "input, select, textarea") && !leavesSlider)) return;
    // A roll is typed into its field, wherever the focus was.
    const digit = /^[1-9]$/.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (digit && myPrompt()?.kind === "roll") return inDock(DEFAULT)[0]?.focus();
    const act = meaning(event);
    if (!act) return;
    event.preventDefault();
    act();
  });
}
