/**
 * The second half of a double tap, or of a doubled key, was meant for what the first half has
 * just taken away. So for a moment a shield takes it, while any other spot or key works at once.
 * A control that is meant to be pressed in a quick run says so with `data-repeat`.
 */

const MOMENT = 450;
/** How far apart the halves of a double tap may land, in pixels. */
const REACH = { mouse: 6, finger: 22 };

const shield = Object.assign(document.createElement("div"), { className: "shield" });
const NOTHING = { x: 0, y: 0, reach: 0, key: "", until: 0, doubled: false, meant: () => false };
/** The latest first half. */
let first = NOTHING;
let pressed = false;
let timer = 0;

/** Nothing outside an open dialog can be hit, so it moves in and out as they come and go. */
function lieOnTop() {
  const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  if (shield.parentNode !== top) top.append(shield);
}

const dialogs = new MutationObserver(lieOnTop);

function lift() {
  clearTimeout(timer);
  if (pressed) {
    timer = setTimeout(lift, MOMENT / 4);
    return;
  }
  dialogs.disconnect();
  shield.remove();
}

function raise() {
  const { x, y, reach } = first;
  const side = `${2 * reach}px`;
  const place = { left: `${x - reach}px`, top: `${y - reach}px`, width: side, height: side };
  Object.assign(shield.style, place);
  lieOnTop();
  dialogs.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
  clearTimeout(timer);
  timer = setTimeout(lift, MOMENT);
}

let reach = REACH.mouse;

/** @param {Partial<typeof first>} half */
function shieldFrom(half) {
  first = { ...NOTHING, ...half, until: performance.now() + MOMENT };
  raise();
}

/** @param {MouseEvent} event */
export const shieldSpot = ({ clientX, clientY }) => shieldFrom({ x: clientX, y: clientY, reach });

/**
 * @param {string} key
 * @param {() => boolean} [meant] Called if the key is doubled and more of a number follows at once,
 *   for then the second half was typing after all. It says whether that had a use.
 */
export const shieldKey = (key, meant = NOTHING.meant) => shieldFrom({ key, meant });

/** A page that is busy drawing may hear of it only after the shield has gone. @param {Event} event */
const isOverdue = ({ timeStamp }) => !shield.isConnected && timeStamp < first.until;

/** @param {Event} event @param {string} selector */
export const isOn = ({ target }, selector) =>
  target instanceof Element && Boolean(target.closest(selector));

/** @param {Event} event */
export function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function forget() {
  first = NOTHING;
  lift();
}

/** The press under way has left a field that refused its text. It would act on the old value. */
export function voidPress() {
  const over = new AbortController();
  const options = { capture: true, signal: over.signal };
  const acts = "button:not([aria-label=Close])";
  addEventListener("click", (event) => isOn(event, acts) && swallow(event), options);
  for (const next of ["pointerdown", "keydown"])
    addEventListener(next, () => over.abort(), options);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, repeat } = event;
  const presses = key === "Enter" || (key === " " && isOn(event, "button"));
  const once = presses && !isOn(event, "[data-repeat]:focus-visible");
  const soon = shield.isConnected || isOverdue(event);
  if (soon && first.doubled && !repeat && /^(\d|Enter)$/.test(key) && first.meant()) forget();
  const doubled = key === first.key && soon;
  if (doubled && !repeat && /^\d$/.test(key)) shieldFrom({ ...first, doubled });
  if (doubled || (repeat && (once || /^[1-9]$/.test(key)))) swallow(event);
  else if (once) shieldKey(key);
  else if (first.key) forget();
}

/** @param {PointerEvent} event */
function onPointer(event) {
  const { type, target, pointerType, clientX, clientY } = event;
  const near = Math.max(Math.abs(clientX - first.x), Math.abs(clientY - first.y)) < first.reach;
  const late = type === "pointerdown" && near && isOverdue(event);
  if (late) {
    swallow(event);
    raise();
  }
  pressed = late || (type === "pointerdown" && target === shield);
  reach = pointerType === "mouse" ? REACH.mouse : REACH.finger;
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (event.detail && isOn(event, "button:not([data-repeat]), a")) shieldSpot(event);
}

addEventListener("keydown", onKey, true);
addEventListener("click", onClick, true);
for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel"]))
  addEventListener(type, onPointer, true);
// The focus stays where the first half put it.
shield.addEventListener("mousedown", swallow);
