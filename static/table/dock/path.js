/** The second and third taps: where to go, and Go. */

import { Icon, IconButton, inputOf } from "../../lib/controls.js";
import { html, useLayoutEffect } from "../../vendor/preact.js";
import { drawHint, go, revise, steer, stepBack } from "../state/planner.js";
import { store } from "../state/store.js";
import { Heading } from "./heading.js";
import { OnTheWay, Targets } from "./perils.js";

/** @import {Facing, PathPrompt, Plan, Step} from "../../types.js" */

/** @type {[Step, string, string][]} */
const STEPS = [
  ["left", "arrow-up-left", "Swerve left"],
  ["straight", "arrow-up", "Step straight"],
  ["right", "arrow-up-right", "Swerve right"],
];

/** @type {["left" | "none" | "right", string, string?][]} */
const SIDES = [
  ["left", "Left", "corner-up-left"],
  ["none", "No turn"],
  ["right", "Right", "corner-up-right"],
];

/** Heading down the screen, a driver has her left on its right.
 * @template T @param {T[]} row @param {Facing} facing */
const asSeen = (row, facing) => (facing === "south" ? [...row].reverse() : row);

/** @param {{prompt: PathPrompt}} props */
export function Path({ prompt }) {
  const plan = store.plan ?? prompt.plan;
  useLayoutEffect(() => void (store.heeding && !plan.steps.length && drawHint()), []);
  const { success } = prompt;
  const result =
    success !== null &&
    html`<b class=${success ? "good" : "bad"}>${success ? "Success. " : "Failed. "}</b>`;
  const { wide_turns, wide_turn_ends_move } = store.view.setting.options;
  const cutShort = plan.turn && wide_turns && wide_turn_ends_move;
  const naval = Boolean(store.view.things[prompt.subject]?.berth);
  const [turn, sweeps] = turnInWords(plan, naval);
  const length = cutShort
    ? "The move ends there"
    : plan.may_turn && !plan.distance
      ? "Turns from rest"
      : `${plan.slide ? "Slides" : "Moves"} ${plan.slowed_to ?? plan.distance} ft${plan.slowed_to ? ", as difficult ground costs double" : ""}`;
  const left =
    plan.steps.length && plan.left && !cutShort ? ` (${plan.left} ft still to steer)` : "";
  const faces = plan.turn?.faces ?? plan.backs_toward;
  const attains =
    plan.attains && html`, and <b class=${plan.setback ? "bad" : "good"}>${plan.attains}</b>`;
  const atRest = !plan.distance;
  const undecided = plan.may_turn && !plan.steps.length;
  const clear = !plan.aground && !plan.hazards.length;
  const [x, y] = plan.trail[plan.trail.length - 1];
  return html`
    <${Heading} prompt=${prompt} title=${undecided ? `Pick a side${atRest ? "" : " or a square"}` : (turn ?? (atRest ? "Press Go" : "Tap where to go"))} note=${html`${sweeps ?? result}${length}${left}${attains}${plan.halts && !plan.aground && ", if nothing stops it"}.${plan.hemmed && " A swerve would clip a corner."}${faces && html` <b class="bad">Then ${faces[0]} in ${faces[1]} ft.</b>`}`} />
    <p class="unseen" role="status">
      Ends at ${x}, ${y}, facing ${plan.facing}. ${plan.targets.length ? `Meets ${plan.targets.length} on the way.` : clear && "The way is clear."}
    </p>
    ${plan.targets.length > 0 && html`<${Targets} plan=${plan} />`}
    ${(!clear || plan.irons || plan.bearings.length + plan.shears.length + plan.touches.length > 0) && html`<${OnTheWay} plan=${plan} vehicle=${store.view.things[prompt.subject]} />`}
    <div class="steering">
      ${plan.may_turn && html`<${Turning} plan=${plan} naval=${naval} facing=${store.view.things[prompt.subject]?.facing} />`}
      <div class="steps heads-${plan.facing} ${plan.backward ? "backward" : ""}" role="group" aria-label="Steer step by step">
        ${asSeen(STEPS, plan.facing).map(
          ([step, icon, label]) =>
            html`<${IconButton} key=${step} icon=${icon} label=${label} class="step" data-repeat onClick=${() => steer(step)}
              disabled=${!plan.next.some((legal) => legal.step === step)} />`,
        )}
        <${IconButton} icon="undo-2" label="Take a step back" data-repeat onClick=${stepBack}
          disabled=${!plan.steps.length} />
      </div>
      <button class="go ${undecided ? "" : "primary"}" data-default onClick=${go}>
        ${undecided && atRest ? "Stay put" : html`Go${undecided && html` <small>straight</small>`}`}
      </button>
    </div>`;
}

/** Its name, and what it hits. @param {Plan} plan @param {boolean} naval @returns {string[]} */
function turnInWords({ turn }, naval) {
  if (turn?.area)
    return [`Wide turn ${turn.side}`, "It crosses the whole purple square, at any speed. "];
  return turn && !naval ? [`Standard turn ${turn.side}`, "It hits only where it lands. "] : [];
}

const AT_SEA = { left: "Hard to Port", none: "No turn", right: "Hard to Starboard" };

/** @param {{plan: Plan, naval: boolean, facing: Facing}} props */
function Turning({ plan: { turn, steps }, naval, facing }) {
  let wanted = 0;
  const where = turn?.feet ? `after ${turn.feet} ft` : "at once";
  /** Only the latest of a quick run of positions is asked for. @param {Event} event */
  const slide = (event) => {
    const at = Number(inputOf(event).value);
    wanted = at;
    revise(({ turn: now }) => (now && at === wanted ? { side: now.side, at } : null));
  };
  return html`<div class="sides heads-${facing}" role="group" aria-label="Side to turn to">
      ${asSeen(SIDES, facing).map(
        ([side, label, icon]) =>
          html`<button aria-pressed=${steps.length > 0 && (turn?.side ?? "none") === side}
            class=${!steps.length && icon ? "inviting" : ""}
            aria-label=${icon && !naval ? `Turn ${side}` : undefined}
            onClick=${() => revise(({ turn: now }) => ({ side, at: now?.side === side ? now.at : null }))}>
            ${naval ? AT_SEA[side] : html`${icon && html`<${Icon} name=${icon} />`}${label}`}
          </button>`,
      )}
    </div>
    <label class="turning-point quiet ${turn?.latest ? "" : "unused"}">
      <span>Turning point</span>
      <input type="range" min="0" max=${turn?.latest ?? 1} value=${turn?.at ?? 0} disabled=${!turn}
        aria-valuetext=${where} onInput=${slide} />
      <b aria-hidden="true">${turn && where}</b>
    </label>`;
}
