/** What a creature can do to the thing that she has tapped. */

import { attackLine } from "../../lib/attacks.js";
import { Field, Icon, IconButton, Select } from "../../lib/controls.js";
import { lazy } from "../../lib/lazy.js";
import { isPhone } from "../../lib/screen-size.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { SwitchChip } from "../effects/switches.js";
import { send } from "../state/connection.js";
import { begun, end } from "../state/interaction.js";
import { aimAt } from "../state/on-foot.js";
import { store, update } from "../state/store.js";
import { CardButton } from "./card-button.js";
import { Heading, warning } from "./heading.js";
import { OfferButton } from "./offers.js";
import { numbered, Sideways } from "./sideways.js";
import { TypedAttack } from "./typed-attack.js";

/** @import {OfferView, Sent, TargetOffers, Thing, WalkPrompt} from "../../types.js" */

/** @typedef {{creature: Thing, sizing: Sent.Sizing, offers: TargetOffers}} Props */

export const PowerRow = lazy(() => import("../powers/row.js"), "PowerRow");

/** The two as they were when the offers were last asked for. It outlasts a move that plays out.
 * @type {{offers?: TargetOffers, things: Thing[]}} */
let sized = { things: [] };

/** The sizing that a tap on a bank began. @type {Sent.Sizing | undefined} */
let laying;

/** Offers only the shots of her ship's banks. @param {Sent.Sizing} sizing */
export function layBank(sizing) {
  laying = sizing;
  return aimAt(sizing);
}

/** @param {TargetOffers} offers @returns {TargetOffers} */
const onlyBanks = (offers) => ({
  ...offers,
  attacks: [],
  full_attacks: [],
  powers: [],
  others: offers.others.filter(({ command }) => command.type === "lay_and_fire"),
});

/** @param {Props & {prompt: WalkPrompt}} props */
export function Target({ prompt, creature, sizing, offers: all }) {
  const offers = sizing === laying ? onlyBanks(all) : all;
  const thing = store.view.things[sizing.target];
  const { behind, feet } = offers;
  const [unfolded, setUnfolded] = useState(!isPhone());
  // What her turn can no longer pay for is said once, or a ship's parts would fill a phone.
  const unpaid = unfolded ? undefined : whyNoPart(offers);
  const [rare, showRare] = useState("");
  const paid = offers.others.filter(({ objection }) => !unpaid || objection !== unpaid);
  const others = paid.filter(({ spare }) => !spare || rare === thing.id);
  const aboard = offers.aboard.flatMap((id) => store.view.things[id] ?? []);
  const { left, powers } = prompt.prospects[creature.id] ?? {};
  // An effect or a condition on either of them changes the offers.
  useEffect(() => {
    const [was, foe] = sized.things;
    const changed = sized.offers === all && (was !== creature || foe !== thing);
    sized = { offers: all, things: [creature, thing] };
    if (changed) aimAt(sizing);
  }, [creature, thing, all]);
  const [turned, turn] = useState("");
  const folded = offers.friendly && others.length > 0 && turned !== thing.id;
  const note = html`${creature.aboard === thing.id ? `${creature.name} is aboard` : `${feet} ft from ${creature.name}`}.
    ${behind && warning(`${behind} is in the way`)}`;
  return html`<${Heading} prompt=${prompt} who=${thing} title=${thing.name} note=${note}>
      ${folded && offers.attacks.length > 0 && html`<button class="bare quiet" onClick=${() => turn(thing.id)}>Attack…</button>`}
      ${others.length < paid.length && html`<button class="bare quiet" onClick=${() => showRare(thing.id)}>Manoeuvre…</button>`}
      <${CardButton} id=${thing.id} />
      <${IconButton} icon="x" label="Never mind" class="bare" onClick=${() => end()} />
    <//>
    ${
      aboard.length > 0 &&
      sizing !== laying &&
      html`<${Sideways} class="chips stance aboard" label="Foes aboard">
        <span class="quiet">Aboard:</span>
        ${aboard.map(({ id, name }) => html`<button key=${id} onClick=${() => aimAt({ id: creature.id, target: id })}>${numbered(name)}</button>`)}
      <//>`
    }
    ${
      !folded &&
      offers.attacks.length > 0 &&
      html`<${Attacks} creature=${creature} sizing=${sizing} offers=${offers}
      unpaid=${unpaid} unfolded=${unfolded} unfold=${() => setUnfolded(true)} />`
    }
    ${powers && offers.powers.length > 0 && html`<${PowerRow} creature=${creature} greyed=${powers} only=${offers.powers} at=${thing} />`}
    ${others.length > 0 && html`<${Others} offers=${others} inOneRow=${sizing !== laying && isCrowded(thing) && others.length > 1} />`}
    ${isStuck(offers) && html`<div class="options"><button class=${left?.standard ? "" : "primary"} onClick=${() => send("end_turn")}>End turn</button></div>`}`;
}

/** A ship has so many parts, and so much else can be done to her, that a phone gives each lot one row.
 * @param {Thing} target */
const isCrowded = ({ travels }) => isPhone() && (travels === "water" || travels === "air");

/** @param {{offers: OfferView[], inOneRow: boolean}} props */
function Others({ offers, inOneRow }) {
  const buttons = offers.map(
    (offer) => html`<${OfferButton} offer=${offer} class=${inOneRow ? "job" : ""} />`,
  );
  return inOneRow
    ? html`<${Sideways} class="foes wordy">${buttons}<//>`
    : html`<div class="options">${buttons}</div>`;
}

/** What the parts share is said once, and a phone has room only for each one's chance.
 * @param {OfferView} offer @param {number} n @returns {OfferView} */
const amongParts = (offer, n) => ({
  ...offer,
  ...(n > 0 && { cost: undefined }),
  ...(isPhone() && { blows: undefined, dc: undefined }),
});

/** @param {OfferView[]} offers */
const anyOpen = (offers) => offers.some(({ why_not, objection }) => !(why_not || objection));

/** Why her turn pays for no attack, if there are several parts to choose from. @param {TargetOffers} offers */
const whyNoPart = ({ attacks }) =>
  attacks.length > 1 && !anyOpen(attacks)
    ? attacks.find(({ objection }) => objection)?.objection
    : undefined;

/** Whether nothing on the panel can be done. @param {TargetOffers} offers */
const isStuck = ({ attacks, full_attacks, others, approach }) =>
  !(approach || anyOpen([...attacks, ...full_attacks, ...others]));

/** She has walked up to it. If that took the rest of her turn, she is back at End turn.
 * @param {Sent.Sizing} sizing */
async function arrive(sizing) {
  const reply = await aimAt(sizing);
  if (reply.ok && isStuck(reply) && begun("targeting")?.sizing === sizing) end();
}

/** @param {Props & {unpaid?: string | null, unfolded: boolean, unfold: () => void}} props */
function Attacks({ creature, sizing, offers, unpaid, unfolded, unfold }) {
  const { modifier = 0, flanking = offers.flanking, attack: weapon = offers.attack } = sizing;
  const [single, setSingle] = useState(/** @type {boolean | null} */ (null));
  // The tap that leaves the modifier's field comes before the new offers do.
  const [once, full] = [offers.attacks, offers.full_attacks].map((some) =>
    some.map(
      (one) =>
        /** @type {OfferView} */ ({ ...one, command: { ...one.command, modifier, flanking } }),
    ),
  );
  const own = creature.attacks ?? [];
  /** A narrow list would cut off what tells them apart. @param {{name: string}} attack */
  const twins = ({ name }) => own.filter((one) => one.name === name).length > 1;
  const [ones, fulls] = [once, full].map((some) =>
    some.filter(({ why_not }) => !(why_not || unpaid)),
  );
  // With one thing to hit, both are buttons. With several parts, a switch says which they are.
  const paired = once.length === 1 && fulls.length > 0;
  // When it can only be attacked anyway, her switches and a full attack are under More options.
  const brief = Boolean(unpaid) || (!unfolded && isStuck(offers));
  const split = offers.splits && Boolean(sizing.split);
  const all = fulls.length > 0 && !split && !(single ?? !anyOpen(fulls));
  const { name } = store.view.things[sizing.target];
  const typeIt = () =>
    update({ dialog: () => html`<${TypedAttack} name=${name} offers=${once} />` });
  const switches = [
    !(paired || split) &&
      fulls.length > 0 &&
      html`<button aria-pressed=${all} onClick=${() => setSingle(all)}>Full attack</button>`,
    ...(creature.switches ?? [])
      .filter(({ name }) => offers.switches.includes(name))
      .map(
        (effect) =>
          html`<${SwitchChip} key=${effect.name} creature=${creature} effect=${effect} />`,
      ),
    offers.splits &&
      html`<button aria-pressed=${split} onClick=${() => aimAt({ ...sizing, split: !split })}>Split the blows</button>`,
    ones.length > 0 &&
      !own[weapon ?? -1]?.range &&
      html`<button aria-pressed=${flanking} onClick=${() => aimAt({ ...sizing, flanking: !flanking })}>Flanking</button>`,
  ].filter(Boolean);
  const parts = (all && !paired ? fulls : ones).map(
    (offer, n, { length }) =>
      html`<${OfferButton} offer=${length > 2 ? amongParts(offer, n) : offer} label=${paired && !brief ? (split ? "First blow" : "One attack") : once.length === 1 ? "Attack" : offer.label} class="strike" />`,
  );
  return html`<div class="weapon row">
      ${
        own.length > 1
          ? html`<${Select} label="Attack with" value=${weapon}
              options=${own.map((attack, n) => [n, attackLine(attack, twins(attack))])}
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
          : html`<${IconButton} icon="settings" label="More options" onClick=${unfold} />`
      }
    </div>
    ${switches.length > 0 && !brief && html`<${Sideways} class="chips stance" label="How she attacks">${switches}<//>`}
    <fieldset class="options parts" aria-label="Attack" disabled=${weapon !== offers.attack}>
      ${paired && !brief && html`<${OfferButton} offer=${fulls[0]} label="Full attack" class="strike" />`}
      ${parts.length > 2 && isCrowded(store.view.things[sizing.target]) ? html`<${Sideways} class="foes wordy" around="grow">${parts}<//>` : parts}
      ${offers.approach && html`<${OfferButton} offer=${offers.approach} class="strike" then=${() => arrive(sizing)} />`}
      ${!(ones.length || offers.approach) && html`<p class="quiet">${unpaid ?? once[once.length - 1].why_not}.</p>`}
    </fieldset>`;
}
