/** From pasted text to figures that can be checked. */

import { Dialog, inputOf } from "../../lib/controls.js";
import { styled } from "../../lib/lazy.js";
import { Problem, refusal } from "../../lib/refusals.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { loadCatalogue } from "../state/catalogue.js";
import { ask } from "../state/connection.js";
import { closeDialog, isGm } from "../state/store.js";

/** @import {StatBlock} from "../../types.js" */

/** The server would hang up on a much longer message. */
const MAX_BYTES = 190_000;
const TOO_LONG = "That is too long. Copy only the stat blocks.";

/** Unlike `file.text()`, this heeds a byte-order mark. @param {File} file @returns {Promise<string>} */
const textOf = (file) =>
  new Promise((done) => {
    const reader = new FileReader();
    reader.onloadend = () => done(String(reader.result ?? ""));
    reader.readAsText(file.slice(0, 4 * MAX_BYTES));
  });

/** What shows the blocks, which is not the same for a player as for the GM. @type {unknown} */
let Read;

async function loadReview() {
  const loading = isGm() ? styled(import("../gm/pasted.js")) : styled(import("./own.js"));
  [{ Read }] = await Promise.all([loading, loadCatalogue()]);
}

/** @param {string} text */
async function blocksIn(text) {
  if (new Blob([JSON.stringify(text)]).size > MAX_BYTES) return refusal(TOO_LONG);
  const [reply] = await Promise.all([ask("statblock", { text }), loadReview().catch(() => {})]);
  if (reply.ok && !Read)
    return refusal("Part of the page did not load. Reload it, and paste again.");
  if (!reply.ok || isGm()) return reply;
  const blocks = reply.blocks.filter(({ thing }) => thing.type === "creature");
  return blocks.length
    ? { ...reply, blocks }
    : refusal("That is a vehicle, which is for the GM to add.");
}

/** @param {{text?: string, file?: File, how?: object, over?: string | null}} props With no text or file,
 * it asks for one. `over` is the piece that was selected. */
export function Paste({ text: given = "", file, how, over }) {
  const [text, setText] = useState("");
  const [blocks, setBlocks] = useState(/** @type {StatBlock[] | null} */ (null));
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(Boolean(given || file));

  /** @param {string} source */
  async function read(source) {
    setBusy(true);
    const reply = await blocksIn(source);
    setText(source.length > MAX_BYTES ? "" : source);
    setProblem(reply.ok ? "" : reply.message);
    setBlocks(reply.ok ? reply.blocks : null);
    setBusy(false);
  }
  useEffect(() => {
    if (file) textOf(file).then(read);
    else if (given) read(given);
  }, []);

  /** A paste into an empty box needs no button. @param {InputEvent} event */
  function typed(event) {
    const { value } = inputOf(event);
    setText(value);
    if (!text && event.inputType === "insertFromPaste") read(value);
  }

  return html`<${Dialog} wide class="reviewing" title=${isGm() ? "Paste a stat block" : "Paste your character"} onClose=${closeDialog}>
    ${
      blocks
        ? html`<${Read} blocks=${blocks} how=${how} over=${over}>
            <details>
              <summary>The text</summary>
              <pre class="pasted" tabindex="0">${text}</pre>
              <button onClick=${() => setBlocks(null)}>Change it and read again</button>
            </details>
          <//>`
        : html`<label class="field">
            From a web page, a PDF or a character builder
            <textarea rows="10" autofocus spellcheck=${false} value=${text} onInput=${typed} />
          </label>
          <${Problem} text=${problem} />
          <button class="primary" aria-busy=${busy} disabled=${busy} onClick=${() => read(text)}>Read it</button>`
    }
  <//>`;
}
