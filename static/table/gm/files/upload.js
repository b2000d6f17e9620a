/** Sending a file to the server, from a table or from the front page. */

import { Dialog, Icon } from "../../../lib/controls.js";
import { loadStyles } from "../../../lib/lazy.js";
import { html, useEffect, useState } from "../../../vendor/preact.js";
import { pickFile } from "./drops.js";

/** The server's limit. It is checked here too, since a browser sends all before it listens. */
const MAX_MEGABYTES = 128;

/** @typedef {{link?: string, guessed?: boolean, kind?: string, revision: number}} Opened */

await loadStyles("files");

/** @param {Opened} opened */
export function goToTable({ link = "/", guessed }) {
  if (guessed) sessionStorage.setItem("line up", link.split("#")[0]);
  location.assign(link);
}

/**
 * @param {{file: File, path: string, bearer?: string, onDone: (opened: Opened) => void,
 *   onOther: (file: File) => void, onClose: () => void}} props Closing it stops the upload.
 */
export function Upload({ file, path, bearer, onDone, onOther, onClose }) {
  const [sent, setSent] = useState(0);
  const [problem, setProblem] = useState("");
  useEffect(() => {
    if (file.size > MAX_MEGABYTES * 2 ** 20) {
      return setProblem(`The file is larger than ${MAX_MEGABYTES} MB.`);
    }
    // fetch tells nothing of an upload's progress.
    const request = new XMLHttpRequest();
    const name = file.name.replace(/\.\w+$/, "");
    request.open("POST", `/api/${path}?${new URLSearchParams({ name })}`);
    if (bearer) request.setRequestHeader("Authorization", `Bearer ${bearer}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => setSent(loaded / total);
    request.onerror = () => setProblem("The file did not reach the server. Try again.");
    request.onload = () => {
      const { status, statusText, response } = request;
      if (status < 300 && response) onDone(response);
      else setProblem(response?.message ?? `The server answered ${status} ${statusText}.`);
    };
    request.send(file);
    return () => request.abort();
  }, []);
  return html`<${Dialog} title=${problem ? "That file did not open" : "Opening a file"} onClose=${onClose}>
    <p class="file-name"><b>${file.name}</b></p>
    ${
      problem
        ? html`<p class="problem" role="alert">${problem}</p>
          <p class="quiet">Nothing has changed.</p>
          <button onClick=${() => pickFile(onOther)}><${Icon} name="upload" />Choose another file</button>`
        : html`<progress class="upload" aria-label="Upload" ...${sent < 1 && { value: sent }} key=${sent < 1} />
          <p class="quiet">${sent < 1 ? `Sending: ${Math.floor(sent * 100)}%` : "Reading it…"}</p>`
    }
  <//>`;
}
