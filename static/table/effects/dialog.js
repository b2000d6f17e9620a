/** Giving a piece an effect, or keeping one as a switch: one of the usual ones, or of her own making. */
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

/** An effect that is picked from a list, and then changed. */
function useEffectDraft() {
  const [start, setStart] = useState(/** @type {Effect | null} */ (null));
  const [effect, setEffect] = useState(BLANK_EFFECT);
  const [problem, heed] = useRefusal();
  return {
    start,
    effect,
    problem,
    named: { ...effect, name: effect.name.trim() || "Effect" },
    /** @param {Partial<Effect>} fields */
    change: (fields) => setEffect((now) => ({ ...now, ...fields })),
    /** @param {Effect} picked */
    pick(picked) {
      setStart(picked);
      setEffect(picked);
      heed(null);
    },
    /** @param {ReturnType<typeof send>} reply */
    async closeAfter(reply) {
      heed(reply);
      if ((await reply).ok) closeDialog();
    },
  };
}

/** @typedef {ReturnType<typeof useEffectDraft>} Draft */

const stock = () => [...(store.catalogue?.effects ?? []), BLANK_EFFECT];

/** @param {{label: string, effects: Effect[], draft: Draft}} props */
const Choices = ({ label, effects, draft }) =>
  html`<div class="chips" role="group" aria-label=${label}>
    ${effects.map(
      (one) =>
        html`<button aria-pressed=${draft.start === one} onClick=${() => draft.pick(one)}>${one.name || "My own"}</button>`,
    )}
  </div>`;

/** More fields go in as children. @param {{draft: Draft, open?: boolean, children?: unknown}} props */
const Fields = ({ draft: { start, effect, change, problem }, open, children }) =>
  html`<div class="fields" key=${start}>
      <${Field} label="Name (all see it)" type="text" maxlength="80" placeholder="Effect" value=${effect.name}
        onChange=${(/** @type {string} */ name) => change({ name })} />
      <${Field} label="Rounds (empty: it stays)" ...${limitsOf("effect", "rounds")} value=${effect.rounds}
        onChange=${(/** @type {number | null} */ rounds) => change({ rounds })} />
      ${children}
    </div>
    <details key=${`${start?.name} fields`} open=${open || !start?.name}>
      <summary>${effectLine(effect) || "What it does"}</summary>
      <div class="stack"><${EffectFields} effect=${effect} change=${change} /></div>
    </details>
    <${Problem} text=${problem} />`;

/** @param {{thing: Thing}} props */
export function GiveEffect({ thing }) {
  const draft = useEffectDraft();
  const choices = bearers(thing);
  const [to, setTo] = useState(choices[0][0]);
  const pullers = to ? to.split(",").map(Number) : [];
  const give = () =>
    draft.closeAfter(send("give_effect", { id: thing.id, effect: draft.named, pullers }));
  return html`<${Dialog} title="An effect for ${thing.name}" onClose=${closeDialog}>
    <${Choices} label="Start from" effects=${stock()} draft=${draft} />
    ${
      draft.start &&
      html`<${Fields} draft=${draft}>
          ${choices.length > 1 && html`<${Select} label="Who gets it" value=${to} options=${choices} onChange=${setTo} />`}
        <//>
        <button class="primary" onClick=${give}>Give it</button>`
    }
  <//>`;
}

/** @param {{id: string}} props */
export function EditSwitches({ id }) {
  const draft = useEffectDraft();
  const [{ name, switches = [] }] = useState(store.view.things[id]);
  const old = switches.find((one) => one === draft.start)?.name;
  const others = stock().filter((one) => !switches.some((own) => own.name === one.name));
  const keep = () =>
    draft.closeAfter(send("keep_switch", { id, effect: draft.named, instead_of: old }));
  return html`<${Dialog} title="Switches of ${name}" onClose=${closeDialog}>
    ${switches.length > 0 && html`<p class="quiet">Change one:</p><${Choices} label="Change one" effects=${switches} draft=${draft} />`}
    ${
      !old &&
      html`<p class="quiet">Make one once, and a tap turns it on or off. Start from:</p>
        <${Choices} label="Start from" effects=${others} draft=${draft} />`
    }
    ${
      draft.start &&
      html`<${Fields} draft=${draft} open=${Boolean(old)} />
        <div class="options">
          ${old && html`<button onClick=${() => draft.closeAfter(send("drop_switch", { id, name: old }))}>Remove it</button>`}
          <button class="primary" onClick=${keep}>Keep it</button>
        </div>`
    }
  <//>`;
}
