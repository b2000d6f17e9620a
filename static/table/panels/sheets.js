/** The party's wounds and conditions, to copy back to its own sheets. */
import { Dialog, Icon } from "../../lib/controls.js";
import { loadStyles } from "../../lib/lazy.js";
import { html, useEffect, useRef, useState } from "../../vendor/preact.js";
import { ask } from "../state/connection.js";
import { closeDialog, store, update } from "../state/store.js";

loadStyles("effects");

export const SheetsButton = () =>
  html`<button onClick=${() => update({ dialog: () => html`<${Sheets} />` })}><${Icon} name="copy" />For our sheets</button>`;

function Sheets() {
  const area = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const [{ text, note }, setFound] = useState({ text: "", note: "" });
  const [copied, setCopied] = useState("");
  useEffect(() => {
    const nobody = "Nobody has a player, or is of the side Party.";
    ask("sheets").then((reply) =>
      setFound(reply.ok ? { text: reply.text, note: nobody } : { text: "", note: reply.message }),
    );
  }, [store.view.things]);
  function copy() {
    // The clipboard API is missing on a plain-HTTP network address, and this works on both.
    area.current?.select();
    if (document.execCommand("copy")) setCopied(text);
  }
  return html`<${Dialog} title="For our sheets" onClose=${closeDialog}>
    ${
      text
        ? html`<textarea ref=${area} class="sheets" readonly rows="10" aria-label="The party" value=${text} />
          <button class="primary" onClick=${copy}>
            <${Icon} name=${copied === text ? "check" : "copy"} />${copied === text ? "Copied" : "Copy"}
          </button>`
        : html`<p class="quiet" aria-busy=${!note}>${note}</p>`
    }
  <//>`;
}
