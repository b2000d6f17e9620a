/** The things that the server offers a creature, each as one button. */

import { Dialog, Form, Switch } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { percent, signed, summed, titled } from "../../lib/words.js";
import { html, useState } from "../../vendor/preact.js";
import { sendOffered } from "../state/connection.js";
import { begun, end } from "../state/interaction.js";
import { closeDialog, store, update } from "../state/store.js";
import { unless } from "./anyway.js";

/** @import {Feat, OfferView, Sent} from "../../types.js" */

loadStyles("on-foot");

/** @type {Feat[]} */
const FEATS = ["skilled_driver", "expert_driver"];

/** @param {OfferView} offer */
function take({ command, skill }) {
  update({ walker: command.id });
  if (skill === undefined || (command.type !== "take_reins" && command.type !== "seize"))
    return sendOffered(command);
  update({ dialog: () => html`<${Skill} command=${command} skill=${skill} />` });
}

/** Of a full attack, as few words as tell them apart. @param {OfferView["command"]} command */
function weapons(command) {
  const attacks = command.type === "full_attack" ? command.attacks : [];
  const names = attacks.map(({ name = "" }) => name.replace(/\+\d+ |(mwk|composite) /gi, ""));
  return [...new Set(names)].join(", ");
}

/** @param {OfferView} offer */
function odds({ defence = "DC", bonus = [], blows, chance, command, dc }) {
  if (blows)
    return `${weapons(command)} ${blows.map(signed).join("/")}${chance === undefined ? "" : ` · first blow ${percent(chance)}`}`;
  if (chance !== undefined) return percent(chance);
  const roll = signed(bonus.reduce((sum, [, value]) => sum + value, 0));
  if (defence === "CMD" && dc === undefined && bonus.length) return `${roll} against a secret CMD`;
  return bonus.length > 0 && `${roll} to ${defence === "AC" ? "hit" : "the roll"}`;
}

/** @param {OfferView} offer */
function facts(offer) {
  const { command, why_not, objection, defence = "DC", dc, against, fall, cost, effect } = offer;
  if (why_not || objection) return why_not ?? objection;
  const leap = command.type === "walk" && against;
  return [
    odds(offer),
    dc !== undefined && `${defence} ${dc}`,
    offer.penalties?.map(([label, value]) => `${label} ${signed(value)}`).join(", "),
    cost,
    effect,
    fall && (leap ? `a miss: up to ${fall}` : `the fall deals up to ${fall}`),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** How a leap's DC adds up, which is too long for its button. @param {OfferView} offer */
const leapSum = ({ command, against, dc }) =>
  command.type === "walk" && against ? `DC ${dc}: ${summed(against)}.` : undefined;

/** @param {{offer: OfferView, label?: string, class?: string, then?: () => unknown}} props */
export function OfferButton({ offer, label = offer.label, class: kind = "", then }) {
  return html`<button class="offer ${offer.objection ? "greyed" : kind}" disabled=${Boolean(offer.why_not)}
    title=${leapSum(offer)}
    onClick=${() => unless(offer.objection, () => take(offer)?.then(then))}>
    <span>${label}</span> <small>${facts(offer)}</small>
  </button>`;
}

export function LeapQuestion() {
  const leap = begun("walking")?.measure?.leap;
  function close() {
    closeDialog();
    end("walking");
  }
  return html`<${Dialog} title="Take the leap?" onClose=${close}>
    ${leap?.against && html`<p>${leapSum(leap)}</p>`}
    <div class="options" onClick=${close}>${leap && html`<${OfferButton} offer=${leap} />`}<button>Stay</button></div>
  <//>`;
}

/** The skill and the feats belong to a kind of vehicle, so they are asked for again.
 * @param {{command: Sent.TakeReins | Sent.Seize, skill?: string}} props */
export function Skill({ command, skill = "" }) {
  const { things } = store.view;
  const creature = things[command.id];
  const sorts = /** @type {unknown[]} */ (creature?.feats_for ?? []);
  const fit = !sorts.length || sorts.includes(things[creature?.aboard ?? ""]?.travels);
  const [feats, setFeats] = useState(FEATS.filter((feat) => fit && command.feats?.includes(feat)));
  /** @param {Record<string, string>} fields */
  async function bid({ bonus }) {
    const reply = await sendOffered({ ...command, driving: bonus ? Number(bonus) : null, feats });
    if (reply.ok) closeDialog();
    return reply;
  }
  return html`<${Dialog} title="${creature?.name} takes control of ${things[creature?.aboard ?? ""]?.name}" onClose=${closeDialog}>
    <${Form} class="stack" onSubmit=${bid}>
      <label class="field">Skill for this kind of vehicle${skill && `: ${skill}`} (leave empty to use Wisdom)
        <input name="bonus" type="number" min="-1000" max="1000" defaultValue=${command.driving ?? ""} />
      </label>
      ${FEATS.map(
        (feat) =>
          html`<${Switch} label=${titled(feat)} hint="for this kind of vehicle" on=${feats.includes(feat)}
            onChange=${(/** @type {boolean} */ on) =>
              setFeats(on ? [...feats, feat] : feats.filter((other) => other !== feat))} />`,
      )}
      <button class="primary">Take control</button>
    <//>
  <//>`;
}
