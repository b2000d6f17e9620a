/** The first tap: one of six cards. */

import { Icon, IconButton } from "../../lib/controls.js";
import { lazy } from "../../lib/lazy.js";
import { recall, remember } from "../../lib/remembered.js";
import { isPhone, isShortPhone } from "../../lib/screen-size.js";
import { html, useEffect, useId, useLayoutEffect, useState } from "../../vendor/preact.js";
import { ask, send } from "../state/connection.js";
import { begin, begun, cardPreview, end, interaction, jot } from "../state/interaction.js";
import { isGm, store } from "../state/store.js";
import { ActionCard, inTheWay, Outcomes } from "./action-card.js";
import { Heading } from "./heading.js";

/** @import {ActionPrompt, Amount, Card, Hand, ProspectView, Sent, Thing, VehicleView} from "../../types.js" */
/** @import {Settings} from "./before-the-roll.js" */

const Remedy = lazy(() => import("./remedy.js"), "Remedy");
const Altitude = lazy(() => import("./before-the-roll.js"), "Altitude");
const MoreOptions = lazy(() => import("./before-the-roll.js"), "MoreOptions");
const Propulsion = lazy(() => import("./before-the-roll.js"), "Propulsion");
const OfferButton = lazy(() => import("./offers.js"), "OfferButton");

/** @param {Settings} settings @param {VehicleView} vehicle */
const dives = ({ altitude }, vehicle) => (altitude ?? vehicle.altitude) < vehicle.altitude;

/** Those that she has set, and whose fields still show. @param {Settings} settings @param {VehicleView} vehicle
 * @returns {Settings} */
const statedOf = (settings, vehicle) =>
  Object.fromEntries(
    Object.entries(settings).filter(
      ([name, value]) =>
        (value ?? null) !== null && (name !== "dive_extra" || dives(settings, vehicle)),
    ),
  );

/** @param {Sent.Declaration} declared @param {boolean} keep_turn */
function drive(declared, keep_turn) {
  remember("has driven", true);
  send("drive", { declared, keep_turn });
}

/** The last card's outcomes stay until this one's come. @param {Card} card */
function preview({ action, why_not }) {
  if (why_not) end("previewing");
  else if (["driving", "previewing"].includes(interaction().kind))
    begin({ kind: "previewing", action, preview: cardPreview() });
}

/** @param {{prompt: ActionPrompt}} props */
export function Actions({ prompt }) {
  const vehicle = /** @type {VehicleView} */ (store.view.things[prompt.subject]);
  const { settings = {}, amounts = {}, keep = false } = store.draft;
  const [dealt, setDealt] = useState(/** @type {Hand & {key: string} | null} */ (null));
  const [more, setMore] = useState(false);
  const [sailsOn, sailOn] = useState(false);
  const naval = Boolean(vehicle.berth);
  const stated = statedOf(settings, vehicle);
  const adjusted = Object.keys(stated).length > 0;
  const hand = dealt?.key === prompt.key ? dealt : /** @type {Hand} */ (prompt.hand);

  // The prompt's own cards do not say what lies ahead.
  useEffect(() => {
    deal(stated).then((reply) => reply.ok && setDealt({ ...reply, key: prompt.key }));
  }, [store.draft.settings, prompt.key, prompt.hand, store.view.things, store.view.setting]);

  /** @param {Settings} wishes */
  const deal = (wishes) => ask("hand", { ...wishes, vehicle: vehicle.id, action: "uncontrolled" });

  /** What the server refuses is taken back, so that it cannot block the cards. @param {Settings} fields */
  async function change(fields) {
    jot({ settings: { ...store.draft.settings, ...fields } });
    const reply = await deal(statedOf({ ...settings, ...fields }, vehicle));
    const unset = Object.fromEntries(Object.keys(fields).map((name) => [name, undefined]));
    if (!reply.ok && store.view.prompt?.key === prompt.key)
      jot({ settings: { ...store.draft.settings, ...unset, ...settings } });
    return reply;
  }

  /** @param {Card} card */
  const choiceOf = ({ action, preferred, choices = [] }) =>
    choices.find(({ amount }) => amount === (amounts[action] ?? preferred)) ??
    choices[choices.length - 1];

  /** @param {Card} card @param {Amount} choice */
  function declared({ action, may_climb }, { amount }) {
    const level = may_climb ? {} : { altitude: null, dive_extra: 0 };
    return { ...stated, ...level, vehicle: vehicle.id, action, amount };
  }

  const previewed = hand.cards.find(({ action }) => action === begun("previewing")?.action);
  // It is asked for afresh whenever anything that it tells of has changed.
  useLayoutEffect(() => {
    if (!previewed || previewed.why_not) return end("previewing");
    const [card, choice] = [previewed, choiceOf(previewed)];
    let wanted = true;
    ask("preview", declared(card, choice)).then((reply) => {
      const now = begun("previewing");
      if (wanted && reply.ok && now?.action === card.action)
        begin({
          ...now,
          preview: { card, choice, ...reply },
        });
    });
    return () => {
      wanted = false;
    };
  }, [previewed, store.draft, store.view.things, store.view.setting]);

  /** @param {Card} card */
  function pick(card) {
    if (card.why_not) return;
    end();
    const go = () => drive(declared(card, choiceOf(card)), keep);
    if (card.objection) import("./anyway.js").then(({ unless }) => unless(card.objection, go));
    else go();
  }

  const keepGoing = hand.cards.find(({ action }) => action === "keep_going");
  const driver = store.view.things[vehicle.driver ?? ""];
  const { wind } = store.view.setting.options;
  const [ahead, ...turned] = hand.headings;
  const byWind = ahead?.facing === wind ? "downwind" : "off the wind";
  const byWater = `${ahead?.facing === vehicle.current?.toward ? "with" : "off"} the current`;
  const novice = isGm() && Boolean(vehicle.driver) && !recall("has driven", false);
  // A ship's choice of sails or oars is no rare option. A phone has room only to name it.
  const rigs = naval && hand.modes.length > 1;
  // Beside a phone's buttons, these would take many short lines.
  const below = naval && isPhone();
  const note = [
    isShortPhone() && novice && "Pick an action",
    vehicle.speed ? `Moving ${vehicle.speed} ft` : "Stopped",
    // Beside that tip, the wind or the altitude, it would take a short phone another line.
    !(isShortPhone() && (novice || ahead || hand.flies)) && hand.ahead,
    ahead?.irons && "in irons: she can only turn",
    ahead?.irons === false &&
      `top ${isShortPhone() ? "" : "speed "}${ahead.top_speed} ft ${vehicle.current ? byWater : byWind}`,
    !below && hand.tip,
    vehicle.hooked?.length && "hooked: whatever you pick, both halt side by side next round",
    vehicle.aided && "aided",
    typeof vehicle.pressed === "number" && `a foe’s Make Way sets DC ${vehicle.pressed}`,
    isGm() && driver && !isPhone() && `${driver.name} ${naval ? "pilots" : "drives"}`,
  ];
  const bad = hand.troubles.map((text) => html`<b class="bad">${text}</b>`);
  const troubles = below ? [] : bad.flatMap((one) => [" · ", one]);
  const remarks = below ? [hand.tip, ...bad].filter(Boolean) : [];
  // Hours of pursuit come before any card is worth playing.
  const sighted = prompt.offers.filter(({ command }) => command.type === "sail_ho");
  const others = prompt.offers.filter((offer) => !sighted.includes(offer));
  if (sighted.length && !sailsOn)
    return html`<${Heading} prompt=${prompt} title="A sail on the horizon" note="${vehicle.name} can give chase." />
      <div class="options">
        <button onClick=${() => sailOn(true)}>Sail on</button>
        ${sighted.map((offer) => html`<${OfferButton} offer=${offer} class="primary" />`)}
      </div>`;
  return html`
    ${cardPreview() ? html`<${Outcomes} preview=${cardPreview()} />` : html`<${FirstMove} />`}
    <${Heading} prompt=${prompt} title=${vehicle.name} note=${[note.filter(Boolean).join(" · "), ...troubles]}>
      ${vehicle.remedy && !prompt.offers.some(({ command }) => command.type === "raise_team") && html`<${Remedy} vehicle=${vehicle} />`}
      ${others.map((offer) => html`<${OfferButton} offer=${offer} />`)}
      ${
        hand.flies &&
        html`<${Altitude} now=${vehicle.altitude} wanted=${settings.altitude}
          onChange=${(/** @type {number | null} */ altitude) => change({ altitude })} />`
      }
      ${rigs && !isPhone() && html`<${Propulsion} bare hand=${hand} change=${change} />`}
      ${
        keepGoing &&
        !(keepGoing.why_not || keepGoing.objection) &&
        html`<${HoldCourse} declared=${{ ...declared(keepGoing, choiceOf(keepGoing)), hold_course: true }} keep=${keep}
          choice=${choiceOf(keepGoing)} />`
      }
      ${hand.on_foot && driver && html`<${OwnTurn} mode=${settings.mode} vehicle=${vehicle} driver=${driver} only=${hand.cards.filter(({ why_not }) => !why_not).length < 2} />`}
      ${(vehicle.hooked?.length > 0 || !vehicle.driver) && !vehicle.speed && html`<button onClick=${() => send("end_turn")}>End turn</button>`}
      ${
        rigs && isPhone()
          ? html`<button class="oars ${adjusted || keep ? "primary" : ""}" aria-label="Oars, more options"
              onClick=${() => setMore(true)}>Oars, more</button>`
          : html`<${IconButton} icon="settings" label="More options" class=${adjusted || keep ? "primary" : ""}
              onClick=${() => setMore(true)} />`
      }
    <//>
    ${remarks.length > 0 && html`<p class="remarks quiet">${remarks.flatMap((one) => [" · ", one]).slice(1)}</p>`}
    <div class="cards">
      ${hand.cards.map(
        (card, n) =>
          html`<${ActionCard} card=${card} number=${n + 1} fixed=${naval} choice=${choiceOf(card)} onPick=${() => pick(card)}
            aside=${card.action === "turn" && topSpeeds(turned, naval)}
            onPreview=${(/** @type {boolean} */ on) => (on ? preview(card) : end("previewing"))}
            onChoose=${(/** @type {Amount} */ choice) => {
              jot({ amounts: { ...amounts, [card.action]: choice.amount } });
              preview(card);
            }} />`,
      )}
    </div>
    ${
      more &&
      html`<${MoreOptions} hand=${hand} foes=${Object.keys(prompt.ranges)} diving=${dives(settings, vehicle)} settings=${settings}
        change=${change} keep=${keep} onKeep=${(/** @type {boolean} */ on) => jot({ keep: on })}
        onClose=${() => setMore(false)} />`
    }`;
}

/** What the wind makes of a turn to each side. @param {Hand["headings"]} headings @param {boolean} naval */
function topSpeeds(headings, naval) {
  if (!headings.length) return false;
  if (!naval) return `Top speed: left ${headings[0].top_speed}, right ${headings[1].top_speed}`;
  const [port, starboard] = headings.map(({ irons, top_speed }) =>
    irons ? "in irons" : `top ${top_speed} ft`,
  );
  return `Port: ${port}\nStarboard: ${starboard}`;
}

/** It takes one tap and no roll, so it says beforehand what is in the way.
 * @param {{declared: Sent.Declaration, keep: boolean, choice: Amount}} props */
function HoldCourse({ declared, keep, choice }) {
  const id = useId();
  const [meets, setMeets] = useState(/** @type {ProspectView | null} */ (null));
  useEffect(() => {
    ask("preview", declared).then((reply) => reply.ok && setMeets(reply.success));
  }, [store.view.things, JSON.stringify(declared)]);
  const ahead = meets && inTheWay(meets);
  return html`<button class="hold" title="Straight on at the same speed, with no roll" aria-describedby=${id}
    onClick=${() => drive(declared, keep)}>
    Hold course
    <small id=${id} aria-hidden="true" class=${ahead ? "ahead bad" : ""}>
      ${ahead ? html`<${Icon} name="triangle-alert" />${ahead} ahead` : (choice.then ?? choice.outlook ?? "straight, no roll")}
    </small>
  </button>`;
}

/** @param {{vehicle: VehicleView, driver: Thing, only: boolean, mode?: string | null}} props It may be the only way on. */
function OwnTurn({ vehicle: { id, name, speed }, driver, only, mode }) {
  const offer = {
    label: `Act as ${driver.name}`,
    effect: speed ? `${name} runs on uncontrolled` : "attack, cast or walk",
    command: {
      type: "drive",
      declared: { vehicle: id, action: "uncontrolled", mode },
      keep_turn: true,
    },
  };
  return html`<${OfferButton} offer=${offer} class=${only ? "primary" : "hold"} />`;
}

/** Shown until this browser has driven once. A short phone has room only for the heading's note. */
function FirstMove() {
  const [skipped, skip] = useState(false);
  const advised = store.advice || store.view.help === "proposes";
  if (
    skipped ||
    advised ||
    isShortPhone() ||
    recall("has driven", false) ||
    !isGm() ||
    store.view.prompt?.seats.length
  )
    return null;
  const dismiss = () => {
    remember("has driven", true);
    skip(true);
  };
  return html`<div class="above-dock pointer">
    <p><b>Your first move:</b> pick an action, tap where to go, then press Go.</p>
    <${IconButton} icon="x" label="Skip this tip" class="bare" onClick=${dismiss} />
  </div>`;
}
