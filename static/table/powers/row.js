/** Her powers in the dock, the greatest first. Those that she cannot pay for are under "All". */

import { html, useEffect } from "../../vendor/preact.js";
import { Sideways } from "../dock/sideways.js";
import { openPowers } from "../state/on-foot.js";
import { store } from "../state/store.js";
import { aimPower, toward } from "./aiming.js";
import { usesLine } from "./words.js";

/** @import {Thing} from "../../types.js" */

const MOST = 12;

/** @type {(one: import("../../types.js").Power, other: import("../../types.js").Power) => boolean} */
const isFormOf = (one, other) =>
  one.level === other.level && one.name.split(" (")[0] === other.name.split(" (")[0];

/** With a foe in her sights, it has `only` those that are for foes, and a tap aims one `at` him.
 * @param {{creature: Thing, greyed: (string | null)[], only?: number[], at?: Thing}} props */
export function PowerRow({ creature: { id, powers = [], effects = [] }, greyed, only, at }) {
  // Only a reload leaves an aim in the draft.
  useEffect(() => void (store.draft.pointing && aimPower(store.draft.pointing)), []);
  const running = effects.map(({ name }) => name);
  const paid = powers
    .map((power, n) => ({ power, n }))
    .filter(({ n }) => !greyed[n] && (!only || only.includes(n)));
  if (!paid.length) return null;
  /** @param {import("../../types.js").Power} power */
  const lasts = (power) => Boolean(power.sustained) && running.includes(power.name);
  /** As "Channel: harm undead" is. @param {import("../../types.js").Power} power */
  const isSecondUse = ({ name }) =>
    powers.find((one) => one.name.split(": ")[0] === name.split(": ")[0])?.name !== name;
  /** What is under way comes first, and what she carries after her spells. @param {import("../../types.js").Power} power */
  const rank = (power) =>
    lasts(power) ? 11 : power.consumed || isSecondUse(power) ? 0.5 : (power.level ?? 10);
  const open = paid
    .filter(({ power }) => !power.by_hand)
    .filter(({ power }) => power.range || !running.includes(power.effect?.name ?? ""))
    // Of one spell in several forms, as resist energy is, the rest are under "All".
    .filter(({ power }, n, all) => n === all.findIndex((one) => isFormOf(one.power, power)))
    .sort((a, b) => rank(b.power) - rank(a.power));
  /** A spell may be prepared at two levels. @param {import("../../types.js").Power} power */
  const levelOf = (power) =>
    powers.some((other) => other.name === power.name && other.level !== power.level) &&
    power.level !== null &&
    `level ${power.level}`;
  return html`<${Sideways} class="foes powers" label="Cast">
    ${open.slice(0, MOST).map(
      ({ power, n }) =>
        html`<button key=${n} class="offer" onClick=${() => aimPower({ id, power: n, ...(at && toward(power, at)) })}>
          <span>${power.name}</span> <small>${[levelOf(power), lasts(power) ? "again" : usesLine(power)].filter(Boolean).join(" · ")}</small>
        </button>`,
    )}
    <button onClick=${() => openPowers(id)}>All…</button>
  <//>`;
}
