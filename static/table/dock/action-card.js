/** One of the six cards, and the words for where it leads. */

import { Icon, IconButton, Select } from "../../lib/controls.js";
import { percent, signed, summed, titled } from "../../lib/words.js";
import { html, useId, useRef } from "../../vendor/preact.js";
import { cardPreview } from "../state/interaction.js";
import { store } from "../state/store.js";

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

/** @type {Record<string, string>} */
const SIGNS = { accelerate: "+", decelerate: "−" };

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
  const barred = card.why_not ?? card.objection;
  const listed = (card.choices?.length ?? 0) > Number(fixed) && choice.amount > 0;
  return html`<div class="card ${listed ? "listed" : ""} ${barred ? "barred" : ""} ${card.why_not ? "shut" : ""} ${card.label.length > 16 ? "long" : card.label.length > 13 ? "tight" : ""}"
    onPointerMove=${hover(true)} onPointerLeave=${hover(false)}>
    <button class="pick" aria-describedby=${id}
      aria-disabled=${Boolean(card.why_not)} onClick=${onPick} onFocus=${focus}>
      <strong><${Icon} name=${ICONS[card.action] ?? "chevrons-up"} /><span>${card.label}</span></strong>
    </button>
      <span id=${id} class="facts ${aside ? "windy" : ""}">
        <span class="cost">${card.cost}</span>
        ${barred ? html`<span class="quiet">${barred}</span>` : html`<${Facts} card=${card} choice=${choice} />`}
        ${!barred && aside && html`<span class="by-wind">${aside}</span>`}
      </span>
    ${card.openings && html`<span class="openings">${card.openings}</span>`}
    ${
      !card.why_not &&
      html`<div class="card-foot">
        ${listed && html`<${Feet} card=${card} choice=${choice} onChoose=${onChoose} />`}
        <span class="quiet aside">${(!choice.outlook && nextTurn(choice)) || (choice.amount || card.action === "keep_going" ? "" : card.effects?.[0])}</span>
        <${IconButton} icon="eye" label="Preview card ${number}"
          title="Show where it leads" class="bare peek" aria-pressed=${previewing}
          onClick=${() => onPreview(!previewing)} />
      </div>`
    }
  </div>`;
}

/** The list says what each amount leads to. A closed list has no room for that, so a face stands in for it.
 * @param {{card: Card, choice: Amount, onChoose: (choice: Amount) => void}} props */
function Feet({ card, choice, onChoose }) {
  /** @param {Amount} own */
  const change = ({ amount }) => `${SIGNS[card.action] ?? ""}${amount} ft`;
  /** @param {Amount} own */
  const line = (own) =>
    card.action === "reverse"
      ? [change(own), own.outlook].filter(Boolean).join(": ")
      : `${change(own)}: ${[own.speed ? `speed ${own.speed}` : "stop", sequel(own), own.then].filter(Boolean).join(", ")}`;
  return html`<span class="feet">
    <${Select} bare label="Feet to ${card.action}" value=${choice} onChange=${onChoose}
      options=${card.choices?.map((own) => [own, line(own)])} />
    <span class="face" aria-hidden="true">
      <span class="amount">${change(choice)}<${Icon} name="chevron-right" /></span>
      <small>${leadsTo(card, choice)}</small>
      <small class=${choice.outlook ? "outlook" : ""}>${sequel(choice)}</small>
    </span>
  </span>`;
}

/** What matters most about the next turn. @param {Amount} choice */
const sequel = ({ outlook, turn_dc }) => outlook ?? (turn_dc && `Turn DC ${turn_dc}`);

/** @param {Card} card @param {Amount} choice */
function leadsTo({ action, gist }, { slides, speed, amount, altitude }) {
  const still = slides
    ? "slides to a stop"
    : action === "reverse"
      ? `${amount} ft back`
      : "stays put";
  const result = gist ?? (speed ? `speed ${speed} ft` : still);
  return altitude === undefined ? result : `${result}, height ${altitude}`;
}

/** @param {{card: Card, choice: Amount}} props */
function Facts({ card, choice }) {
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
      ${leadsTo(card, choice)}
      ${card.cost === "move action" && html`<span class="brief-cost" aria-hidden="true">${card.cost}</span>`}
      ${choice.outlook && html` <span class="outlook">${choice.outlook}</span>`}
    </span>`;
}

/** @param {{preview: CardPreview}} props */
export function Outcomes({ preview: { card, choice, success, failure } }) {
  /** @param {ProspectView} prospect @param {string | undefined} effect */
  function told(prospect, effect) {
    const { distance, slides, slide_hits } = prospect;
    const meets = inTheWay(prospect);
    const open = prospect.turns?.map(({ left }) => (left ? "left" : "right")).join(" and ");
    const turning = open ? ` There is room to turn ${open}.` : " No turn leads anywhere yet.";
    const straight = meets && !open ? ` Straight on, it meets ${meets}.` : "";
    return slides
      ? `Stops, and slides ${slides.map(({ feet, chance }) => `${feet} ft (${percent(chance)})`).join(", ")}. ` +
          `Chance of sliding into something: ${percent(slide_hits ?? 0)}.`
      : `${effect}: ${distance} ft.${prospect.turns ? turning : ""}${straight}`;
  }
  /** @param {number} chance */
  const odds = (chance) => (Number.isNaN(chance) ? "" : ` ${percent(chance)}`);
  const chance = card.chance ?? Number.NaN;
  return html`<div class="above-dock outcomes panel" role="status">
    <p><b class="good">${card.dc === undefined ? card.label : `Success${odds(chance)}`}</b> ${told(success, card.effects?.[0])}</p>
    ${failure && html`<p><b class="bad">Failure${odds(1 - chance)}</b> ${told(failure, card.effects?.[1])}</p>`}
    ${
      card.against &&
      html`<p class="quiet">
        ${titled(card.cost)}: d20 ${card.bonus?.map(([label, value]) => `${signed(value)} ${label}`).join(" ")}
        ${` against DC ${card.dc}${card.against[1] ? ` (${summed(card.against)})` : ""}. `}${nextTurn(choice)}
      </p>`
    }
  </div>`;
}
