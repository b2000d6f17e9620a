/** Change over time, or at once for those who want no motion. */

const still = matchMedia("(prefers-reduced-motion: reduce)");

const wantsMotion = () => !still.matches && !document.hidden;

/** @param {number} part */
export const eased = (part) => part * part * (3 - 2 * part);

/**
 * Calls `draw` once a frame with a part that runs to 1, and ends early once `hurried` is true.
 * @param {number} milliseconds
 * @param {(part: number) => void} draw
 * @param {() => boolean} [hurried]
 */
export async function tween(milliseconds, draw, hurried = () => false) {
  const start = performance.now();
  for (let part = 0; part < 1; ) {
    const rush = hurried() || !wantsMotion();
    // A tab that goes to the background gets no more frames.
    if (!rush) await new Promise((go) => [requestAnimationFrame(go), setTimeout(go, 200)]);
    part = rush ? 1 : Math.min((performance.now() - start) / milliseconds, 1);
    draw(part);
  }
}
