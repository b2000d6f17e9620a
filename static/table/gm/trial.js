/** Try this encounter: the tactics play it many times, and the table stays as it is. */

import { Dialog, Field, Switch } from "../../lib/controls.js";
import { apiLines } from "../../lib/http.js";
import { loadStyles } from "../../lib/lazy.js";
import { html, useEffect, useRef, useState } from "../../vendor/preact.js";
import { ownKey, tableId } from "../state/connection.js";
import { closeDialog, store } from "../state/store.js";
import { NO_ANSWER, problemOf } from "./files/problems.js";
import { Reports } from "./trial-reports.js";

/** @import {Progress, View} from "../../types.js" */

loadStyles("trial");

/** @type {Partial<Record<Progress["state"], string>>} */
const ENDINGS = {
  out_of_time: "That is as long as the server spends on one encounter.",
  failed: "The server could not play it to the end, and has logged why.",
};

export function Trial() {
  const [runs, setRuns] = useState(50);
  const [compare, setCompare] = useState(true);
  const [tried, setTried] = useState(/** @type {Progress & {view: View} | null} */ (null));
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const request = useRef(new AbortController());
  useEffect(() => () => request.current.abort(), []);

  async function start() {
    request.current = new AbortController();
    const { signal } = request.current;
    const { view } = store;
    const options = { key: ownKey(), body: { runs, compare }, signal };
    setBusy(true);
    setProblem("");
    setTried(null);
    try {
      let ending = NO_ANSWER;
      for await (const progress of apiLines(`tables/${tableId}/trial`, options)) {
        setTried({ ...progress, view });
        ending = ENDINGS[progress.state] ?? (progress.state === "done" ? "" : NO_ANSWER);
      }
      setProblem(ending);
    } catch (error) {
      if (!signal.aborted) setProblem(problemOf(error));
    }
    setBusy(false);
  }

  const done = tried?.reports[0]?.runs ?? 0;
  return html`<${Dialog} title="Try this encounter" wide class="trying" onClose=${closeDialog}>
    <p class="quiet">Tactics play every piece, ${store.view.preparing ? "each time from a new Start" : "from the board as it stands"}. The table stays as it is.</p>
    <div class="row trial-controls">
      ${
        busy
          ? html`<label class="grow">
              ${tried?.state === "waiting" ? "Waiting for another encounter to finish…" : `${done} of ${runs} runs`}
              <progress max=${runs} value=${done} />
            </label>`
          : html`<${Field} label="Runs" required min="1" max="500" value=${runs} onChange=${setRuns} />
              <div class="grow">
                <${Switch} label="Compare wide turns on and off" on=${compare} onChange=${setCompare} />
              </div>`
      }
      <button key="go" class=${busy ? "" : "primary"} onClick=${busy ? () => request.current.abort() : start}>
        ${busy ? "Cancel" : "Try it"}
      </button>
    </div>
    ${problem && html`<p class="problem" role="alert">${problem}</p>`}
    <p class="unseen" role="status">${!busy && done > 0 && `Runs played: ${done}.`}</p>
    ${tried && done > 0 && html`<${Reports} reports=${tried.reports} view=${tried.view} />`}
  <//>`;
}
