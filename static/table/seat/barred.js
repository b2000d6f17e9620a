/** In place of a table that this page cannot be at. */

import { frontPage, knownTables } from "../../lib/remembered.js";
import { watchRemote } from "../../lib/remote.js";
import { html, useLayoutEffect } from "../../vendor/preact.js";
import { linkKey, ownKey, tableId, withdrawClaim } from "../state/connection.js";
import { store } from "../state/store.js";

export const Barred = () => html`<${store.claiming ? Waiting : Closed} />`;

const Waiting = () =>
  html`<main class="notice panel">
    <h1>Waiting for the GM</h1>
    <p role="status">${store.barred}</p>
    ${ownKey() !== linkKey() && html`<button onClick=${withdrawClaim}>That is not me</button>`}
  </main>`;

function Closed() {
  const { view, barred } = store;
  // Only a TV leaves no note of the tables that it has shown.
  const tv = view ? view.role === "screen" : !knownTables().some(({ id }) => id === tableId);
  useLayoutEffect(() => {
    if (!tv) return;
    watchRemote();
    document.querySelector("input")?.focus();
  }, [tv]);
  return html`<main class="notice panel">
    <h1>This table is closed to you</h1>
    <p role="alert">${barred}</p>
    ${
      tv &&
      html`<form method="post" action="/tv" class="stack">
        <label class="field">On a TV, type the code that the GM finds under Invite
          <input class="code" name="code" required maxlength="12" autocomplete="off"
            inputmode="numeric" spellcheck=${false} />
        </label>
        <button class="primary">Show the table</button>
      </form>`
    }
    <a class="button ${tv ? "" : "primary"}" href=${frontPage()}>To the front page</a>
  </main>`;
}
