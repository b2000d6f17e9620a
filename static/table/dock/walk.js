/** A creature's turn: she taps what she means, and the dock offers it. */

import { Dialog, IconButton } from "../../lib/controls.js";
import { hazardLine } from "../../lib/hazards.js";
import { isPhone } from "../../lib/screen-size.js";
import { counted, listed, percent } from "../../lib/words.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { SwitchChip } from "../effects/switches.js";
import { followAction, getCamera } from "../stage/following.js";
import { ask, send } from "../state/connection.js";
import { begun, end } from "../state/interaction.js";
import { aimAt, aimWalk, dropAt, openPowers, takeWalk, walker } from "../state/on-foot.js";
import { currentTurn, isGm, isMine, store, update } from "../state/store.js";
import { unless } from "./anyway.js";
import { CardButton } from "./card-button.js";
import { Heading, WaitButtons } from "./heading.js";
import { OfferButton } from "./offers.js";
import { numbered, Sideways } from "./sideways.js";
import { layBank, PowerRow, Target } from "./target.js";

/** @import {ActionsLeft, Measure, OfferView, Sent, Thing, WalkPrompt} from "../../types.js" */

/** The feet that one tap takes a flyer up or down. */
const CLIMB = 10;

/** @param {{prompt: WalkPrompt}} props */
export function Walk({ prompt }) {
  const { things } = store.view;
  const [walk, target] = [begun("walking"), begun("targeting")];
  const moving = walker();
  const [more, setMore] = useState(false);
  const close = () => setMore(false);
  useEffect(() => {
    if (!moving) return;
    let wanted = true;
    ask("ranges", { id: moving.id }).then((reply) => {
      if (wanted && reply.ok)
        update({ foes: reply.foes, marks: reply.marks ?? [], sight: getCamera()?.visible });
    });
    return () => {
      wanted = false;
    };
  }, [moving?.id, things]);

  if (moving && target?.offers && things[target.sizing.target])
    return html`<${Target} prompt=${prompt} creature=${moving} ...${target} />`;
  const begunTurn = prompt.walked.length > 0;
  const left = prompt.prospects[moving?.id ?? ""]?.left;
  const mayWait = !left?.readied && (!begunTurn || left?.standard);
  const title = moving?.name ?? currentTurn(store.view)?.name;
  return html`<${Heading} prompt=${prompt} who=${moving} title=${title} note=${moving && noteFor(prompt, moving)}>
      <${CardButton} id=${walk?.onto} />
      ${mayWait && html`<${IconButton} icon="settings" label="More options" class="bare" onClick=${() => setMore(true)} />`}
    <//>
    ${more && html`<${Dialog} title="Act later" onClose=${close}><${WaitButtons} after=${close} onlyReady=${begunTurn} /><//>`}
    ${
      moving && walk
        ? html`<${Destination} ...${walk} flies=${prompt.prospects[moving.id]?.flies} />`
        : html`<${Standing} prompt=${prompt} creature=${moving} />`
    }`;
}

/** Its driver has the turn, and no course to choose. @param {Thing} deck @param {boolean} acted */
function whyParked({ name, new_driver, sits_out }, acted) {
  if (new_driver) return `${name} sits out this turn and the next, as control changes hands.`;
  if (sits_out) return `${name} sits out a new driver’s first turn, and can move next round.`;
  return !acted && `${name} sits this turn out.`;
}

/** @param {WalkPrompt} prompt @param {Thing} creature */
function noteFor({ walkers, walked, parked, prospects }, creature) {
  const measure = begun("walking")?.measure;
  if (measure) {
    const crossed = measure.hazards
      .map((id) => store.view.things[id])
      .map(({ name, hazard }) => (hazard ? ` Through ${name}: ${hazardLine(hazard)}.` : ""));
    const foes = measure.provokes.map((id) => store.view.things[id]?.name ?? "");
    return [
      measure.walked
        ? `${measure.feet - measure.walked} ft more, which makes ${measure.feet} ft this turn.`
        : `${measure.feet} ft in all.`,
      measure.withdraws && " A withdrawal: the first square is safe.",
      foes.length > 0 && ` ${listed(foes)} may strike on the way.`,
      ...crossed,
    ]
      .filter(Boolean)
      .join("");
  }
  const { flies, to_ride, left, tip } = prospects[creature.id] ?? {};
  const verb = flies ? "fly" : creature.mount ? "ride" : "walk";
  const deck = store.view.things[creature.aboard ?? ""];
  return [
    parked && deck && whyParked(deck, walked.includes(creature.id)),
    left?.readied && !walked.includes(creature.id) && "Readied: one action.",
    left?.blows && `${counted(left.blows, "blow")} of a full attack left.`,
    left && !(left.standard || left.move || left.feet || left.blows)
      ? "No action is left."
      : store.foes.length && (!left || left.standard || left.blows)
        ? `Tap a foe, or a square to ${verb} to.`
        : `Tap a square to ${verb} to.`,
    tip,
    typeof to_ride === "number" && `The mount has ${to_ride} ft left.`,
    walkers.length > 1 && "Tap another of the group to switch.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {{left: ActionsLeft}} props */
const Left = ({ left }) =>
  html`<ul class="actions-left" aria-label="Actions left">
    ${
      /** @type {const} */ (["standard", "move", "swift"]).map((action) =>
        // Her move is begun, and she can still walk the rest of it.
        action === "move" && !(left.move || left.standard) && left.feet
          ? html`<li class="begun">${left.feet} ft left</li>`
          : html`<li class=${left[action] ? "" : "spent"}>${action}${!left[action] && html`<span class="unseen"> spent</span>`}</li>`,
      )
    }
  </ul>`;

/** It shows before the way is measured, or a quick Enter would end the turn instead.
 * @param {{id: string, to: number[], onto?: string, altitude?: number, measure?: Measure, flies?: boolean}} props */
function Destination({ id, to, onto, altitude, measure, flies }) {
  const height = altitude ?? measure?.altitude ?? 0;
  /** @param {number} by */
  const climb = (by) => () => aimWalk(id, to, onto, Math.max(height + by, 0));
  const heights =
    flies &&
    html`<div class="height row" role="group" aria-label="Height">
      <button aria-label="Lower" disabled=${!height} onClick=${climb(-CLIMB)}>−</button>
      <output>${height} ft up</output>
      <button aria-label="Higher" onClick=${climb(CLIMB)}>+</button>
    </div>`;
  const leap = measure?.leap;
  const move = () => (measure ? unless(measure.objection, takeWalk) : dropAt(id, to));
  const back = html`<button onClick=${() => end()}>Stay</button>`;
  const ways = measure?.safer.map((offer) => html`<${OfferButton} offer=${offer} />`) ?? [];
  const safer = ways.length > 0 && html`<div class="options safer">${ways}</div>`;
  if (leap)
    return html`${safer}<div class="options">${back}${heights}<${OfferButton} offer=${leap} class="primary" /></div>`;
  return html`${safer}<div class="options">
    ${back}${heights}
    <button class="offer ${measure?.objection ? "greyed" : "primary"}" data-default onClick=${move}>
      <span>Move here</span> <small>${measure?.objection ?? measure?.cost}</small>
    </button>
  </div>`;
}

/** In feet. A foe so near comes before any job but a fire, as all do once she can board.
 * The boarding comes before them, unless one is on her own deck. */
const CLOSE = 30;

/** What her ship needs of her, and a boarding, share a row with her foes, while her turn can pay for it. */
const JOBS = ["lay_and_fire", "fight_fire", "cast", "aid_pilot"];

/** A phone's row has no room for the risks of a leap, so a tap shows them first.
 * @param {{offer: OfferView, class: string}} props */
function Boarding({ offer, class: kind }) {
  const { command, label, chance, bonus, cost } = offer;
  if (!(isPhone() && bonus?.length && command.type === "walk"))
    return html`<${OfferButton} offer=${offer} class=${kind} />`;
  return html`<button class="offer ${kind}" onClick=${() => aimWalk(command.id, [command.x, command.y])}>
    <span>${label}…</span> <small>${chance === undefined ? cost : percent(chance)}</small>
  </button>`;
}

/** A tap asks which part of the ship it is for. @param {{offer: OfferView, command: Sent.LayAndFire}} props */
const Laying = ({ offer: { label, effect = "" }, command: { id, target } }) =>
  html`<button class="offer job" onClick=${() => layBank({ id, target })}>
    <span>${label}…</span> <small>${effect.split(",")[0]}</small>
  </button>`;

/** For whoever knows its figures. @param {Thing} foe */
const hurt = ({ hp, max_hp }) => (hp !== undefined && hp !== max_hp ? ` · ${hp} hp` : "");

/** @param {{prompt: WalkPrompt, creature: Thing | null}} props */
function Standing({ prompt, creature }) {
  const { things } = store.view;
  const turn = currentTurn(store.view);
  const prospects = prompt.prospects[creature?.id ?? ""];
  const { offers = [], left = null, powers = [] } = prospects ?? {};
  const hiding = isGm() && turn?.members.some((id) => things[id]?.hidden);
  const next = prompt.walkers
    .filter((id) => !prompt.by_tactic.includes(id))
    .find((id) => id !== creature?.id && !prompt.walked.includes(id) && isMine(things[id]));
  // A bank has its own ranges, which are not hers.
  const near = begun("aiming") ? [] : store.foes.filter(({ id }) => things[id]);
  const marks = store.marks.filter(({ id }) => near.length && things[id]);
  // Once two ships lie together, or within her shot, those aboard matter more than the hull.
  const ships = marks
    .map(({ id }) => things[id].aboard)
    .filter((id) => things[id ?? ""]?.travels !== "land");
  const { lashed_to = [], hooked = [], speed } = things[creature?.aboard ?? ""] ?? {};
  const decks = [...lashed_to, ...hooked, ...ships, ...near.map(({ id }) => things[id].aboard)];
  const hulls = near.filter(({ id }) => decks.includes(id));
  const foes = [...near.filter((foe) => !hulls.includes(foe)), ...marks, ...hulls];
  const others = offers.filter(
    ({ command: { type } }) => !(JOBS.includes(type) || (type === "walk" && creature?.aboard)),
  );
  const duties = offers.filter((offer) => !(others.includes(offer) || offer.objection));
  const jobs = duties.filter(({ why_not }) => !why_not);
  const waiting = duties.filter(({ why_not }) => why_not);
  const boarding = jobs.some(({ command }) => command.type === "walk");
  const beset = near.some(({ id }) => things[id].aboard === creature?.aboard);
  /** @param {string} id @param {number} feet */
  const leads = (id, feet) => !decks.includes(id) && (feet <= CLOSE || boarding);
  /** @param {OfferView} job */
  const rank = ({ command: { type } }) =>
    type === "fight_fire" ? "close" : type === "aid_pilot" && marks.length ? "later" : "";
  const switches = (creature?.switches ?? []).filter(({ name }) =>
    prospects?.switches.includes(name),
  );
  // A helm can wait while the deck lies still and there is a fight at hand.
  const embroiled = !speed && (lashed_to.length > 0 || near[0]?.feet <= CLOSE);
  /** @param {(typeof offers)[number]} offer */
  const presses = ({ why_not, objection, spare, command }) =>
    !(why_not || objection || spare || "target" in command || prompt.walked.length) &&
    !(embroiled && command.type === "take_reins");
  const urgent = others.some(presses);
  const done = !urgent && !(foes.length && (left?.standard || left?.blows));
  return html`${
    creature &&
    foes.length + jobs.length + switches.length > 0 &&
    html`<${Sideways} key=${creature.id} class="foes">
      ${switches.map((effect) => html`<${SwitchChip} key=${effect.name} creature=${creature} effect=${effect} />`)}
      ${
        jobs.length > 0 &&
        html`<div role="group" aria-label="Work aboard">
          ${jobs.map((job) =>
            job.command.type === "walk"
              ? html`<${Boarding} offer=${job} class="job ${beset ? "" : "close"}" />`
              : job.parts
                ? html`<${Laying} offer=${job} command=${job.command} />`
                : html`<${OfferButton} offer=${{ ...job, cost: undefined }} class="job ${rank(job)}" />`,
          )}
        </div>`
      }
      ${
        foes.length > 0 &&
        html`<div role="group" aria-label="Nearest foes">
          ${foes.map(
            ({ id, feet }) =>
              html`<button key=${id} class="offer strike ${leads(id, feet) ? "close" : ""}" onClick=${() => aimAt({ id: creature.id, target: id })}>
                ${numbered(things[id].name)} <small>${feet} ft${hurt(things[id])}</small>
              </button>`,
          )}
        </div>`
      }
      ${waiting.map((job) => html`<${OfferButton} offer=${job} class="job" />`)}
    <//>`
  }
    ${creature && powers.length > 0 && html`<${PowerRow} creature=${creature} greyed=${powers} onShown=${followAction} />`}
    <div class="options">
      ${left && html`<${Left} left=${left} />`}
      ${hiding && turn && html`<button onClick=${() => send("reveal", { turn: turn.key })}>Reveal</button>`}
      ${others.map((offer) => html`<${OfferButton} offer=${offer} class=${presses(offer) ? "primary" : ""} />`)}
      ${creature?.caster && !powers.length && html`<button onClick=${() => openPowers(creature.id)}>Cast…</button>`}
      ${next && html`<button onClick=${() => update({ walker: next })}>Next: ${things[next].name}</button>`}
      <button class=${done ? "primary" : ""} data-default onClick=${() => send("end_turn")}>End turn</button>
    </div>`;
}
