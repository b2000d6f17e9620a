/** What a move stops for: real dice, a choice, a resting place. */

import { Form, Icon, IconButton } from "../../lib/controls.js";
import { signed } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";
import { send } from "../connection.js";
import { store, update, whoIs } from "../store.js";
import { Heading } from "./heading.js";

/** @import {ChoicePrompt, RestPrompt, RollPrompt, Sent} from "../../types.js" */

/** @param {Sent.Answer["value"]} value */
const answer = (value) => send("answer", { value });

/** @param {{prompt: RollPrompt}} props */
export function Roll({ prompt }) {
  const { dice, text, dc, bonus, seats } = prompt;
  const [least, most] = prompt.totals;
  const name = dice.replace(/^1d/, "d");
  const title = `${seats.length ? whoIs(seats) : "GM"}: ${name} for ${text}${dc ? `, DC ${dc}` : ""}`;
  const note =
    least > 1
      ? "What do the dice add up to?"
      : `What does the die show?${bonus === null ? "" : ` We add ${signed(bonus)}.`}`;
  return html`<${Heading} prompt=${prompt} title=${title} note=${note}>
      ${prompt.may_take_back && html`<button class="bare quiet" onClick=${() => send("take_back")}>Take it back</button>`}
    <//>
    ${
      least === 1 &&
      html`<div class="faces">
        ${Array.from({ length: most }, (_, n) => html`<button onClick=${() => answer(n + 1)}>${n + 1}</button>`)}
      </div>`
    }
    <${Form} class="row total" onSubmit=${(/** @type {{total: string}} */ { total }) => answer(Number(total))}>
      <input class="grow" name="total" type="number" inputmode="numeric" data-default
        required min=${least} max=${most}
        aria-label="What the ${name} shows" placeholder="${least} to ${most}" />
      <button class="primary">Enter</button>
      <button type="button" onClick=${() => answer(null)}><${Icon} name="dices" />Roll for me</button>
    <//>`;
}

/** @param {{prompt: ChoicePrompt}} props */
export const Choice = ({ prompt }) =>
  html`<${Heading} prompt=${prompt} title=${prompt.text} />
    <div class="options">
      ${prompt.options.map(
        ([value, label], n) =>
          html`<button class=${n ? "" : "primary"} data-default=${n ? undefined : ""}
            onClick=${() => answer(value)}>${label}</button>`,
      )}
    </div>`;

/** @param {{prompt: RestPrompt}} props */
export function Rest({ prompt }) {
  const { places } = prompt;
  const place = Math.min(store.place, places.length - 1);
  const [x, y, facing] = places[place].pose;
  /** @param {number} by */
  const step = (by) => update({ place: (place + by + places.length) % places.length });
  return html`<${Heading} prompt=${prompt} title=${prompt.text}
      note="Tap the turning area, or step through the legal places." />
    <div class="row">
      <${IconButton} icon="chevron-left" label="Previous place" data-repeat onClick=${() => step(-1)} />
      <${IconButton} icon="chevron-right" label="Next place" data-repeat onClick=${() => step(1)} />
      <p class="grow" role="status">Place ${place + 1} of ${places.length}: ${x}, ${y}, facing ${facing}</p>
      <button class="primary" data-default onClick=${() => answer(places[place].pose)}>Rest here</button>
    </div>`;
}
