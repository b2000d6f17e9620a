/** A row of the dock that may be longer than the dock is wide. */

import { html, useLayoutEffect, useRef, useState } from "../../vendor/preact.js";

/** How many of its buttons are not wholly in sight. @param {HTMLElement} row */
function countHidden(row) {
  // Its own "more" button must not be what makes it too long.
  const room = row.parentElement?.clientWidth ?? 0;
  const { left, right } = row.getBoundingClientRect();
  const boxes = [...row.querySelectorAll("button")]
    .map((button) => button.getBoundingClientRect())
    .filter(({ width }) => width);
  if (row.scrollWidth <= room + 1) return 0;
  return boxes.filter((box) => box.right > right + 2 || box.left < left - 2).length;
}

/** Whether the row's edge runs through its small print. @param {Element | null} button @param {HTMLElement} row */
function isCut(button, row) {
  const words = button?.querySelector("small")?.getBoundingClientRect();
  const { left, right } = row.getBoundingClientRect();
  return Boolean(words?.width && (words.right > right + 2 || words.left < left - 2));
}

/** A piece's name, whose number stays in sight when the row's edge cuts it. @param {string} name */
export function numbered(name) {
  const [stem, number] = name.split(/( \d+)$/);
  return html`<span class="numbered">${stem}${number && html`<span>${number}</span>`}</span>`;
}

/** It takes one row from the board, and says how many more there are. A tap lays them all out.
 * `class` is the row's, and `around` is that of the row with its count.
 * @param {{class: string, around?: string, label?: string, children: unknown}} props */
export function Sideways({ class: kind, around = "", label, children }) {
  const row = useRef(/** @type {HTMLElement | null} */ (null));
  const [hidden, setHidden] = useState(0);
  const [open, setOpen] = useState(false);
  function count() {
    if (!row.current) return;
    setHidden(countHidden(row.current));
    for (const button of row.current.querySelectorAll("button"))
      button.toggleAttribute("data-cut", isCut(button, row.current));
  }
  /** Nobody takes an offer whose warning she could not read. @param {MouseEvent} event */
  function unfoldFirst(event) {
    const button = /** @type {Element} */ (event.target).closest("button:not(.strike)");
    if (open || !(event.detail && row.current && isCut(button, row.current))) return;
    event.stopPropagation();
    setOpen(true);
  }
  useLayoutEffect(count);
  useLayoutEffect(() => {
    const watch = new ResizeObserver(() => requestAnimationFrame(count));
    if (row.current) watch.observe(row.current);
    return () => watch.disconnect();
  }, []);
  return html`<div class="sideways ${around} ${open ? "open" : ""}">
    <div ref=${row} class=${kind} role=${label && "group"} aria-label=${label}
      onScroll=${count} onClickCapture=${unfoldFirst}>${children}</div>
    ${
      (open || hidden > 0) &&
      html`<button class="more bare" aria-expanded=${open} onClick=${() => setOpen(!open)}>
        ${open ? "Less" : html`<b>+${hidden}</b> more`}
      </button>`
    }
  </div>`;
}
