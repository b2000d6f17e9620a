/** Over the GM's board: who asks for a seat back, and who has lost the way in. */

import { IconButton } from "../../lib/controls.js";
import { recall, remember } from "../../lib/remembered.js";
import { html, useEffect } from "../../vendor/preact.js";
import { send, tableId } from "../state/connection.js";
import { store, toast, update, whoIs } from "../state/store.js";
import { likeliestNetwork, NO_NETWORK, setWayIn, useWaysIn } from "./ways-in.js";

/** @import {WaysIn} from "../../types.js" */
/** @typedef {{network: string | null, tunnel: string | null}} Ways */

/** Those who have waited longest come first. @param {{most?: number, onMore?: () => void}} props */
export function Claims({ most = Infinity, onMore }) {
  const { claims = [] } = store.view;
  const more = claims.length - most;
  const first = claims.slice(0, most).map(({ number, seat }) => {
    const name = whoIs([seat]);
    /** @param {boolean} grant */
    const answer = (grant) => () => send("answer_claim", { number, grant });
    return html`<p class="toast asking" key=${number}>
      <span>
        Is it ${name} whose screen shows <b>${number}</b>?
        ${claims.some((other) => other.seat === seat && other.number !== number) && " Another screen asks for this seat too, so check the number."}
        ${store.online.has(seat) && ` ${name} is online already, and that device would be shut out.`}
      </span>
      <button onClick=${answer(true)}>Let ${name} in</button>
      <button onClick=${answer(false)}>No</button>
    </p>`;
  });
  return html`${first}${
    more > 0 &&
    html`<p class="toast asking"><span>${more} more ${more > 1 ? "are" : "is"} waiting.</span><button onClick=${onMore}>Show all</button></p>`
  }`;
}

/** Those that were open while others were at this table. The server forgets them. @returns {Ways} */
const usedWays = () => recall(`ways ${tableId}`, { network: null, tunnel: null });

/** @param {Ways} ways */
const noteWays = ({ network, tunnel }) => remember(`ways ${tableId}`, { network, tunnel });

/** Of those, the ones that lead here no more. @param {WaysIn} waysIn @returns {Ways} */
function shutWays({ network, networks, tunnel, flag }) {
  const used = usedWays();
  return {
    network: flag || networks.some(({ ip }) => ip === network) ? null : used.network,
    tunnel: tunnel || flag === "--public-url" ? null : used.tunnel,
  };
}

/** @param {{onInvite: () => void}} props */
export function WayIn({ onInvite }) {
  const [waysIn] = useWaysIn();
  const { seats } = store.view;
  const visited = [...store.online].some((who) => who !== "gm");
  useEffect(() => {
    const { network, tunnel } = usedWays();
    if (waysIn && visited)
      noteWays({ network: waysIn.network ?? network, tunnel: waysIn.tunnel ?? tunnel });
  }, [waysIn, visited]);
  if (!waysIn || !store.connected) return null;
  const { network, tunnel } = shutWays(waysIn);
  const allHere = seats.length > 0 && seats.every(({ id }) => store.online.has(id));
  if (!(network || tunnel) || allHere) return null;

  const reopen = async () => {
    const ip = network && likeliestNetwork(waysIn, network);
    const replies = [
      ip && (await setWayIn("network", ip)),
      tunnel && (await setWayIn("tunnel", tunnel)),
    ];
    for (const reply of replies) if (reply && !reply.ok) toast(reply.message);
    if (network && !ip) toast(NO_NETWORK);
    // At a new address, everyone needs the new code. A tunnel may have a new name by now.
    else if (tunnel || ip !== network) onInvite();
  };
  const dismiss = () => {
    const used = usedWays();
    noteWays({ network: network ? null : used.network, tunnel: tunnel ? null : used.tunnel });
    update({});
  };
  const ways = [network && "this network", tunnel?.replace("https://", "")].filter(Boolean);
  return html`<p class="toast asking">
    <span>Nobody can come in through ${ways.join(" or ")} any more.</span>
    <button onClick=${reopen}>Let them in again</button>
    <${IconButton} icon="x" label="Keep it shut" class="bare" onClick=${dismiss} />
  </p>`;
}
