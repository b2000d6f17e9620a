/** The keyboard. Every key here also has a button. */

import { send } from "./connection.js";
import { everything, getCamera } from "./following.js";
import { go, steer, stepBack } from "./planner.js";
import { isGm, myPrompt, store, update } from "./store.js";
import { addAt, aimWalk, walker } from "./touches.js";

/** @type {Record<string, number[]>} */
const ARROWS = { arrowup: [0, -1], arrowdown: [0, 1], arrowleft: [-1, 0], arrowright: [1, 0] };

/** @type {Record<string, string>} */
const STEERING = {
  ...{ arrowup: "straight", arrowleft: "left", arrowright: "right" },
  ...{ w: "straight", a: "left", d: "right", q: "turn_left", e: "turn_right" },
};

/** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function meaning(event) {
  const key = event.key.toLowerCase();
  const camera = getCamera();
  const kind = myPrompt()?.kind;
  const arrow = ARROWS[key];
  const selected = isGm() && !store.replay ? store.view.things[store.selected ?? ""] : undefined;
  const onControl = event.target instanceof Element && event.target.closest("button, a, summary");

  if (event.ctrlKey || event.metaKey) {
    const redo = key === "y" || event.shiftKey;
    return isGm() && (key === "z" || key === "y") ? () => send(redo ? "redo" : "undo") : undefined;
  }
  if (key === "escape") {
    return () => update({ tool: null, held: null, selected: null, walk: null, preview: null });
  }
  if (key === "+" || key === "=") return () => camera?.zoomBy(1.3);
  if (key === "-") return () => camera?.zoomBy(1 / 1.3);
  if (key === "0") return () => camera?.frame(everything());
  if (key === "enter" && store.tool?.use === "add" && camera && !onControl) {
    const [x, y, width, height] = camera.visible;
    return () => addAt([x + width / 2, y + height / 2].map(Math.floor));
  }
  if (kind === "action" && /^[1-6]$/.test(key)) {
    return () =>
      document.querySelectorAll("button.pick")[Number(key) - 1]?.dispatchEvent(new Event("click"));
  }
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
    const { id, rect, hidden, type } = selected;
    if (key === "r") return () => send("rotate", { id, left: event.shiftKey });
    if (key === "h") return () => send("edit", { id, fields: { hidden: !hidden } });
    if (key === "c") return () => send("copy", { id });
    if (key === "delete") return () => send("remove", { ids: [id] });
    if (arrow && !event.shiftKey && !store.unconfirmed) {
      const to = { id, x: rect[0] + arrow[0], y: rect[1] + arrow[1] };
      return () => send(type === "creature" ? "walk" : "place", to);
    }
  }
  return arrow && (() => camera?.pan(arrow[0] * 2, arrow[1] * 2));
}

export function watchKeys() {
  addEventListener("keydown", (event) => {
    const typing =
      event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    const act = store.view && !typing && !event.altKey && meaning(event);
    if (!act) return;
    event.preventDefault();
    act();
  });
}
