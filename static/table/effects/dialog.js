/** Giving a piece an effect: one of the usual ones, or one of her own making. */
import { Dialog, Field, Select } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { Problem, useRefusal } from "../../lib/refusals.js";
import { html, useState } from "../../vendor/preact.js";
import { limitsOf } from "../figures/limits.js";
import { send } from "../state/connection.js";
import { closeDialog, store } from "../state/store.js";
import { BLANK_EFFECT, EffectFields } from "./form.js";
import { effectLine } from "./words.js";

/** @import {Effect, Thing} from "../../types.js" */

loadStyles("effects");

/** Who can get it: the team as a whole comes first. @param {Thing} thing @returns {[string, string][]} */
function bearers({ name, pullers = [] }) {
  /** @type {[string, string][]} */
  const each = pullers.map((one, n) => [`${n}`, one.name]);
  if (each.length > 1) each.unshift([each.map(([n]) => n).join(), "The team"]);
  return [...each, ["", name]];
}

/** @param {{thing: Thing}} props */
export function GiveEffect({ thing }) {
  const stock = store.catalogue?.effects ?? [];
  const [start, setStart] = useState(/** @type {Effect | null} */ (null));
  const [effect, setEffect] = useState(BLANK_EFFECT);
  const choices = bearers(thing);
  const [to, setTo] = useState(choices[0][0]);
  const [problem, heed] = useRefusal();
  /** @param {Partial<Effect>} fields */
  const change = (fields) => setEffect((now) => ({ ...now, ...fields }));
  /** @param {Effect} picked */
  function pick(picked) {
    setStart(picked);
    setEffect(picked);
    heed(null);
  }
  async function give() {
    const pullers = to ? to.split(",").map(Number) : [];
    const named = { ...effect, name: effect.name.trim() || "Effect" };
    const reply = send("give_effect", { id: thing.id, effect: named, pullers });
    heed(reply);
    if ((await reply).ok) closeDialog();
  }
  return html`<${Dialog} title="An effect for ${thing.name}" onClose=${closeDialog}>
    <div class="chips" role="group" aria-label="Start from">
      ${[...stock, BLANK_EFFECT].map(
        (one) =>
          html`<button aria-pressed=${start === one} onClick=${() => pick(one)}>${one.name || "My own"}</button>`,
      )}
    </div>
    ${
      start &&
      html`<div class="fields" key=${start}>
          <${Field} label="Name (all see it)" type="text" maxlength="80" placeholder="Effect" value=${effect.name}
            onChange=${(/** @type {string} */ name) => change({ name })} />
          <${Field} label="Rounds (empty: it stays)" ...${limitsOf("effect", "rounds")} value=${effect.rounds}
            onChange=${(/** @type {number | null} */ rounds) => change({ rounds })} />
          ${choices.length > 1 && html`<${Select} label="Who gets it" value=${to} options=${choices} onChange=${setTo} />`}
        </div>
        <details key=${`${start.name} fields`} open=${!start.name}>
          <summary>${effectLine(effect) || "What it does"}</summary>
          <div class="stack"><${EffectFields} effect=${effect} change=${change} /></div>
        </details>
        <${Problem} text=${problem} />
        <button class="primary" onClick=${give}>Give it</button>`
    }
  <//>`;
}
