/** Taking the scene, the table, its log or its board away as a file. */

import { Dialog, Switch } from "../../../lib/controls.js";
import { Refused } from "../../../lib/http.js";
import { html, useState } from "../../../vendor/preact.js";
import { ownKey, tableId } from "../../state/connection.js";
import { closeDialog, store } from "../../state/store.js";
import { boardSvg } from "./board-svg.js";
import { problemOf } from "./problems.js";
import { Way } from "./way.js";

export function Exports() {
  const [secrets, setSecrets] = useState(false);
  const [problem, setProblem] = useState("");
  const [note, setNote] = useState("");

  /** @param {string} what */
  async function fetched(what) {
    const headers = { Authorization: `Bearer ${ownKey()}` };
    const response = await fetch(`/api/tables/${tableId}/export/${what}`, { headers });
    if (!response.ok) throw new Refused(await response.json());
    setNote(response.headers.get("Wideturn-Note") ?? "");
    return response.blob();
  }

  /** @param {string} ending @param {() => Promise<Blob>} make */
  const saving = (ending, make) => async () => {
    setProblem("");
    setNote("");
    try {
      const href = URL.createObjectURL(await make());
      const download = `${store.view.name}.${ending}`;
      Object.assign(document.createElement("a"), { href, download }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      setProblem(`That could not be exported. ${problemOf(error)}`);
    }
  };

  return html`<${Dialog} title="Export" onClose=${closeDialog}>
    <h3>To play again</h3>
    <div class="ways">
      <${Way} icon="history" label="The whole table" onClick=${saving("wideturn", () => fetched("table"))}
        hint="With its map and history, for any Wideturn server. It holds no links or seats." />
      <${Way} icon="pencil" label="The scene" onClick=${saving("json", () => fetched("scene"))}
        hint="JSON to edit or to share: what stands on the board, without the picture." />
    </div>
    <h3>To show</h3>
    <div class="ways">
      <${Way} icon="scroll-text" label="The log" hint="Markdown, as your screen has it: every roll, DC and secret."
        onClick=${saving("md", () => fetched("log"))} />
      <${Way} icon="users" label="The players’ log" hint="As their screens have it, without your figures or what is hidden."
        onClick=${saving("players.md", () => fetched("log?public"))} />
      <${Way} icon="image" label="The board" hint="An SVG picture, map included."
        onClick=${saving("svg", () => boardSvg(secrets))} />
    </div>
    <${Switch} label="Show what is hidden" hint="on the board" on=${secrets} onChange=${setSecrets} />
    ${note && html`<p class="caution" role="status">${note}</p>`}
    ${problem && html`<p class="problem" role="alert">${problem}</p>`}
  <//>`;
}
