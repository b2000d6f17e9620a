/** The short form of one power. It is remembered on the creature. */

import { Field, Form, Select, Switch } from "../../lib/controls.js";
import { html, useState } from "../../vendor/preact.js";
import { BLANK_EFFECT, DoseFields, EffectFields, SaveFields } from "../effects/form.js";
import { worded } from "../figures/chips.js";
import { send } from "../state/connection.js";
import { HazardFields, NEW_HAZARD } from "./hazard-fields.js";
import { powerLine } from "./words.js";

/** @import {Effect, Power, Shape} from "../../types.js" */
/** @typedef {{power: Power, change: (fields: Partial<Power>) => void}} Props */

/** @type {Power} */
export const BLANK_POWER = {
  ...{
    name: "",
    shape: "targets",
    size: 0,
    range: 30,
    increment: 0,
    targets: 1,
    times: 1,
    once: 0,
  },
  ...{ damage: "", energy: null, heals: "", save: null, victims: "all", attack: null },
  ...{ effect: null, parts: [], affects: "anything", hazard: null, wall: null, kind: "" },
  ...{ level: 1, concentration: 0, caster_level: null, action: "standard", unplayed: "" },
  ...{ uses: null, used: 0, pool: "", recharge: "", ready_in: 0, consumed: false },
  ...{ touch: true, lesser: null, outlasts: false, trips: false, dispels: 0, hit_dice: null },
  ...{ mental: false, hit_dice_in_all: null, sustained: null, by_hand: false, gist: "" },
  ...{ spares: 0, conjured: false, apart: 0 },
};
const SHAPES = worded(["targets", "burst", "cone", "line", "wall", "place"]);
const ACTIONS = worded(["standard", "move", "swift", "free", "full"]);
const VICTIMS = worded(["all", "allies", "foes", "others"]);
const NEW_WALL = { hp: 30, hardness: 8, rises: 10, rounds: null };

/** @param {{id: string, start: Power, insteadOf?: string, folded?: boolean, done: () => void}} props */
export function PowerForm({ id, start, insteadOf, folded, done }) {
  const [power, setPower] = useState(
    start.by_hand
      ? {
          ...start,
          by_hand: false,
          unplayed: "",
          gist: "",
          ...(!start.gist && { range: 30, targets: 1 }),
        }
      : start,
  );
  /** @param {Partial<Power>} fields */
  const change = (fields) => setPower((old) => ({ ...old, ...fields }));
  async function keep() {
    const effect = power.effect && { ...power.effect, name: power.effect.name || power.name };
    const reply = await send("keep_power", {
      id,
      power: { ...power, effect },
      instead_of: insteadOf,
    });
    if (reply.ok) done();
    return reply;
  }
  const drop = () => send("drop_power", { id, name: start.name }).then(done);
  const fields = html`<${Fields} power=${power} change=${change} />`;
  return html`<${Form} class="stack" onSubmit=${keep}>
    ${folded ? html`<details><summary>${powerLine(power) || "Its figures"}</summary><div class="stack">${fields}</div></details>` : fields}
    <div class="options">
      ${insteadOf && html`<button type="button" onClick=${drop}>Remove it</button>`}
      <button class="primary">Keep it</button>
    </div>
  <//>`;
}

/** @param {Props} props */
function Fields({ power, change }) {
  const { shape, size, save, effect, hazard, wall } = power;
  /** @param {keyof Power} field @param {unknown} [empty] */
  const bound = (field, empty = null) => ({
    value: power[field],
    onChange: (/** @type {unknown} */ value) => change({ [field]: value ?? empty }),
  });
  /** @param {Shape} next */
  const reshape = (next) =>
    change({
      shape: next,
      size: next === "targets" || next === "place" ? 0 : size || 20,
      hazard: next === "burst" || next === "wall" ? hazard : null,
      wall: next === "wall" && !hazard ? (wall ?? NEW_WALL) : null,
    });
  const far = shape !== "cone" && shape !== "line";
  return html`<${Field} label="Name" type="text" required maxlength="80" ...${bound("name")} />
    <div class="fields">
      <${Select} label="Reaches" value=${shape} options=${SHAPES} onChange=${reshape} />
      ${
        shape === "targets"
          ? html`<${Field} label="Targets" required min="1" max="40" ...${bound("targets")} />`
          : shape !== "place" &&
            html`<${Field} label="Size (ft)" required min="5" max="600" step="5" ...${bound("size")} />`
      }
      ${shape === "targets" && power.targets > 1 && html`<${Field} label="Most feet apart (0: any)" required min="0" max="2000" ...${bound("apart")} />`}
      ${far && html`<${Field} label="Range (0: self)" required min="0" max="2000" ...${bound("range")} />`}
      <${DoseFields} label="Dice" dose=${power} onChange=${change} />
      <${SaveFields} label="Save" save=${save} onChange=${bound("save").onChange} />
      <${Field} label="Spell level (empty: no spell)" min="0" max="20" ...${bound("level")} />
      <${Field} label="Uses (empty: at will)" min="0" max="10000" ...${bound("uses")} />
    </div>
    <div class="row">
      ${save && power.damage && html`<${Switch} label="A save halves it" on=${save.half} onChange=${(/** @type {boolean} */ half) => change({ save: { ...save, half } })} />`}
      <${Switch} label="Gives an effect" on=${Boolean(effect)}
        onChange=${(/** @type {boolean} */ on) => change({ effect: on ? BLANK_EFFECT : null })} />
      ${
        (shape === "burst" || shape === "wall") &&
        html`<${Switch} label="Leaves a hazard" on=${Boolean(hazard)}
          onChange=${(/** @type {boolean} */ on) => change({ hazard: on ? NEW_HAZARD : null, wall: on || shape !== "wall" ? null : NEW_WALL })} />`
      }
    </div>
    ${
      effect &&
      html`<${Field} label="Rounds (empty: it stays)" min="1" max="10000" value=${effect.rounds}
          onChange=${(/** @type {number | null} */ rounds) => change({ effect: { ...effect, rounds } })} />
        <${EffectFields} effect=${effect} change=${(/** @type {Partial<Effect>} */ fields) => change({ effect: { ...effect, ...fields } })} />`
    }
    ${hazard && html`<${HazardFields} hazard=${hazard} onChange=${bound("hazard").onChange} />`}
    ${
      wall &&
      html`<div class="fields">
        <${Field} label="Hit points a square" required min="1" max="10000" value=${wall.hp} onChange=${(/** @type {number} */ hp) => change({ wall: { ...wall, hp } })} />
        <${Field} label="Hardness" required min="0" max="1000" value=${wall.hardness} onChange=${(/** @type {number} */ hardness) => change({ wall: { ...wall, hardness } })} />
      </div>`
    }
    <details>
      <summary>Action, attack roll and more</summary>
      <div class="fields">
        <${Select} label="Action" options=${ACTIONS} ...${bound("action")} />
        <${Select} label="Works on" options=${VICTIMS} ...${bound("victims")} />
        <${Field} label="Touch attack (empty: none)" min="-1000" max="1000" ...${bound("attack")} />
        <${Field} label="Most Hit Dice (empty: any)" min="0" max="10000" ...${bound("hit_dice")} />
        <${Field} label="Concentration" required min="-1000" max="1000" ...${bound("concentration")} />
        <${Field} label="Caster level, against resistance" min="0" max="1000" ...${bound("caster_level")} />
        <${Field} label="Rounds between uses" type="text" maxlength="12" placeholder="None" ...${bound("recharge", "")} />
        ${power.uses !== null && html`<${Field} label="Used today" required min="0" max="10000" ...${bound("used")} />`}
      </div>
    </details>`;
}
