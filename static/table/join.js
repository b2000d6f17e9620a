/** Taking a seat: a name, and one tap on a piece. */

import { Portrait } from "../board/scenery.js";
import { Dialog, submitted } from "../lib/controls.js";
import { recall, remember } from "../lib/remembered.js";
import { html, useState } from "../vendor/preact.js";
import { send, takeSeat } from "./connection.js";
import { closeDialog, store, update } from "./store.js";

export function Join() {
  const [problem, setProblem] = useState("");
  const { things, name: table } = store.view;
  const free = Object.values(things).filter((thing) => thing.free);
  const sit = submitted(async ({ name, piece }) => {
    const reply = await send("sit", { name, piece: piece || null });
    update({ toast: null });
    if (!reply.ok) return setProblem(reply.message ?? "");
    remember("name", name);
    closeDialog();
    takeSeat(reply.key);
  });
  return html`<${Dialog} title="Join ${table}" onClose=${closeDialog}>
    <form class="stack" onSubmit=${sit}>
      <label class="field">Your name
        <input name="name" required maxlength="30" autofocus autocomplete="nickname"
          enterkeyhint="done" defaultValue=${recall("name", "")}
          onKeyDown=${(/** @type {KeyboardEvent} */ event) => {
            // Enter would otherwise take the first piece.
            if (event.key !== "Enter" || free.length < 2) return;
            event.preventDefault();
            /** @type {HTMLElement | null} */ (document.querySelector(".pieces button"))?.focus();
          }} />
      </label>
      ${problem && html`<p class="problem" role="alert">${problem}</p>`}
      ${free.length > 0 && html`<p>Who will you play?</p>`}
      <div class="pieces">
        ${free.map(
          (thing) =>
            html`<button key=${thing.id} name="piece" value=${thing.id}>
              <${Portrait} thing=${thing} />${thing.name}
              ${things[thing.driver] && html`<span class="quiet">with ${things[thing.driver].name}</span>`}
            </button>`,
        )}
      </div>
      <button class=${free.length ? "bare" : "primary"}>Join, and pick later</button>
    </form>
  <//>`;
}
