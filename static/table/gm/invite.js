/** The links that let others in, and who has come. */

import { Dialog, IconButton, Select, Switch } from "../../lib/controls.js";
import { Link } from "../../lib/link.js";
import { Problem, useRefusal } from "../../lib/refusals.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { MoveSeat } from "../seat/seat-link.js";
import { ask, renewGmLink, send } from "../state/connection.js";
import { closeDialog, store } from "../state/store.js";
import { Claims } from "./arrivals.js";
import { Sharing } from "./sharing.js";
import { useWaysIn } from "./ways-in.js";

/** @import {Reply} from "../../lib/refusals.js" */
/** @import {Invitation, SeatView} from "../../types.js" */

export function Invite() {
  const [links, setLinks] = useState(/** @type {Invitation | null} */ (null));
  const [leaving, setLeaving] = useState(/** @type {SeatView | null} */ (null));
  const [moving, setMoving] = useState("");
  const [waysIn, setWaysIn] = useWaysIn();
  const [problem, heed] = useRefusal();
  const { seats, removed = [], things, code } = store.view;
  useEffect(() => {
    ask("invite").then((reply) => reply.ok && setLinks(reply));
  }, [code, store.connected, store.readdressed]);
  const pieces = Object.values(things).filter(
    ({ id, type, aboard }) =>
      type === "vehicle" || (type === "creature" && things[aboard ?? ""]?.driver !== id),
  );

  return html`<${Dialog} wide title="Invite" onClose=${closeDialog}>
    <${Claims} />
    ${links && waysIn !== undefined && html`<${Sharing} waysIn=${waysIn} onChange=${setWaysIn} alone=${links.loopback_only} />`}
    ${
      links &&
      waysIn !== undefined &&
      html`<div class="invitation">
        ${!links.loopback_only && html`<img src=${links.qr} alt="QR code of the player link" />`}
        <div class="stack">
          <h3>${links.loopback_only ? "Players open this link" : "Players scan this, or open the link"}</h3>
          <${Link} label="Player link" url=${links.player} />
          <h3>The shared screen</h3>
          <p>On the TV, open <b>${links.tv?.replace(/^https?:\/\//, "")}</b> and type <b class="code">${links.digits}</b></p>
          <${Link} label="Screen link" url=${links.screen} />
        </div>
      </div>`
    }
    ${seats.length + removed.length > 0 && html`<h3>At the table</h3>`}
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
            <${IconButton} icon="scan" label="Move ${seat.name} to another device" onClick=${() => setMoving(seat.id)} />
            <${IconButton} icon="trash-2" label="Remove ${seat.name}" onClick=${() => setLeaving(seat)} />
          </li>`,
      )}
      ${removed.map(
        ({ id, name }) =>
          html`<li key=${id}>
            <p class="grow"><b>${name}</b><span class="quiet"> removed</span></p>
            <button onClick=${() => heed(send("let_in", { seat: id }))}>Let ${name} back in</button>
          </li>`,
      )}
    </ul>
    <${Problem} text=${problem} />
    <${Renewal} />
    ${moving && html`<${MoveSeat} seat=${moving} onClose=${() => setMoving("")} />`}
    ${leaving && html`<${Removal} seat=${leaving} onClose=${() => setLeaving(null)} />`}
  <//>`;
}

/** @param {{seat: SeatView, onClose: () => void}} props */
function Removal({ seat: { id, name }, onClose }) {
  const [renew, setRenew] = useState(false);
  const [problem, heed] = useRefusal();
  async function remove() {
    // The link first, so that there is no moment in which she could join afresh.
    const renewal = renew && (await send("renew_links"));
    const reply = renewal && !renewal.ok ? renewal : await send("unseat", { seat: id });
    if (reply.ok) onClose();
    return reply;
  }
  return html`<${Dialog} title="Remove ${name}?" onClose=${onClose}>
    <p>${name} is told, and stays out until you let them back in. Their pieces become free.</p>
    <${Switch} label="Renew the player and screen links too" on=${renew} onChange=${setRenew}
      hint="or the old link still works in another browser. A TV will need the new code." />
    <${Problem} text=${problem} />
    <div class="row">
      <button class="grow" onClick=${onClose}>Keep ${name}</button>
      <button class="primary grow" onClick=${() => heed(remove())}>Remove from the table</button>
    </div>
  <//>`;
}

const RENEWED = {
  others: "The links and the code above are new. A TV needs the new code.",
  gm: "This page’s address is your new GM link. The old one no longer works.",
};

function Renewal() {
  const [word, setWord] = useState("");
  const [problem, heed] = useRefusal();
  /** @param {Promise<Reply>} sent @param {string} done */
  function tell(sent, done) {
    heed(sent);
    sent.then(({ ok }) => setWord(ok ? done : ""));
  }
  return html`<details>
    <summary>Has a link got out?</summary>
    <p class="quiet">Old links stop working. Players who have a seat keep it; a seat’s own link is renewed beside its name above.</p>
    <div class="row">
      <button onClick=${() => tell(send("renew_links"), RENEWED.others)}>Renew the player and screen links</button>
      <button onClick=${() => tell(renewGmLink(), RENEWED.gm)}>Renew my GM link</button>
    </div>
    <p class="good" role="status">${word}</p>
    <${Problem} text=${problem} />
  </details>`;
}
