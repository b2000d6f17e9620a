/** Firing siege engines: a tap on a bank, and one on what it is to hit. */

import { html } from "../../vendor/preact.js";
import { ask } from "../connection.js";
import { isGm, myPrompt, store, toast, update, whoIs } from "../store.js";
import { OfferButton } from "./offers.js";

/** @import {BankOffers, Shots} from "../../types.js" */

/** @param {string} target */
export async function layOn(target) {
  const { bank, view } = store;
  if (!(bank && view.turn)) return;
  const reply = await ask("aim", { id: view.turn, bank: bank.number, target });
  if (!reply.ok) toast(reply.message);
  else if (store.bank === bank) update({ bank: { ...bank, shots: reply } });
}

/** @param {{banks: BankOffers[]}} props */
export function Banks({ banks }) {
  const { things, seat, turn } = store.view;
  const { bank } = store;
  const buttons = things[turn ?? ""]?.battery?.map(({ name, count, range }, number) => {
    const { why_not, foes, seat: gunner } = banks[number];
    const bears = foes.length ? `bears on ${things[foes[0].target].name}` : "no foe in its arc";
    const picked = bank?.number === number;
    const mine = isGm() || gunner === seat;
    const note = mine
      ? `${range} ft · ${bears}`
      : `For ${whoIs(gunner ? [gunner] : [])} · ${bears}`;
    return (
      (mine || myPrompt()) &&
      html`<button class="offer ${mine && foes.length && !picked ? "inviting" : ""}" disabled=${Boolean(why_not) || !mine}
        aria-pressed=${picked} onClick=${() => update({ bank: picked ? null : { number }, target: null, walk: null })}>
        ${name}${count > 1 && ` ×${count}`}<small>${why_not ?? note}</small>
      </button>`
    );
  });
  const aims = bank && (bank.shots ? [bank.shots] : banks[bank.number].foes);
  return html`<div class="banks stack" role="group" aria-label="Siege engines">
    <div class="options">${buttons}</div>
    ${aims?.map((shots) => html`<${Parts} key=${shots.target} shots=${shots} />`)}
    ${aims?.length === 0 && html`<p class="quiet">Tap something in its arc to aim at it.</p>`}
  </div>`;
}

/** @param {{shots: Shots}} props */
function Parts({ shots: { target, feet, offers } }) {
  const name = store.view.things[target]?.name;
  const open = offers.filter(({ why_not }) => !why_not);
  return html`<div class="options parts" role="group" aria-label="Fire at ${name}">
    <p><b>${name}</b> ${feet} ft</p>
    ${open.map((offer) => html`<${OfferButton} offer=${offer} class="strike" />`)}
    ${!open.length && html`<p class="quiet">${offers[offers.length - 1].why_not}.</p>`}
  </div>`;
}
