/** Sending a file to the server, from a table or from the front page. */

import { Dialog, Icon } from "../../../lib/controls.js";
import { loadStyles } from "../../../lib/lazy.js";
import { homeKey, keyToCarry, remember } from "../../../lib/remembered.js";
import { html, useEffect, useState } from "../../../vendor/preact.js";
import { pickFile } from "./drops.js";
import { NO_ANSWER } from "./problems.js";

/** The server's limit. It is checked here too, since a browser sends all before it listens. */
const MAX_MEGABYTES = 256;

/** @typedef {import("../../../types.js").Receipt & {link?: string}} Opened */
/** @typedef {{query: string[][], cancel: () => Promise<Opened | null>}} Ticket
 *   `cancel` gives the upload's answer if the file has opened already. */

export const LOOK_LATER =
  "Look at the board once the server is back. If it opened, Undo takes it back.";

loadStyles("files");

/** @param {Opened} opened */
export function goToTable({ link = "/", guessed }) {
  if (guessed) remember("line up", link.split("#")[0]);
  location.assign(keyToCarry() ? `${link}~${keyToCarry()}` : link);
}

/** Wideturn words its own refusals, so a bare one is from what stands before it. @param {number} status */
const failureOf = (status) =>
  status === 413
    ? "The file is too large for the tunnel or proxy on the way to Wideturn. Open it on the computer that runs Wideturn, or make it smaller."
    : "The connection to the server was lost. Try again.";

/**
 * @param {{file: File, path: string, bearer?: string, ticket?: Ticket,
 *   onDone: (opened: Opened) => void, onOther: (file: File) => void, onClose: () => void,
 *   onAbandon?: () => void}} props `onAbandon` is called if it goes away before the answer comes.
 */
export function Upload({ file, path, bearer, ticket, onDone, onOther, onClose, onAbandon }) {
  const [sent, setSent] = useState(0);
  const [problem, setProblem] = useState("");
  const [unsure, setUnsure] = useState(false);
  const [noted, setNoted] = useState(/** @type {Opened | null} */ (null));
  /** @param {Opened} opened */
  const finish = (opened) => (opened.notes?.length ? setNoted(opened) : onDone(opened));
  useEffect(() => {
    if (file.size > MAX_MEGABYTES * 2 ** 20) {
      return setProblem(`The file is larger than ${MAX_MEGABYTES} MB.`);
    }
    let answered = false;
    /** With no word from the server itself, the file may still have opened. */
    async function findOut() {
      try {
        const opened = await ticket?.cancel();
        answered = true;
        if (opened) finish(opened);
        else setProblem(failureOf(request.status));
      } catch {
        answered = true;
        setUnsure(true);
        setProblem(NO_ANSWER);
      }
    }
    // fetch tells nothing of an upload's progress.
    const request = new XMLHttpRequest();
    const name = file.name.replace(/\.\w+$/, "");
    request.open(
      "POST",
      `/api/${path}?${new URLSearchParams([["name", name], ...(ticket?.query ?? [])])}`,
    );
    if (bearer) request.setRequestHeader("Authorization", `Bearer ${bearer}`);
    if (homeKey()) request.setRequestHeader("Wideturn-Owner", homeKey());
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => setSent(loaded / total);
    request.onerror = findOut;
    request.onload = () => {
      const { status, response } = request;
      if (!(status < 300 ? response : response?.code)) return findOut();
      answered = true;
      if (status < 300) finish(response);
      else setProblem(response.plain ?? response.message);
    };
    request.send(file);
    return () => {
      request.abort();
      if (!answered) onAbandon?.();
    };
  }, []);
  if (noted) {
    return html`<${Dialog} title="That file opened" onClose=${() => onDone(noted)}>
      <p class="file-name"><b>${file.name}</b></p>
      ${noted.notes?.map((note) => html`<p class="caution">${note}</p>`)}
      <button class="primary" onClick=${() => onDone(noted)}>Go on</button>
    <//>`;
  }
  const failed = unsure ? "That file may have opened" : "That file did not open";
  return html`<${Dialog} title=${problem ? failed : "Opening a file"} onClose=${onClose}>
    <p class="file-name"><b>${file.name}</b></p>
    ${
      problem
        ? html`<p class="problem" role="alert">${problem}</p>
          <p class="quiet">${unsure ? LOOK_LATER : "Nothing has changed."}</p>
          <button onClick=${() => pickFile(onOther)}><${Icon} name="upload" />Choose another file</button>`
        : html`<progress class="upload" aria-label="Upload" ...${sent < 1 && { value: sent }} key=${sent < 1} />
          <p class="quiet">${sent < 1 ? `Sending: ${Math.floor(sent * 100)}%` : "Reading it…"}</p>`
    }
  <//>`;
}
