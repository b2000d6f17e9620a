/** The part of Invite in which the server's owner lets other devices in. */

import { Form, Select, Switch } from "../../lib/controls.js";
import { Copyable } from "../../lib/link.js";
import { Problem, refusal } from "../../lib/refusals.js";
import { recall, remember } from "../../lib/remembered.js";
import { html, useState } from "../../vendor/preact.js";
import { likeliestNetwork, NO_NETWORK, setWayIn } from "./ways-in.js";

/** @import {WaysIn} from "../../types.js" */
/** @typedef {{waysIn: WaysIn, set: (address: string | null) => Promise<unknown>}} Props */

/** @type {Record<string, (port: number) => string>} */
const TUNNELS = {
  cloudflared: (port) => `cloudflared tunnel --url http://127.0.0.1:${port}`,
  ngrok: (port) => `ngrok http 127.0.0.1:${port}`,
  Tailscale: (port) => `tailscale funnel ${port}`,
};

/** @param {{waysIn: WaysIn | null, onChange: (waysIn: WaysIn) => void, alone: boolean}} props */
export function Sharing({ waysIn, onChange, alone }) {
  if (!waysIn) {
    return (
      alone &&
      html`<p class="caution">
        <b>Only this computer can open these links.</b> A table’s link is not enough to let others
        in. If you started Wideturn, run <code>wideturn tables</code> (in a terminal it prints the same as
        it starts), open the link to “Your tables” in this browser, and come back to Invite.
      </p>`
    );
  }
  if (waysIn.flag === "--public-url") return null;
  /** @param {"network" | "tunnel"} door @returns {Props["set"]} */
  const setter = (door) => (address) =>
    setWayIn(door, address).then((reply) => (reply.ok ? onChange(reply) : reply));
  return html`<section class="sharing" aria-label="Who can come in">
    ${alone && html`<p><b>So far, only this computer can open these links.</b></p>`}
    ${
      waysIn.flag
        ? html`<p>This network is let in, since Wideturn was started with <code>--lan</code>.</p>`
        : html`<${Network} waysIn=${waysIn} set=${setter("network")} />`
    }
    <${Tunnel} waysIn=${waysIn} set=${setter("tunnel")} />
    ${
      (waysIn.network || waysIn.tunnel) &&
      html`<p class="quiet">Visitors can use your links and the lab, but not start tables or upload. Sharing ends when Wideturn stops.</p>`
    }
  </section>`;
}

/** @param {Props} props */
function Network({ waysIn, set }) {
  const { network, networks } = waysIn;
  const lost = network && !networks.some(({ ip }) => ip === network);
  const options = networks.map(({ ip, name }) => [ip, `${ip} (${name})`]);
  /** @param {string} ip */
  function pick(ip) {
    remember("network", ip);
    return set(ip);
  }
  /** @param {boolean} on */
  function turn(on) {
    if (!on) return set(null);
    const ip = likeliestNetwork(waysIn);
    return ip ? set(ip) : refusal(NO_NETWORK);
  }
  return html`<${Switch} label="Let this network in" on=${network} onChange=${turn}
      hint="for phones and TVs on a Wi-Fi that you trust" />
    ${
      network &&
      (lost || networks.length > 1) &&
      html`<${Select} label="This computer’s address. If phones cannot connect, try another."
        value=${network} onChange=${pick} options=${lost ? [[network, network, true], ...options] : options} />`
    }
    <${Problem} text=${lost && "This computer has left the network on which it had that address."} />`;
}

/** @param {Props} props */
function Tunnel({ waysIn: { tunnel, port }, set }) {
  const [tool, setTool] = useState(recall("tunnel", "cloudflared"));
  if (tunnel) {
    return html`<${Form} class="row" onSubmit=${() => set(null)}>
      <p class="grow">Over the internet, at <b>${tunnel.replace("https://", "")}</b></p>
      <button>Stop</button>
    <//>`;
  }
  /** @param {string} name */
  function choose(name) {
    remember("tunnel", name);
    setTool(name);
  }
  return html`<details>
    <summary>Play over the internet</summary>
    <div class="stack">
      <p>Install a tunnel, run its line in a terminal, and leave it running.</p>
      <${Copyable} label="Line that starts the tunnel" text=${TUNNELS[tool](port)}
        before=${html`<${Select} bare label="Tunnel" value=${tool} onChange=${choose}
          options=${Object.keys(TUNNELS).map((name) => [name, name])} />`} />
      <${Form} class="row" onSubmit=${(/** @type {Record<string, string>} */ { url }) => set(url)}>
        <input class="grow" name="url" required maxlength="500" inputmode="url" autocomplete="off"
          aria-label="The tunnel’s address" placeholder="Paste its https://… address" />
        <button class="primary">Use it</button>
      <//>
    </div>
  </details>`;
}
