/** Hands each key to the interaction. Every key also has a button. */

import { isOn, shieldKey } from "../../lib/shield.js";
import { send } from "../state/connection.js";
import {
  begin,
  begun,
  end,
  interaction,
  isSameTurn,
  putDown,
  select,
  toolInHand,
} from "../state/interaction.js";
import { isReferee, questionOf, store } from "../state/store.js";
import { getCamera, showEverything } from "./following.js";
import { meaning } from "./meanings.js";
import { wasPressed } from "./presses.js";

/** @import {View} from "../../types.js" */
/** @import {KeyMeaning, Stroke} from "./meanings.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { arrowup: [0, -1], arrowdown: [0, 1], arrowleft: [-1, 0], arrowright: [1, 0] };

/** What she has typed since her play, while the next question is not there yet. @type {Stroke[]} */
let typedAhead = [];

/** The keys that mean the same in every interaction. @type {KeyMeaning} */
function viewKey({ key }) {
  const camera = getCamera();
  if (key === "escape") {
    return () => {
      toolInHand() ? putDown() : end();
      select(null);
    };
  }
  if (key === "+" || key === "=") return () => camera?.zoomBy(1.3);
  if (key === "-") return () => camera?.zoomBy(1 / 1.3);
  if (key === "m" && interaction().kind !== "watching")
    return () => begin(begun("measuring") ? null : { kind: "measuring" });
  if (key === "0") return showEverything;
  const arrow = ARROWS[key];
  return arrow && (() => camera?.pan(arrow[0] * 2, arrow[1] * 2));
}

/** @type {KeyMeaning} */
const keepForNext = (stroke) =>
  interaction().kind === "answered" &&
  (stroke.arrow || /^(\w|backspace|enter)$/.test(stroke.key)) &&
  !stroke.onControl &&
  (() => typedAhead.push(stroke));

/** Says whether the key had a use. @param {Stroke} stroke */
function strike(stroke) {
  const uses = [keepForNext, ...(meaning().keys ?? []), viewKey];
  const act = uses.map((use) => use(stroke)).find(Boolean);
  if (act) act();
  return Boolean(act);
}

/** What she typed ahead counts only for the very next question of that turn. @param {View | null} before */
export function takeTypedAhead(before) {
  if (!before || questionOf(before) === questionOf(store.view)) return;
  const strokes = typedAhead;
  typedAhead = [];
  if (!isSameTurn(before, store.view)) return;
  for (const stroke of strokes)
    if (interaction().kind === "answered" || meaning().typedAhead?.(stroke.key)) strike(stroke);
}

/** A control keeps only the keys that it has a use for. @param {KeyboardEvent} event */
function isForControl(event) {
  const { key, ctrlKey, metaKey } = event;
  const chord = ctrlKey || metaKey;
  if (isOn(event, "[type=range], [type=radio]")) return /^(Arrow|Page|Home|End)/.test(key);
  if (isOn(event, "[type=checkbox]")) return false;
  if (isOn(event, "select")) return !chord && !(isOn(event, ".dock") && /^\d$/.test(key));
  // A die's field has nothing to undo while it is empty, and nothing to add once it is sent.
  if (isOn(event, ".dock [name=total]"))
    return interaction().kind === "rolling" && !(chord && !store.draft.typed);
  return isOn(event, "input, textarea");
}

/** @param {KeyboardEvent} event */
function undoKey(event) {
  const key = event.key.toLowerCase();
  if (!isReferee() || store.replay || !(key === "z" || key === "y")) return;
  event.preventDefault();
  send(key === "y" || event.shiftKey ? "redo" : "undo");
}

/** The digit that picked a card came again, and more followed: it began her roll. @param {Stroke} stroke */
const beginRoll = (stroke) =>
  ["answered", "rolling"].includes(interaction().kind) && strike(stroke);

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!store.view || store.barred || store.dialog || document.querySelector("dialog[open]")) return;
  if (event.altKey || isForControl(event)) return;
  if (event.ctrlKey || event.metaKey) return undoKey(event);
  const { kind } = interaction();
  if (kind !== "answered") typedAhead = [];
  const [key, shift] = [event.key.toLowerCase(), event.shiftKey];
  const control = event.target instanceof Element && event.target.closest("button, a, summary");
  // The control that made her play is about to go.
  const spent = kind === "answered" && isOn(event, ".dock");
  const onControl = Boolean(control && !spent && !wasPressed(control));
  const stroke = { key, shift, onControl, arrow: shift ? undefined : ARROWS[key] };
  if (!strike(stroke)) return;
  event.preventDefault();
  const played = kind !== "answered" && interaction().kind === "answered";
  if (played && /^\d$/.test(key)) shieldKey(key, () => beginRoll(stroke));
}

export function watchKeys() {
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", () => {
    typedAhead = [];
  });
}
