/** How the encounter ended. */

import { Icon } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { frontPage } from "../../lib/remembered.js";
import { counted } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";
import { CorrectDie } from "../dock/correct-die.js";
import { send } from "../state/connection.js";
import { isGm, store, update } from "../state/store.js";
import { SheetsButton } from "./sheets.js";

loadStyles("result");

/** A player drives or rides in it. A GM with no players leaves it to no tactic. @param {string} name */
function isHers(name) {
  const { things, seat, seats, unplayed = [] } = store.view;
  const all = Object.values(things);
  const racer = all.find((one) => one.facing && one.name === name);
  if (!racer) return false;
  if (seat) return all.some((one) => one.seat === seat && [one.id, one.aboard].includes(racer.id));
  return !seats.length && unplayed.length < store.view.order.length && unplayed.includes(racer.id);
}

/** Its driver's name, if she is a pasted hero. @param {string} name */
function driverOf(name) {
  const { things } = store.view;
  const driver = things[Object.values(things).find((one) => one.name === name)?.driver ?? ""];
  return driver?.pasted ? driver.name : undefined;
}

/** @param {{order: import("../../types.js").Placing[]}} props */
const FinishingOrder = ({ order }) =>
  html`<ol class="placings" aria-label="Finishing order">
    ${order.map(
      ({ name, round, why_not }, n) =>
        html`<li class=${isHers(name) && "hers"}><b>${round === null ? "–" : n + 1}</b>
          <span class="grow">${name}${isHers(name) && ` (${driverOf(name) ?? "you"})`}</span>
          <span class="quiet">${round === null ? `did not finish: it ${why_not}` : `round ${round}`}</span></li>`,
    )}
  </ol>`;

/** @param {{result: import("../../types.js").Result, gm?: import("./layout.js").GmParts | null}} props */
export function ResultCard({ result, gm }) {
  const { rounds, blows, winner, met, advice, order } = result.ending;
  const { role, setting, seats } = store.view;
  // Whoever reads it may have lost the race.
  const won = order.length ? `Winner: ${driverOf(winner ?? "") || winner}` : `Victory: ${winner}`;
  // A GM with players gets their totals, or the table would read out two.
  const lost = setting.options.open_figures || (isGm() && !seats.length);
  const damage = lost || !blows?.length ? result.ending.damage : blows;
  return html`<section class="dock ending panel" aria-label="Result">
    <div role="status">
      <h2><${Icon} name="flag" />${winner ? won : met ? "Done" : "Not this time"}</h2>
      <p>${result.text} It took ${counted(rounds, "round")}.</p>
      ${result.toll && html`<p><b>${result.toll}</b></p>`}
      ${advice && html`<p class="quiet">Next time: ${advice}</p>`}
    </div>
    ${order.length > 0 && html`<${FinishingOrder} order=${order} />`}
    ${
      damage.length > 0 &&
      html`<dl class="figures">
        ${damage.map(([side, amount]) => html`<div><dt>Damage to ${side}</dt><dd>${amount}</dd></div>`)}
      </dl>`
    }
    ${damage.length > 0 && !lost && html`<p class="quiet">Damage is counted before hardness.</p>`}
    <${CorrectDie} class="bare quiet" />
    <div class="options">
      ${role !== "screen" && seats.length > 0 && html`<${SheetsButton} />`}
      ${
        isGm()
          ? html`<button onClick=${() => send("play_on")}>Play on</button>
              <button class=${seats.length ? "" : "primary"} onClick=${() => send("again")}>Again</button>
              <button onClick=${gm?.prepare}>Change it</button>
              <button class=${seats.length ? "primary" : ""} onClick=${gm?.nextScene}>Next scene</button>`
          : role !== "screen" &&
            html`<button onClick=${() => update({ seenResult: result })}>Back to the board</button>`
      }
    </div>
    ${
      result.to_school
        ? role !== "screen" && html`<a href="/school">Go on to the driving school</a>`
        : isGm() && !seats.length && html`<a href=${frontPage()}>Pick another encounter</a>`
    }
  </section>`;
}
