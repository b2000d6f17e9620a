import { Portrait } from "../../board/scenery.js";
import { Icon } from "../../lib/controls.js";
import { styled } from "../../lib/lazy.js";
import { html } from "../../vendor/preact.js";
import { send } from "../state/connection.js";
import { begun } from "../state/interaction.js";
import { walker } from "../state/on-foot.js";
import { isGm, isMine, store, whoIs } from "../state/store.js";

/** @import {Prompt, Thing} from "../../types.js" */

const hint = async () => (await styled(import("./advice.js"))).askForAdvice();

/** @param {string} text */
export const warning = (text) =>
  html` <b class="warning"><${Icon} name="triangle-alert" />${text}</b>`;

/** Whose move it is. @param {{prompt: Prompt, who?: Thing, title: string, note?: unknown, children?: unknown}} props */
export function Heading({ prompt, who, title, note, children }) {
  const subject = who ?? store.view.things[prompt.subject ?? ""];
  const starting = ["action", "walk"].includes(prompt.kind);
  const { hp = 0, max_hp = 0 } = subject ?? {};
  // A player has hers above the heading.
  const wounds =
    starting &&
    !begun("casting") &&
    (isGm() || !isMine(subject)) &&
    hp < max_hp &&
    `${hp}/${max_hp} hp. `.replace("-", "−");
  const whose = isGm()
    ? prompt.seats.length > 0 && html`<b>For ${whoIs(prompt.seats)}. </b>`
    : starting && html`<b class="yours">Your turn. </b>`;
  const urge = prompt.kind === "walk" && prompt.prospects[walker()?.id ?? ""]?.urge;
  return html`<div class="dock-heading">
    ${subject && html`<${Portrait} thing=${subject} />`}
    <div class="grow">
      <h2>${title}</h2>
      <p class="quiet">${whose}${wounds}${note}${urge && warning(urge)}</p>
    </div>
    ${store.view.help === "hints" && !store.advice && !begun("targeting") && html`<button class="bare quiet" onClick=${hint}>Hint</button>`}
    ${children}
  </div>`;
}

/** @type {["delay" | "ready", string, string][]} */
const WAITS = [
  ["delay", "Delay", "Take the whole turn later"],
  ["ready", "Ready an action", "Interrupt someone with one action"],
];

/** @param {{after: () => void, onlyReady?: boolean}} props A turn that has begun cannot be delayed. */
export const WaitButtons = ({ after, onlyReady }) =>
  html`<div class="options">
    ${WAITS.slice(onlyReady ? 1 : 0).map(
      ([how, label, effect]) =>
        html`<button class="offer" onClick=${() => send("wait", { how }).then(after)}>
          <span>${label}</span> <small>${effect}</small>
        </button>`,
    )}
  </div>`;
