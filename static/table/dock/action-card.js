/** One of the six cards, and the words for where it leads. */

import { Icon, IconButton, Select } from "../../lib/controls.js";
import { percent, signed, summed } from "../../lib/words.js";
import { html, useId, useRef } from "../../vendor/preact.js";
import { cardPreview } from "../state/interaction.js";
import { store } from "../state/store.js";
import { restsIn } from "./to-goal.js";

/** @import {Amount, Card, ProspectView} from "../../types.js" */
/** @import {CardPreview} from "../state/interaction.js" */

/** @type {Record<string, string>} */
const ICONS = {
  accelerate: "chevrons-up",
  decelerate: "chevrons-down",
  keep_going: "move-up",
  turn: "corner-up-left",
  reverse: "move-down",
  uncontrolled: "wind",
};

/** @param {ProspectView} prospect */
export function inTheWay({ meets, aground }) {
  const names = meets.map((id) => store.view.things[id]?.name);
  const [first = "", ...others] = new Set(aground ? ["Shore", ...names] : names);
  return others.length ? `${first} and more` : first;
}

/** @param {Amount} choice */
const nextTurn = ({ turn_dc, stopping }) =>
  stopping &&
  `${turn_dc ? `Next Turn DC ${turn_dc}. ` : ""}Stopping takes ${stopping[0]}–${stopping[1]} ft.`;

/**
 * @param {{card: Card, number: number, fixed: boolean, choice: Amount, aside?: string, onPick: () => void, onPreview: (on: boolean) => void,
 *   onChoose: (choice: Amount) => void}} props
 */
export function ActionCard({ card, number, fixed, choice, aside, onPick, onPreview, onChoose }) {
  const id = useId();
  const previewing = cardPreview()?.card.action === card.action;
  // A card that appears under a resting mouse is entered too, so only a move points at it.
  const pointedAt = useRef(false);
  /** @param {boolean} on */
  const hover = (on) => (/** @type {PointerEvent} */ event) => {
    if (event.pointerType !== "mouse" || pointedAt.current === on) return;
    pointedAt.current = on;
    onPreview(on);
  };
  /** @param {FocusEvent} event */
  const focus = (event) =>
    event.target instanceof Element && event.target.matches(":focus-visible") && onPreview(true);
  const sign = card.action === "accelerate" ? "+" : card.action === "decelerate" ? "−" : "";
  const barred = card.why_not ?? card.objection;
  const listed = (card.choices?.length ?? 0) > Number(fixed) && choice.amount > 0;
  return html`<div class="card ${listed ? "listed" : ""} ${barred ? "barred" : ""} ${card.why_not ? "shut" : ""} ${card.label.length > 16 ? "long" : card.label.length > 13 ? "tight" : ""}"
    onPointerMove=${hover(true)} onPointerLeave=${hover(false)}>
    <button class="pick" aria-describedby=${id}
      aria-disabled=${Boolean(card.why_not)} onClick=${onPick} onFocus=${focus}>
      <strong><${Icon} name=${ICONS[card.action] ?? "chevrons-up"} /><span>${card.label}</span></strong>
    </button>
      <span id=${id} class="facts">
        <span class="cost">${card.cost}</span>
        ${barred ? html`<span class="quiet">${barred}</span>` : html`<${Facts} card=${card} choice=${choice} />`}
        ${!barred && restsIn(choice) && html`<small>${restsIn(choice)}</small>`}
        ${!barred && aside && html`<span class="by-wind">${aside}</span>`}
      </span>
    ${
      !card.why_not &&
      html`<div class="card-foot">
        ${
          listed &&
          html`<${Select} bare label="Feet to ${card.action}" value=${choice} onChange=${onChoose}
            options=${card.choices?.map((own) => [own, `${sign}${own.amount} ft`])} />`
        }
        <span class="quiet aside">${nextTurn(choice) || (choice.amount || card.action === "keep_going" ? "" : card.effects?.[0])}</span>
        <${IconButton} icon="eye" label="Preview card ${number}"
          title="Show where it leads" class="bare peek" aria-pressed=${previewing}
          onClick=${() => onPreview(!previewing)} />
      </div>`
    }
  </div>`;
}

/** @param {{card: Card, choice: Amount}} props */
function Facts({ card, choice }) {
  const result = choice.slides
    ? "slides to a stop"
    : card.action === "reverse"
      ? `${choice.amount} ft back`
      : choice.speed
        ? `→ ${choice.speed} ft`
        : "stays put";
  return html`<span class="odds">
      <b>${card.dc === undefined ? "No roll" : `DC ${card.dc}`}</b>
      ${
        card.takes_ten
          ? html`<b class="good">take 10</b>`
          : card.chance !== undefined &&
            html`<b class=${card.chance < 0.5 ? "bad" : "good"}>${percent(card.chance)}</b>`
      }
    </span>
    ${card.hindrance && html`<span class="hindrance bad">${card.hindrance}</span>`}
    <span class="leads-to">
      ${card.gist ?? result}${choice.altitude !== undefined && ` at height ${choice.altitude}`}
      ${choice.turn_dc && html` <span class="next-turn">Turn DC ${choice.turn_dc}</span>`}
    </span>`;
}

/** @param {{preview: CardPreview}} props */
export function Outcomes({ preview: { card, choice, success, failure } }) {
  /** @param {ProspectView} prospect @param {string | undefined} effect */
  function told(prospect, effect) {
    const { distance, slides, slide_hits } = prospect;
    const meets = inTheWay(prospect);
    return slides
      ? `Stops, and slides ${slides.map(({ feet, chance }) => `${feet} ft (${percent(chance)})`).join(", ")}. ` +
          `Chance of sliding into something: ${percent(slide_hits ?? 0)}.`
      : `${effect}: ${distance} ft.${meets && ` Straight on, it meets ${meets}.`}`;
  }
  /** @param {number} chance */
  const odds = (chance) => (Number.isNaN(chance) ? "" : ` ${percent(chance)}`);
  const chance = card.chance ?? Number.NaN;
  return html`<div class="above-dock outcomes panel" role="status">
    <p><b class="good">${failure ? `Success${odds(chance)}` : card.label}</b> ${told(success, card.effects?.[0])}</p>
    ${failure && html`<p><b class="bad">Failure${odds(1 - chance)}</b> ${told(failure, card.effects?.[1])}</p>`}
    ${
      card.against &&
      html`<p class="quiet">
        d20 ${card.bonus?.map(([label, value]) => `${signed(value)} ${label}`).join(" ")}
        ${` against DC ${card.dc}${card.against[1] ? ` (${summed(card.against)})` : ""}. `}${nextTurn(choice)}
      </p>`
    }
  </div>`;
}
