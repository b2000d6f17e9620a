/** What a driver may settle before she picks a card. */

import { Dialog, Field, Select, Switch } from "../../lib/controls.js";
import { html } from "../../vendor/preact.js";
import { isReferee, store } from "../state/store.js";
import { WaitButtons } from "./heading.js";

/** @import {Hand, Sent} from "../../types.js" */

/** @typedef {Omit<Sent.Declaration, "vehicle" | "action">} Settings */

const CLIMBS = [100, 50, 40, 30, 20, 15, 10, 5, 0, -5, -10, -15, -20, -30, -40, -50, -100, -200];

/** @param {{now: number, wanted?: number | null, onChange: (altitude: number | null) => void}} props */
export function Altitude({ now, wanted, onChange }) {
  const levels = new Set(CLIMBS.map((by) => Math.max(now + by, 0)));
  const options = [...levels].map((level) =>
    level === now
      ? [null, `Level at ${now}`]
      : [level, `${level > now ? "Climb" : "Dive"} toward ${level}`],
  );
  return html`<${Select} bare label="Altitude" value=${wanted ?? null} options=${options} onChange=${onChange} />`;
}

/** @param {{hand: Hand, bare?: boolean, change: (fields: Settings) => void}} props */
export const Propulsion = ({ hand, bare, change }) =>
  html`<${Select} bare=${bare} label="Propulsion" value=${hand.mode}
    options=${hand.modes.map(({ name, why_not }) => [name, why_not ? `${name}: ${why_not}` : name, Boolean(why_not)])}
    onChange=${(/** @type {string} */ mode) => change({ mode })} />`;

/**
 * @param {{hand: Hand, foes: string[], diving: boolean, settings: Settings, change: (fields: Settings) => void,
 *   keep: boolean, onKeep: (keep: boolean) => void, onClose: () => void}} props
 */
export function MoreOptions({ hand, foes, diving, settings, change, keep, onKeep, onClose }) {
  return html`<${Dialog} title="Before the roll" onClose=${onClose}>
    <div class="fields">
      <${Field} label="Helpers who aid" min="0" max="1000" value=${settings.aid ?? 0}
        onChange=${(/** @type {number} */ aid) => change({ aid: aid || undefined })} />
      ${hand.modes.length > 0 && html`<${Propulsion} hand=${hand} change=${change} />`}
      ${
        foes.length > 1 &&
        html`<${Select} label="Make Way against" value=${settings.against ?? foes[0]}
          options=${foes.map((id) => [id, store.view.things[id].name])}
          onChange=${(/** @type {string} */ against) => change({ against })} />`
      }
      ${
        diving &&
        html`<${Field} label="Extra ft in the dive" min="0" max="1000" step="5" value=${settings.dive_extra ?? 0}
          onChange=${(/** @type {number} */ feet) => change({ dive_extra: feet || undefined })} />`
      }
      ${
        isReferee() &&
        html`<${Field} label="Change the DC by" min="-1000" max="1000" value=${settings.dc_modifier ?? 0}
            onChange=${(/** @type {number} */ by) => change({ dc_modifier: by || undefined })} />
          <${Select} label="Result" value=${settings.verdict ?? null}
            options=${[[null, "As rolled"], [true, "Success"], [false, "Failure"]]}
            onChange=${(/** @type {boolean | null} */ verdict) => change({ verdict })} />`
      }
    </div>
    <${Switch} label="Use Wisdom, not the driving skill" on=${settings.use_wisdom}
      onChange=${(/** @type {boolean} */ on) => change({ use_wisdom: on || undefined })} />
    <${Switch} label="Keep the turn after the move" hint="to attack, or to move on deck" on=${keep} onChange=${onKeep} />
    <details>
      <summary>Act later, and let the vehicle run out of control</summary>
      <${WaitButtons} after=${onClose} />
    </details>
    <button class="primary" onClick=${onClose}>Done</button>
  <//>`;
}
