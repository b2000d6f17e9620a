/** Forms on a TV, whose remote may have only arrows and digits. */

const DIGITS = /^\d{9}$/;

/** @param {Element | null} control @param {number} by */
function step(control, by) {
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = (control.selectedIndex + by + control.length) % control.length;
    control.dispatchEvent(new Event("change", { bubbles: true }));
  } else if (control instanceof HTMLElement && by > 0) control.click();
}

/** Up and down go from control to control; left and right set one, or press it. @param {KeyboardEvent} event */
function move(event) {
  const form = document.querySelector("dialog[open]") ?? document.querySelector(".notice");
  if (!form || event.altKey) return;
  const controls = /** @type {HTMLElement[]} */ ([
    ...form.querySelectorAll("a, button, input, select"),
  ]);
  const now = /** @type {HTMLElement} */ (document.activeElement);
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const right = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (down) {
    const next = controls.at((controls.indexOf(now) + down) % controls.length);
    next?.focus();
    if (next instanceof HTMLInputElement) next.select();
  } else if (right && now.matches("a, button, select, [type=checkbox]")) step(now, right);
  else return;
  event.preventDefault();
}

/** A table's code goes off with its last digit. @param {InputEvent} event */
function sendCode({ target, data }) {
  if (!(target instanceof HTMLInputElement && target.name === "code" && data?.length === 1)) return;
  if (DIGITS.test(target.value.replace(/\s/g, ""))) target.form?.submit();
}

export function watchRemote() {
  addEventListener("keydown", move);
  addEventListener("input", sendCode);
}
