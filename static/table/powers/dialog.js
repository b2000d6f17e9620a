/** All of a creature's powers: to use one, change one, or add another. */

import { Dialog, Field, IconButton, Select } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { ask, send } from "../state/connection.js";
import { closeDialog, store } from "../state/store.js";
import { aimPower } from "./aiming.js";
import { BLANK_POWER, PowerForm } from "./form.js";
import { powerLine, usesLine } from "./words.js";

/** @import {Power, Thing} from "../../types.js" */

loadStyles("on-foot");
loadStyles("effects");

/** @param {string} id */
export const powersDialog = (id) => () => html`<${Powers} id=${id} />`;

/** @param {{id: string}} props */
function Powers({ id }) {
  const creature = store.view.things[id];
  const [editing, setEditing] = useState(/** @type {Power | "new" | null} */ (null));
  const powers = creature?.powers;
  if (!powers) return null;
  const back = () => setEditing(null);
  if (editing === "new" || !powers.length)
    return html`<${Dialog} title="A new power for ${creature.name}" onClose=${powers.length ? back : closeDialog}>
      <${NewPower} creature=${creature} done=${back} />
    <//>`;
  if (editing)
    return html`<${Dialog} title=${editing.name} onClose=${back}>
      <${PowerForm} id=${id} start=${editing} insteadOf=${editing.name} done=${back} />
    <//>`;
  const greyed = store.view.prompt?.prospects?.[id]?.powers ?? [];
  return html`<${Dialog} title="${creature.name}’s powers" onClose=${closeDialog}>
    <ul class="power-list">
      ${powers.map(
        (power, n) =>
          html`<li key=${n}>
            <button class="offer ${greyed[n] ? "greyed" : ""}" onClick=${() => aimPower({ id, power: n })}>
              <span>${power.name}</span>
              <small>${greyed[n] ?? [usesLine(power), powerLine(power)].filter(Boolean).join(" · ")}</small>
            </button>
            <${IconButton} icon="settings" label="Change ${power.name}" class="bare" onClick=${() => setEditing(power)} />
          </li>`,
      )}
    </ul>
    <div class="options">
      <button onClick=${() => setEditing("new")}>Add a power</button>
      ${powers.some(({ used, consumed }) => used && !consumed) && html`<button onClick=${() => send("restore_powers", { id })}>A new day: all uses back</button>`}
    </div>
  <//>`;
}

/** @param {{creature: Thing, done: () => void}} props */
function NewPower({ creature: { id, powers = [], unplayed = [] }, done }) {
  const known = powers.find(({ caster_level }) => caster_level);
  const level = known?.caster_level ?? 5;
  const [training, setTraining] = useState({
    level: Math.min(level, 40),
    ability: known ? Math.min(Math.max(known.concentration - level, -5), 30) : 3,
    ray: powers.find(({ attack }) => attack !== null)?.attack ?? Math.floor(level / 2) + 2,
  });
  const [stock, setStock] = useState(/** @type {Power[]} */ ([]));
  const [name, setName] = useState("");
  useEffect(() => {
    let wanted = true;
    ask("stock", training).then((reply) => wanted && reply.ok && setStock(reply.powers));
    return () => {
      wanted = false;
    };
  }, [training]);
  /** @param {keyof typeof training} field */
  const bound = (field) => ({
    value: training[field],
    onChange: (/** @type {number} */ value) => setTraining({ ...training, [field]: value }),
  });
  const own = unplayed.filter((one) => !stock.some((power) => power.name.toLowerCase() === one));
  const picked = stock.find((one) => one.name === name);
  const blank = { ...BLANK_POWER, name: name === "*" ? "" : name };
  const start = picked ?? { ...blank, concentration: training.level + training.ability };
  const options = [
    ["", "Pick one"],
    ["*", "My own"],
    ...stock.map((one) => [one.name, one.name]),
    ...own.map((one) => [one, `${one} (fill in)`]),
  ];
  return html`<${Select} label="Power" value=${name} options=${options} onChange=${setName} />
    ${
      picked &&
      html`<div class="fields">
        <${Field} label="Caster level" required min="1" max="40" ...${bound("level")} />
        <${Field} label="Ability modifier" required min="-5" max="30" ...${bound("ability")} />
        ${picked.attack !== null && html`<${Field} label="Ranged touch" required min="-20" max="100" ...${bound("ray")} />`}
      </div>`
    }
    ${name && html`<${PowerForm} key=${JSON.stringify(start)} id=${id} start=${start} folded=${Boolean(picked)} done=${done} />`}`;
}
