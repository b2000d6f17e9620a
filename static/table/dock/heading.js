import { Portrait } from "../../board/scenery.js";
import { styled } from "../../lib/lazy.js";
import { titled } from "../../lib/words.js";
import { html } from "../../vendor/preact.js";
import { send } from "../connection.js";
import { isGm, store, whoIs } from "../store.js";

/** @import {Prompt, Thing} from "../../types.js" */

const hint = async () => (await styled(import("./advice.js"))).askForAdvice();

/** Whose move it is. @param {{prompt: Prompt, who?: Thing, title: string, note?: unknown, children?: unknown}} props */
export function Heading({ prompt, who, title, note, children }) {
  const subject = who ?? store.view.things[prompt.subject ?? ""];
  const forOther = isGm() && prompt.seats.length > 0;
  return html`<div class="dock-heading">
    ${subject && html`<${Portrait} thing=${subject} />`}
    <div class="grow">
      <h2>${title}</h2>
      <p class="quiet">
        ${isGm() ? forOther && html`<b>For ${whoIs(prompt.seats)}. </b>` : html`<b class="yours">Your turn. </b>`}
        ${note}
      </p>
    </div>
    ${store.view.help === "hints" && !store.advice && !store.target && html`<button class="bare quiet" onClick=${hint}>Hint</button>`}
    ${children}
  </div>`;
}

/** @param {{after?: () => void}} props */
export const WaitButtons = ({ after }) =>
  /** @type {const} */ (["delay", "ready"]).map(
    (how) =>
      html`<button onClick=${() => send("wait", { how }).then(after)}>
        ${titled(how)}
      </button>`,
  );
