/** A free move of the upper hand: a compass of shifts, and a turn to each side. */

import { Icon } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { counted } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { jot } from "../state/interaction.js";
import { store } from "../state/store.js";
import { Heading } from "./heading.js";

/** @import {ChoicePrompt} from "../../types.js" */

loadStyles("upper-hand");

/** Row by row, each with its arrow's angle. @type {[string, number][]} */
const COMPASS = [
  ["north_west", -45],
  ["north", 0],
  ["north_east", 45],
  ["west", -90],
  ["east", 90],
  ["south_west", -135],
  ["south", 180],
  ["south_east", 135],
];

const TURNS = [
  ["turn_left", "corner-up-left", "Turn to port"],
  ["turn_right", "corner-up-right", "Turn to starboard"],
];

/** @param {{prompt: ChoicePrompt}} props */
export function UpperHand({ prompt }) {
  /** One that is pointed at shows its ghost. @param {string} way */
  function move(way) {
    const place = prompt.options.findIndex(([value]) => value === way);
    /** @param {number} shown */
    const show = (shown) => () => jot({ place: Math.max(shown, 0) });
    return {
      disabled: place < 0,
      "aria-label": prompt.options[place]?.[1] ?? "No room that way",
      onClick: () => send("answer", { value: way }),
      onPointerEnter: show(place),
      onFocus: show(place),
      onPointerLeave: show(0),
    };
  }
  const note = `${counted(prompt.left, "free move")}: shift 30 ft, or turn. A bigger win gives more.`;
  return html`<${Heading} prompt=${prompt} title=${prompt.text} note=${note} />
    <div class="free-moves">
      <div class="compass" role="group" aria-label="Shift">
        ${COMPASS.map(
          ([way, angle]) =>
            html`<button class=${way} ...${move(way)}>
              <span style=${{ display: "flex", transform: `rotate(${angle}deg)` }}><${Icon} name="arrow-up" /></span>
            </button>`,
        )}
      </div>
      ${TURNS.map(
        ([way, icon, label]) =>
          html`<button ...${move(way)} aria-label=${label}><${Icon} name=${icon} />${label}</button>`,
      )}
      <button data-default=${store.view.help === "proposes" ? undefined : ""} ...${move("hold")}>Stay as she is</button>
    </div>`;
}
