/** Firing siege engines: a tap on a bank, and one on what it is to hit. */

import { IconButton } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { isPhone } from "../../lib/screen-size.js";
import { apart } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";
import { WhyButton } from "../panels/log.js";
import { ask } from "../state/connection.js";
import { begin, begun, end } from "../state/interaction.js";
import { isGm, myPrompt, store, toast, whoIs } from "../state/store.js";
import { OfferButton } from "./offers.js";
import { Sideways } from "./sideways.js";

/** @import {BankOffers, Shots} from "../../types.js" */

loadStyles("banks");

/** @param {string} target */
export async function layOn(target) {
  const [{ view }, bank] = [store, begun("aiming")];
  if (!(bank && view.turn)) return;
  const reply = await ask("aim", { id: view.turn, bank: bank.number, target });
  if (!reply.ok) toast(reply.message);
  else if (begun("aiming") === bank) begin({ ...bank, shots: reply });
}

/** @param {{name: string, count: number, broken?: number}} bank */
const titleOf = ({ name, count, broken }) =>
  count > 1
    ? `${name} ×${count}${broken ? `, ${broken} broken` : ""}`
    : `${name}${broken ? ", broken" : ""}`;

/** One with a shot comes first, and then one that says when it will have one.
 * @param {BankOffers} bank */
const use = ({ foes, why_not }) => (foes.length ? 2 : why_not ? 1 : 0);

/** @param {{banks: BankOffers[]}} props */
export function Banks({ banks }) {
  const { things, seat, turn } = store.view;
  const bank = begun("aiming");
  const { battery = [], lashed_to = [] } = things[turn ?? ""];
  if (bank) {
    const aims = bank.shots ? [bank.shots] : banks[bank.number].foes;
    return html`<div class="banks stack" role="group" aria-label="Siege engines">
      <div class="dock-heading">
        <h2 class="grow">${titleOf(battery[bank.number])}</h2>
        <${IconButton} icon="x" label="Never mind" class="bare" onClick=${() => end()} />
      </div>
      ${aims.map((shots) => html`<${Parts} key=${shots.target} shots=${shots} />`)}
      ${!aims.length && html`<p class="quiet">Tap something in its arc to aim at it.</p>`}
    </div>`;
  }
  // Under a target's panel, only a bank that bears on it is any use, or one that says why not.
  const sizing = begun("targeting")?.offers && begun("targeting")?.sizing;
  const listed = banks
    .map((one, number) => ({ ...one, number }))
    .filter(({ foes, why_not }) =>
      sizing
        ? foes.some(({ target }) => target === sizing.target) ||
          (why_not && things[sizing.target]?.berth)
        : true,
    )
    .sort((a, b) => use(b) - use(a));
  const quiet = !banks.some(({ foes }) => foes.length);
  // In a boarding, a phone needs the row for those aboard, unless a loaded bank is held back.
  const heldBack = banks.some(({ why_not }, n) => why_not && !battery[n].ready_in);
  if (!listed.length || (quiet && lashed_to.length && isPhone() && !heldBack)) return null;
  return html`<${Sideways} class="banks batteries" around=${quiet ? "quiet-guns" : ""} label="Siege engines">
    ${listed.map(({ why_not, foes, seat: gunner, number }) => {
      const foe = things[sizing?.target ?? foes[0]?.target];
      const bears = foe ? `Fire at ${foe.name}` : "No foe in its arc";
      const mine = isGm() || gunner === seat;
      return (
        (mine || myPrompt()) &&
        html`<button key=${number} class="offer ${mine && foes.length ? "inviting" : ""}" disabled=${Boolean(why_not) || !mine}
          onClick=${() => begin({ kind: "aiming", number })}>
          ${titleOf(battery[number])}<small>${why_not ?? (mine ? bears : `For ${whoIs(gunner ? [gunner] : [])}`)}</small>
        </button>`
      );
    })}
  <//>`;
}

/** @param {{shots: Shots}} props */
function Parts({ shots: { target, feet, offers, slant, reload, rule } }) {
  const name = store.view.things[target]?.name;
  const open = offers.filter(({ why_not }) => !why_not);
  return html`<div class="options parts" role="group" aria-label="Fire at ${name}">
    <p><b>${name}</b>, ${apart(feet, `${feet} ft away`)}${slant && `: ${slant}`} <span class="quiet">· ${reload}</span> <${WhyButton} text="Where to aim" rule=${rule} /></p>
    ${open.map((offer) => html`<${OfferButton} offer=${offer} class="strike" />`)}
    ${!open.length && html`<p class="quiet">${offers[offers.length - 1].why_not}.</p>`}
  </div>`;
}
