/** The links that let others in, and who has come. */

import { Dialog, Icon, IconButton, inputOf, Select } from "../../lib/controls.js";
import { html, useEffect, useRef, useState } from "../../vendor/preact.js";
import { ask, renewGmLink, send } from "../connection.js";
import { closeDialog, store } from "../store.js";

/** @typedef {{player: string, screen: string, tv: string, code: string, qr: string, loopback_only: boolean}} Links */

export function Invite() {
  const [links, setLinks] = useState(/** @type {Links | null} */ (null));
  const { seats, things, code } = store.view;
  useEffect(() => {
    ask("invite").then(
      (reply) => reply.ok && setLinks(/** @type {Links} */ (/** @type {unknown} */ (reply))),
    );
  }, [code, store.connected]);
  const pieces = Object.values(things).filter(
    ({ id, type, aboard }) =>
      type === "vehicle" || (type === "creature" && things[aboard ?? ""]?.driver !== id),
  );

  return html`<${Dialog} wide title="Invite" onClose=${closeDialog}>
    ${
      links?.loopback_only &&
      html`<p class="caution">
        <b>Only this computer can open these links.</b> To let phones and TVs on your network in,
        stop Wideturn and start it again as <code>wideturn --lan</code> (or <code>make run ARGS=--lan</code>).
        This table will still be here.
      </p>`
    }
    ${
      links &&
      html`<div class="invitation">
        <img src=${links.qr} alt="QR code of the player link" />
        <div class="stack">
          <h3>Players scan this, or open the link</h3>
          <${Link} label="Player link" url=${links.player} />
          <h3>The shared screen</h3>
          <p>On the TV, open <b>${links.tv.replace(/^https?:\/\//, "")}</b> and type <b class="code">${links.code}</b></p>
          <${Link} label="Screen link" url=${links.screen} />
        </div>
      </div>`
    }
    ${seats.length > 0 && html`<h3>At the table</h3>`}
    <ul class="rows">
      ${seats.map(
        (seat) =>
          html`<li key=${seat.id}>
            <p class="grow">
              <b>${seat.name}</b>
              <span class="quiet"> ${store.online.has(seat.id) ? "online" : "away"}${seat.real_dice && ", real dice"}</span>
              <br />${
                pieces
                  .filter((piece) => piece.seat === seat.id)
                  .map((piece) => piece.name)
                  .join(", ") || "No piece yet"
              }
            </p>
            <${Select} bare label="Give ${seat.name} a piece" value=${null}
              options=${[[null, "Give a piece…"], ...pieces.filter(({ hidden }) => !hidden).map((piece) => [piece.id, piece.name])]}
              onChange=${(/** @type {string | null} */ piece) => piece && send("assign", { piece, seat: seat.id })} />
            <${IconButton} icon="trash-2" label="Remove ${seat.name}" onClick=${() => send("unseat", { seat: seat.id })} />
          </li>`,
      )}
    </ul>
    <details>
      <summary>Has a link got out?</summary>
      <p class="quiet">Old links stop working. Players who have a seat keep it.</p>
      <div class="row">
        <button onClick=${() => send("renew_links")}>Renew the player and screen links</button>
        <button onClick=${renewGmLink}>Renew my GM link</button>
      </div>
    </details>
  <//>`;
}

/** @param {{label: string, url: string}} props */
function Link({ label, url }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState("");
  function copy() {
    // The clipboard API is missing on a plain-HTTP network address, and this works on both.
    input.current?.select();
    if (document.execCommand("copy")) setCopied(url);
  }
  return html`<div class="row">
    <input ref=${input} class="grow" readonly aria-label=${label} value=${url}
      onFocus=${(/** @type {Event} */ event) => inputOf(event).select()} />
    <button onClick=${copy}><${Icon} name=${copied === url ? "check" : "copy"} />Copy</button>
    <a class="button" href=${url} target="_blank">Open</a>
  </div>`;
}
