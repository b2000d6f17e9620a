/** Laying out a town or a country road from a seed, and extending it. */

import { Dialog, Field } from "../../../lib/controls.js";
import { Problem, useRefusal } from "../../../lib/refusals.js";
import { html, useEffect, useState } from "../../../vendor/preact.js";
import { getCamera } from "../../stage/following.js";
import { wholeScene } from "../../stage/framing.js";
import { send } from "../../state/connection.js";
import { closeDialog, store } from "../../state/store.js";
import { Way } from "./way.js";

/** @import {Reply} from "../../../lib/refusals.js" */
/** @import {Receipt, Sent} from "../../../types.js" */

/** The ids of what was laid out. */
const LAID_OUT = /^(town|road)(_\d+){3}$/;

/** Gives any refusal's words, and what to hand a reply to: once it shows, so does the whole map. */
function useLaying() {
  const [problem, heed] = useRefusal();
  const [revision, setRevision] = useState(Infinity);
  const arrived = store.view.revision >= revision;
  useEffect(() => {
    if (!arrived) return;
    closeDialog();
    getCamera()?.frame(wholeScene());
  }, [arrived]);
  /** @param {Reply<Receipt>} reply */
  const settle = (reply) => (reply.ok ? setRevision(reply.revision ?? 0) : heed(reply));
  return { problem, settle };
}

export function ExtendWay() {
  const { problem, settle } = useLaying();
  const layout = Object.keys(store.view.things)
    .find((id) => LAID_OUT.test(id))
    ?.split("_")[0];
  return (
    layout &&
    html`<${Way} icon="plus" label="Extend the ${layout}" hint="One more stretch at its east end."
        onClick=${() => send("extend_map").then(settle)} />
      <${Problem} text=${problem} />`
  );
}

export function LayOut() {
  const [seed, setSeed] = useState(() => 1 + Math.floor(Math.random() * 9999));
  const [asking, setAsking] = useState(
    /** @type {{layout: Sent.Layout, message: string} | null} */ (null),
  );
  const { problem, settle } = useLaying();

  /** @param {Sent.Layout} layout */
  async function layOut(layout, replace = false) {
    const reply = await send("lay_out", { layout, seed, replace });
    if (reply.ok || reply.code !== "confirm") return settle(reply);
    reply.shown = true;
    setAsking({ layout, message: reply.message });
  }

  if (asking) {
    return html`<${Dialog} key="asking" title="Replace the scenery?" onClose=${closeDialog}>
      <p>${asking.message} Vehicles and creatures stay, and Undo brings it all back.</p>
      <${Problem} text=${problem} />
      <div class="row">
        <button class="grow" onClick=${closeDialog}>Leave it</button>
        <button class="primary grow" onClick=${() => layOut(asking.layout, true)}>Replace it</button>
      </div>
    <//>`;
  }
  return html`<${Dialog} title="Lay out a map" onClose=${closeDialog}>
    <p>Vehicles and creatures start at its west end, and any area to reach moves to its east end.</p>
    <${Field} label="Seed: the same number gives the same map" required min="0" max="1000000000"
      value=${seed} onChange=${setSeed} />
    <div class="ways">
      <${Way} icon="house" label="A town" hint="Four long streets, with corners and barricades." onClick=${() => layOut("town")} />
      <${Way} icon="wind" label="A country road" hint="Through the woods, with few sharp corners." onClick=${() => layOut("road")} />
    </div>
    <${Problem} text=${problem} />
  <//>`;
}
