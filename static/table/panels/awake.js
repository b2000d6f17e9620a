/** Keeps the shared screen from sleeping. Browsers allow that only over HTTPS, or on localhost. */

export function stayAwake() {
  let held = false;
  async function hold() {
    if (held || document.hidden) return;
    held = true;
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    held = Boolean(lock);
    lock?.addEventListener("release", () => (held = false));
  }
  // A hidden page loses its lock, and Safari grants one only after a touch or a key.
  for (const event of ["visibilitychange", "click", "keydown"])
    document.addEventListener(event, hold);
  hold();
}
