/** What a move stops for: real dice, a choice, a resting place. */

import { Form, Icon, IconButton, inputOf } from "../../lib/controls.js";
import { signed } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { jot } from "../state/interaction.js";
import { store } from "../state/store.js";
import { CorrectDie } from "./correct-die.js";
import { Faces } from "./faces.js";
import { Heading } from "./heading.js";

/** @import {ChoicePrompt, RestPrompt, RollPrompt, Sent} from "../../types.js" */

/** @param {Sent.Answer["value"]} value */
const answer = (value) => send("answer", { value });

/** More dice than these are quicker to add up than to tap. */
const MOST_TAPPED = 12;
/** A d100 is typed. */
const MOST_FACES = 20;

/** @param {RollPrompt} prompt */
const diceOf = ({ dice }) => dice.replace(/^1d/, "d");

/** Such as "d20 for Turn, DC 25". @param {RollPrompt} prompt */
export const rollTitle = (prompt) =>
  `${diceOf(prompt)} for ${prompt.text}${prompt.dc ? `, ${prompt.dc_name} ${prompt.dc}` : ""}`;

/** @param {RollPrompt} prompt @param {number[]} tapped */
function rollNote({ totals: [count], bonus }, tapped) {
  if (count > MOST_TAPPED) return "What do the dice add up to?";
  if (count === 1)
    return `What does the die show?${bonus === null ? "" : ` We add ${signed(bonus)}.`}`;
  if (!tapped.length) return "Tap what each die shows.";
  return html`<b>${tapped.join(" + ")}</b>, and ${count - tapped.length} to go.`;
}

/** @param {{prompt: RollPrompt}} props */
export function Roll({ prompt }) {
  const [count, most] = prompt.totals;
  const sides = most / count;
  const { tapped = [], typed = "" } = store.draft;
  const more = tapped.length + 1 < count;
  /** @param {number} face */
  const tap = (face) =>
    more
      ? jot({ tapped: [...tapped, face] })
      : answer(tapped.reduce((sum, one) => sum + one, face));
  const back = tapped.length
    ? () => jot({ tapped: tapped.slice(0, -1) })
    : prompt.may_take_back && (() => send("take_back"));
  return html`<${Heading} prompt=${prompt} title=${rollTitle(prompt)} note=${rollNote(prompt, tapped)} />
    ${
      count <= MOST_TAPPED &&
      sides <= MOST_FACES &&
      html`<${Faces} sides=${sides} more=${more} onTap=${tap} />`
    }
    <${Form} class="row total" onSubmit=${(/** @type {{total: string}} */ { total }) => answer(Number(total))}>
      <input class="grow" name="total" type="number" inputmode="numeric" data-default
        required min=${count} max=${most}
        value=${typed} onInput=${(/** @type {Event} */ event) => jot({ typed: inputOf(event).value })}
        aria-label="What the ${diceOf(prompt)} shows" placeholder="${count} to ${most}" />
      <button class="primary">Enter</button>
      ${back && html`<button type="button" onClick=${back}><${Icon} name="undo-2" />Take it back</button>`}
      ${!back && html`<${CorrectDie} />`}
      <button type="button" onClick=${() => answer(null)}><${Icon} name="dices" />Roll for me</button>
    <//>`;
}

/** @param {{prompt: ChoicePrompt}} props */
export const Choice = ({ prompt }) =>
  html`<${Heading} prompt=${prompt} title=${prompt.text} />
    <div class="options">
      ${prompt.options.map(([value, label], n) => {
        const hopeless = prompt.hopeless.includes(value);
        const effect = hopeless ? "Not even a 20 would do it" : prompt.effects[value];
        return html`<button class="offer ${hopeless ? "bare quiet" : n ? "" : "primary"}" data-default=${n ? undefined : ""}
          onClick=${() => answer(value)}><span>${label}</span> ${effect && html`<small>${effect}</small>`}</button>`;
      })}
    </div>`;

/** @param {{prompt: RestPrompt}} props */
export function Rest({ prompt }) {
  const { places } = prompt;
  const place = Math.min(store.draft.place ?? 0, places.length - 1);
  const [x, y, facing] = places[place].pose;
  /** @param {number} by */
  const step = (by) => jot({ place: (place + by + places.length) % places.length });
  return html`<${Heading} prompt=${prompt} title=${prompt.text}
      note="Tap the turning area, or step through the legal places." />
    <div class="row">
      <${IconButton} icon="chevron-left" label="Previous place" data-repeat onClick=${() => step(-1)} />
      <${IconButton} icon="chevron-right" label="Next place" data-repeat onClick=${() => step(1)} />
      <p class="grow" role="status">Place ${place + 1} of ${places.length}<span class="unseen">: ${x}, ${y}</span>, facing ${facing}</p>
      <button class="primary" data-default onClick=${() => answer(places[place].pose)}>Rest here</button>
    </div>`;
}
