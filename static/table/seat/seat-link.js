/** Opening a seat on another device, as its player or as the GM. */

import { Dialog } from "../../lib/controls.js";
import { Copyable } from "../../lib/link.js";
import { Problem } from "../../lib/refusals.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { ask } from "../state/connection.js";
import { store, whoIs } from "../state/store.js";

/** @import {Reply} from "../../lib/refusals.js" */
/** @import {SeatLink} from "../../types.js" */

/** @param {{seat: string, onClose: () => void}} props */
export function MoveSeat({ seat, onClose }) {
  const [reply, setReply] = useState(/** @type {Reply<SeatLink> | null} */ (null));
  useEffect(() => {
    ask("seat_link", { seat }).then(setReply);
  }, [store.readdressed, store.connected]);
  const [own, name] = [seat === store.view.seat, whoIs([seat])];
  return html`<${Dialog} title=${own ? "Move to another device" : `${name}’s seat`} onClose=${onClose}>
    ${
      reply?.ok
        ? html`<p>${
            own
              ? "Scan this with the other device, or open the link there. Your name, pieces and dice come along."
              : `${name} scans this or opens the link, and is back with the same name, pieces and dice.`
          }</p>
          ${reply.loopback_only && html`<p class="caution">Only this computer can open it, until others are let in under Invite.</p>`}
          <div class="invitation"><img src=${reply.qr} alt="QR code of the seat’s link" /></div>
          <${Copyable} label="Seat link" text=${reply.link} />
          <p class="quiet">Whoever has it can play as ${name}, so show it to nobody else.</p>`
        : html`<${Problem} text=${reply?.message} />`
    }
  <//>`;
}
