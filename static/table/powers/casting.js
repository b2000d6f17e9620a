/** The dock while a power is aimed. */

import { bounds } from "../../board/geometry.js";
import { IconButton } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { percent, titled } from "../../lib/words.js";
import { html, useEffect } from "../../vendor/preact.js";
import { Heading, warning } from "../dock/heading.js";
import { numbered, Sideways } from "../dock/sideways.js";
import { follow, followAction, getCamera } from "../stage/following.js";
import { rideOf } from "../stage/framing.js";
import { ask } from "../state/connection.js";
import { begun, end, jot } from "../state/interaction.js";
import { store } from "../state/store.js";
import { aimAtAll, aimAtThing, aimPower, cast, meant, powerInHand } from "./aiming.js";
import { powerLine } from "./words.js";

/** @import {Aimed, OfferView, Power, Rect, Sent} from "../../types.js" */

loadStyles("on-foot");

const MOST_NAMED = 4;

/** @param {{name: string}[]} some */
function named(some) {
  const names = some.slice(0, MOST_NAMED).map(({ name }) => name);
  return (
    names.join(", ") + (some.length > MOST_NAMED ? ` and ${some.length - MOST_NAMED} more` : "")
  );
}

/** @param {Power} power @param {Aimed} [aimed] */
function reaches({ shape, wall, hazard, by_hand, gist, save }, aimed) {
  if (by_hand && !gist) return "";
  if (!aimed?.offer) return shape === "targets" ? "Tap a target." : "Tap where it goes.";
  const { offer, shares } = aimed;
  const caught = aimed.caught.map((one) => {
    const share = shares.find(({ id }) => id === one.id);
    return share ? { ...one, name: `${one.name} ×${share.count}` } : one;
  });
  if (offer.why_not) return warning(offer.why_not);
  // The table cannot tell whether such a spell helps or harms.
  if (gist && !save) return caught.length ? `Reaches ${named(caught)}.` : "";
  const [friends, foes] = [caught.filter(({ friend }) => friend), caught.filter(({ foe }) => foe)];
  const others = caught.filter(({ friend, foe }) => !(friend || foe));
  const found = others.length
    ? `Reaches ${named(others)}.`
    : !(wall || hazard?.fog || shape === "place" || caught.length) && "Reaches nobody.";
  return html`${found} ${aimed.passed_over && warning(aimed.passed_over)}
    ${friends.length > 0 && warning(`Catches your own side: ${named(friends)}`)}
    ${foes.length > 0 && warning(`Helps the foe: ${named(foes)}`)}`;
}

/** @param {OfferView} offer */
const terms = ({ objection, dc, chance, effect, cost }) =>
  objection ??
  [
    dc !== undefined && `concentration ${chance === undefined ? `DC ${dc}` : percent(chance)}`,
    effect,
    cost,
  ]
    .filter(Boolean)
    .join(" · ");

/** They have buttons, since they may be small on the board, or off it. @param {Aimed} [aimed] */
const likely = (aimed) =>
  (aimed?.likely ?? []).flatMap(({ id, feet }) => {
    const thing = store.view.things[id];
    const known = !aimed?.hostile && thing?.hp !== undefined;
    return thing ? { thing, note: known ? `${thing.hp} of ${thing.max_hp} hp` : `${feet} ft` } : [];
  });

/** A tap on one adds the walk that reaches her. @param {{aimed?: Aimed}} props */
function LeftOut({ aimed }) {
  const some = (aimed?.left_out ?? []).filter(({ id }) => store.view.things[id]);
  if (!some.length) return null;
  return html`<${Sideways} class="foes" label="Hurt, and outside it">
    ${some.map(({ id, feet }) => {
      const thing = store.view.things[id];
      const tried = meant().includes(id) && !begun("casting")?.asking;
      return html`<button key=${id} class="offer" disabled=${tried} onClick=${() => aimAtThing(thing)}>
        ${numbered(`Reach ${thing.name}`)}
        <small>${feet} ft away, ${tried ? "too far for one move" : "hurt and outside it"}</small>
      </button>`;
    })}
  <//>`;
}

/** A tap moves a missile or a ray to that target from another. @param {{aimed?: Aimed, pointing: Sent.Pointing}} props */
function Shares({ aimed, pointing: { id: caster, power } }) {
  const some = (aimed?.shares ?? []).filter(({ id, more }) => more.length && store.view.things[id]);
  if (!some.length || aimed?.offer?.why_not) return null;
  return html`<${Sideways} class="chips stance" label="Share them out">
    ${some.map(
      ({ id, more }) =>
        html`<button key=${id} onClick=${() => aimPower({ id: caster, power, targets: more })}>${numbered(`One more at ${store.view.things[id].name}`)}</button>`,
    )}
  <//>`;
}

/** In a foe's reach there are two, and the `spare` one is the less likely.
 * @param {{offer: OfferView, threatened: unknown, spare?: boolean}} props */
function CastButton({ offer, threatened, spare }) {
  if (offer.why_not || offer.command.type !== "cast") return null;
  const { power, walk_to, defensively } = offer.command;
  const verb = typeof power.level === "number" ? "cast" : "use";
  const how = defensively ? "defensively" : threatened ? "and provoke" : "it";
  const kind = offer.objection ? "greyed" : spare ? "" : "primary";
  return html`<button class="offer ${kind}" data-default=${spare ? undefined : ""} onClick=${() => cast(offer)}>
    <span>${walk_to ? `Walk up and ${verb}` : titled(verb)} ${how}</span>
    <small>${terms(threatened ? { ...offer, cost: defensively ? undefined : "a hit may spoil it" } : offer)}</small>
  </button>`;
}

/** The fewest pixels to a square at which an area can still be aimed. */
const AIMABLE = 12;

/** With the caster and what she rides, unless it lies too far from them.
 * @param {Rect[]} area */
function showArea(area) {
  const caster = store.view.things[begun("casting")?.pointing.id ?? ""];
  const both = bounds(caster ? [...area, rideOf(caster)] : area, 1);
  const { width = 0, height = 0 } = getCamera()?.clearing() ?? {};
  follow(Math.min(width / both[2], height / both[3]) >= AIMABLE ? both : bounds(area, 1));
}

export function Casting() {
  const [casting, power] = [begun("casting"), powerInHand()];
  const { pointing, aimed } = casting ?? {};
  useEffect(() => jot({ pointing }), [pointing]);
  useEffect(
    () => () => {
      ask("cast", null);
      jot({ pointing: undefined });
    },
    [],
  );
  useEffect(followAction, [pointing?.power, Boolean(aimed)]);
  const shown = [...(aimed?.blocks ?? []), ...(aimed?.caught ?? []).map(({ rect }) => rect)];
  useEffect(() => void (shown.length && showArea(shown)), [pointing?.thing && aimed]);
  if (!(pointing && power)) return null;
  const [caster, offer, other] = [store.view.things[pointing.id], aimed?.offer, aimed?.otherwise];
  const placed = power.range > 0 || ["cone", "line"].includes(power.shape);
  const forAll = power.shape === "targets" && power.targets > 1 && aimed && !aimed.hostile;
  const note = [
    `${titled(powerLine(power))}.`,
    power.unplayed && !power.by_hand && `Not played: ${power.unplayed}.`,
  ]
    .filter(Boolean)
    .join(" ");
  return html`<${Heading} prompt=${store.view.prompt} who=${caster} title=${power.name} note=${note}>
      <${IconButton} icon="x" label="Never mind" class="bare" onClick=${() => end()} />
    <//>
    ${
      placed &&
      html`<${Sideways} class="foes" label="Aim at">
        ${forAll && html`<button class="offer strike" onClick=${aimAtAll}><span>Everyone</span> <small>${power.apart ? "it can take" : "in range"}</small></button>`}
        ${likely(aimed).map(
          ({ thing, note }) =>
            html`<button key=${thing.id} class="offer strike" aria-pressed=${meant().includes(thing.id)}
              onClick=${() => aimAtThing(thing)}>
              ${numbered(thing.name)} <small>${note}</small>
            </button>`,
        )}
      <//>`
    }
    ${!placed && html`<${LeftOut} aimed=${aimed} />`}
    <${Shares} aimed=${aimed} pointing=${pointing} />
    <div class="options casting">
      <p class="grow" role="status">${reaches(power, aimed)}</p>
      ${power.shape === "wall" && offer && html`<button onClick=${() => aimPower({ ...pointing, turned: !pointing.turned })}>Turn it</button>`}
      ${other && html`<${CastButton} offer=${other} threatened spare />`}
      ${offer && html`<${CastButton} offer=${offer} threatened=${other} />`}
    </div>`;
}
