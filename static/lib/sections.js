/** A folded section that she opens is brought into sight, from its heading down. */
export function watchSections() {
  addEventListener("click", ({ target }) => {
    const section = /** @type {Element} */ (target).closest?.("details:not([open]) > summary");
    const whole = section?.parentElement;
    if (!whole) return;
    // Some fetch what they hold, and so grow a moment later.
    const growth = new ResizeObserver(() => whole.scrollIntoView({ block: "nearest" }));
    growth.observe(whole);
    setTimeout(() => growth.disconnect(), 700);
  });
}
