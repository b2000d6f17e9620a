/** Foes who are out of sight, as arrows at the edge of the board. */

import { spotOf } from "../board/geometry.js";
import { Icon } from "../lib/controls.js";
import { html } from "../vendor/preact.js";
import { aimAt, walker } from "./on-foot.js";
import { store } from "./store.js";

/** Arrows that lie closer, as a share of the edge, would cover each other. The nearer foe wins. */
const APART = 0.3;

export function EdgeArrows() {
  const { sight, foes, view } = store;
  const moving = walker();
  if (!(sight && moving)) return null;
  const middle = spotOf({ rect: sight });
  /** @type {number[][]} */
  const taken = [];
  return foes.map(({ id, feet }) => {
    const foe = view.things[id];
    const { x, y } = foe ? spotOf(foe) : middle;
    const [dx, dy] = [((x - middle.x) * 2) / sight[2], ((y - middle.y) * 2) / sight[3]];
    const beyond = Math.max(Math.abs(dx), Math.abs(dy));
    const at = [dx / beyond, dy / beyond];
    if (beyond <= 1 || taken.some(([a, b]) => Math.hypot(a - at[0], b - at[1]) < APART))
      return null;
    taken.push(at);
    const [left, top] = at.map((part) => 50 + 50 * part);
    const place = { left: `${left}%`, top: `${top}%`, transform: `translate(${-left}%, ${-top}%)` };
    const heading = Math.atan2(x - middle.x, middle.y - y);
    return html`<button key=${id} class="edge-arrow" style=${place} aria-label="${foe.name}, ${feet} ft, out of sight"
      onClick=${() => aimAt({ id: moving.id, target: id })}>
      <span style=${{ transform: `rotate(${heading}rad)` }}><${Icon} name="arrow-up" /></span>${feet} ft
    </button>`;
  });
}
