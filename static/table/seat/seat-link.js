/** Opening a seat on another device, as its player or as the GM. */

import { Dialog } from "../../lib/controls.js";
import { Copyable } from "../../lib/link.js";
import { Problem, useRefusal } from "../../lib/refusals.js";
import { html, useEffect, useState } from "../../vendor/preact.js";
import { ask, send, takeSeat } from "../state/connection.js";
import { store, whoIs } from "../state/store.js";

/** @import {Reply} from "../../lib/refusals.js" */
/** @import {SeatLink} from "../../types.js" */

/** @param {{seat: string, onClose: () => void}} props */
export function MoveSeat({ seat, onClose }) {
  const [reply, setReply] = useState(/** @type {Reply<SeatLink> | null} */ (null));
  const [renewals, setRenewals] = useState(0);
  const [problem, heed] = useRefusal();
  useEffect(() => {
    if (store.connected) ask("seat_link", { seat }).then(setReply);
  }, [store.readdressed, store.connected, renewals]);
  const [own, name] = [seat === store.view.seat, whoIs([seat])];
  async function renew() {
    const renewed = await send("renew_seat", { seat });
    if (!renewed.ok) return renewed;
    if (own) takeSeat(renewed.key ?? "");
    setRenewals(renewals + 1);
  }
  return html`<${Dialog} title=${own ? "Move to another device" : `${name}’s seat`} onClose=${onClose}>
    ${
      reply?.ok
        ? html`<p>${
            own
              ? "Scan this with the other device, or open the link there. Your name, pieces and dice come along."
              : `${name} scans this or opens the link, and is back with the same name, pieces and dice.`
          }</p>
          ${
            reply.loopback_only
              ? html`<p class="caution">Only this computer can open it, and there is no code to scan, until others are let in under Invite.</p>`
              : html`<div class="invitation"><img src=${reply.qr} alt="QR code of the seat’s link" /></div>`
          }
          <${Copyable} label="Seat link" text=${reply.link} />
          <p class="quiet">Whoever has it can play as ${name}, so show it to nobody else.
            A new link shuts out every ${own ? "other " : ""}device that has the old one.</p>
          <button onClick=${() => heed(renew())}>Renew this link</button>
          <p class="good" role="status">${renewals > 0 && "This is the new link. The old one no longer works."}</p>
          <${Problem} text=${problem} />`
        : html`<${Problem} text=${reply?.message} />`
    }
  <//>`;
}
