/** What a creature can do to the thing that she has tapped. */

import { Field, Icon, IconButton, Select } from "../../lib/controls.js";
import { isPhone } from "../../lib/screen-size.js";
import { signed } from "../../lib/words.js";
import { html, useState } from "../../vendor/preact.js";
import { end } from "../state/interaction.js";
import { aimAt } from "../state/on-foot.js";
import { store, update } from "../state/store.js";
import { CardButton } from "./card-button.js";
import { Heading, warning } from "./heading.js";
import { OfferButton } from "./offers.js";
import { TypedAttack } from "./typed-attack.js";

/** @import {Attack, Sent, TargetOffers, Thing, WalkPrompt} from "../../types.js" */

/** @param {Attack} attack */
export const attackLine = ({ name, bonus, damage, energy, range }) =>
  `${name || "Attack"} ${signed(bonus)} (${[damage, energy].filter(Boolean).join(" ")}${range ? `, ${range} ft` : ""})`;

/** @param {{prompt: WalkPrompt, creature: Thing, sizing: Sent.Sizing, offers: TargetOffers}} props */
export function Target({ prompt, creature, sizing, offers }) {
  const thing = store.view.things[sizing.target];
  const { others, behind, feet } = offers;
  // The tap that leaves the modifier's field comes before the new offers do.
  const { modifier = 0, attack: weapon = offers.attack } = sizing;
  const attacks = offers.attacks.map((one) => ({ ...one, command: { ...one.command, modifier } }));
  const [unfolded, setUnfolded] = useState(!isPhone());
  const open = attacks.filter(({ why_not }) => !why_not);
  const own = creature.attacks ?? [];
  const note = html`${creature.aboard === thing.id ? `${creature.name} is aboard` : `${feet} ft from ${creature.name}`}.
    ${behind && warning(`${behind} is in the way`)}`;
  const typeIt = () =>
    update({ dialog: () => html`<${TypedAttack} name=${thing.name} offers=${attacks} />` });
  return html`<${Heading} prompt=${prompt} who=${thing} title=${thing.name} note=${note}>
      <${CardButton} id=${thing.id} />
      <${IconButton} icon="x" label="Never mind" class="bare" onClick=${() => end()} />
    <//>
    ${
      attacks.length > 0 &&
      html`<div class="weapon row">
          ${
            own.length > 1
              ? html`<${Select} label="Attack with" value=${weapon}
                  options=${own.map((attack, n) => [n, attackLine(attack)])}
                  onChange=${(/** @type {number} */ attack) => aimAt({ ...sizing, attack })} />`
              : html`<p class="grow"><span class="quiet">Attack with</span> ${own.length ? attackLine(own[0]) : "bare hands"}</p>`
          }
          ${
            unfolded
              ? html`<div class="own-sums row">
                  <${Field} label="Modifier" min="-1000" max="1000" placeholder="0" value=${sizing.modifier}
                    onChange=${(/** @type {number | null} */ typed) => aimAt({ ...sizing, modifier: typed ?? 0 })} />
                  <button onClick=${typeIt}><${Icon} name="dices" />Type the total</button>
                </div>`
              : html`<${IconButton} icon="settings" label="More options" onClick=${() => setUnfolded(true)} />`
          }
        </div>
        <fieldset class="options parts" aria-label="Attack" disabled=${weapon !== offers.attack}>
          ${open.map((offer) => html`<${OfferButton} offer=${offer} class="strike" />`)}
          ${!open.length && html`<p class="quiet">${attacks[attacks.length - 1].why_not}.</p>`}
        </fieldset>`
    }
    ${others.length > 0 && html`<div class="options">${others.map((offer) => html`<${OfferButton} offer=${offer} />`)}</div>`}`;
}
