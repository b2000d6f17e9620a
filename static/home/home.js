/** The GM's own place, on the front page. */

import { Dialog, Icon, IconButton } from "../lib/controls.js";
import { hasBelongings, homeWith, moveIn } from "../lib/home.js";
import { api } from "../lib/http.js";
import { Link } from "../lib/link.js";
import { showPartsFor } from "../lib/owner.js";
import { canStore, forgetHome, homeKey, rememberHome } from "../lib/remembered.js";
import { problemOf } from "../table/gm/files/problems.js";
import { html, useEffect, useState } from "../vendor/preact.js";
import { KitFace, kitName } from "./kits.js";
import { Deleted, LocalTables, localTables, Tables, useChange } from "./tables.js";

/** @import {OwnHome, Shelf as Kits} from "../types.js" */
/** @import {Props} from "./tables.js" */

const LOST =
  "That link leads to nobody’s tables. It may be cut short, or renewed, or belong to another server.";

/** It leaves the address bar, from which she may copy the front page's address for a friend. */
function takeLinkedKey() {
  const key = location.hash.slice(1);
  if (key) history.replaceState(history.state, "", location.pathname);
  return key;
}

/** @param {OwnHome} linked @param {OwnHome | null} own Its tables and shelf come along. */
async function settleAt(linked, own) {
  if (own && !own.owner && own.key !== linked.key)
    await api("home/merge", { method: "POST", key: linked.key, body: { key: own.key } });
  rememberHome(linked.key);
}

/** It only says where the link is: an address does not prove whose browser this is. */
const WayBack = () =>
  ["localhost", "127.0.0.1"].includes(location.hostname) &&
  html`<p class="quiet way-back"><b>Looking for earlier tables?</b> If you started this server, open the
    link that it printed after “Your tables, for you alone”. <code>wideturn tables</code> prints one too.</p>`;

/** @param {{playedHere: boolean}} props Whether this is someone's own computer, and has tables. */
export function Home({ playedHere }) {
  const [loaded, setLoaded] = useState(false);
  const [home, setHome] = useState(/** @type {OwnHome | null} */ (null));
  const [, redraw] = useState({});
  const [problem, setProblem] = useState("");
  const [dialog, setDialog] = useState(/** @type {unknown} */ (null));
  const close = () => setDialog(null);

  async function refresh() {
    setHome(homeKey() ? await homeWith(homeKey()) : null);
    setLoaded(true);
    redraw({});
  }

  async function load() {
    const stayed = await moveIn();
    if (stayed) setProblem(`Some of what this browser keeps is still only here. ${stayed}`);
    await refresh();
  }

  async function arrive() {
    const key = takeLinkedKey();
    if (key && key !== homeKey()) {
      const linked = await homeWith(key);
      const own = homeKey() ? await homeWith(homeKey()) : null;
      const keeps = hasBelongings() || (own && (own.owner || own.tables + own.deleted + own.shelf));
      setProblem(linked ? "" : LOST);
      // Anyone can send her a link to a place of his, and must not get her tables by that.
      if (linked && keeps && !linked.owner) {
        setDialog(
          html`<${Arriving} linked=${linked} own=${own} refresh=${load} onClose=${close} />`,
        );
      } else if (linked) await settleAt(linked, own);
    }
    await load();
  }

  useEffect(() => {
    const run = () => arrive().catch((error) => setProblem(problemOf(error)));
    run();
    addEventListener("hashchange", run);
    addEventListener("pageshow", ({ persisted }) => persisted && run());
  }, []);

  useEffect(() => showPartsFor(Boolean(home?.owner)), [home]);

  const kits = home ? home.shelf + home.taken_off : 0;
  const any = (home && home.tables + home.deleted + kits > 0) || localTables().length > 0;
  const showLink = () =>
    setDialog(html`<${OwnLink} first=${home} refresh=${refresh} onClose=${close} />`);
  return html`${problem && html`<p class="problem" role="alert">${problem}</p>`}
    ${
      any &&
      html`<div class="row heading">
          <h2>Your tables</h2>
          ${home && html`<button onClick=${showLink}><${Icon} name="link" />Your link</button>`}
        </div>
        ${
          home &&
          !home.owner &&
          html`<p class="quiet">Keep your link: it is the way to these from any browser, and this one may forget them.</p>`
        }
        ${home && html`<${Tables} home=${home} refresh=${refresh} />`}
        <${LocalTables} refresh=${refresh} />
        ${home && kits > 0 && html`<${Fold} title="Your shelf (${home.shelf})"><${Shelf} home=${home} refresh=${refresh} /><//>`}
        ${home && home.deleted > 0 && html`<${Fold} title="Deleted (${home.deleted})"><${Deleted} home=${home} refresh=${refresh} /><//>`}`
    }${playedHere && loaded && !any && !home?.owner && html`<${WayBack} />`}${dialog}`;
}

/** Its content is fetched only once it is opened. @param {{title: string, children: unknown}} props */
function Fold({ title, children }) {
  const [open, setOpen] = useState(false);
  return html`<details onToggle=${(/** @type {Event} */ { target }) =>
    setOpen(/** @type {HTMLDetailsElement} */ (target).open)}>
    <summary>${title}</summary>${open && children}
  </details>`;
}

/** @param {Props} props */
function Shelf({ home, refresh }) {
  const [kits, setKits] = useState(/** @type {Kits} */ ({ shelf: [], taken_off: [] }));
  const [failure, setFailure] = useState("");
  const { change, problem } = useChange(refresh);
  const { key } = home;
  useEffect(() => {
    api("home/shelf", { key }).then(setKits, (error) => setFailure(problemOf(error)));
  }, [home]);
  return html`${problem}<p class="quiet">${failure || "These are in the palettes at each of your tables."}</p>
    <ul class="shelf">
      ${kits.shelf.map(
        (kit) => html`<li class="panel" key=${kit.id}>
          <${KitFace} kit=${kit} />
          <${IconButton} icon="x" label="Take ${kitName(kit)} off the shelf" class="bare"
            onClick=${() => change(() => api(`home/shelf/${kit.id}`, { method: "DELETE", key }))} />
        </li>`,
      )}
    </ul>
    ${kits.taken_off.length > 0 && html`<h3>Taken off</h3>`}
    <ul class="shelf taken-off">
      ${kits.taken_off.map(
        (kit) => html`<li class="panel" key=${kit.id}>
          <${KitFace} kit=${kit} />
          <button aria-label="Put back ${kitName(kit)}"
            onClick=${() => change(() => api(`home/shelf/${kit.id}/restore`, { method: "POST", key }))}>Put back</button>
        </li>`,
      )}
    </ul>`;
}

/** @param {{first: OwnHome, refresh: Props["refresh"], onClose: () => void}} props */
function OwnLink({ first, refresh, onClose }) {
  const [home, setHome] = useState(first);
  const { change, problem } = useChange(refresh);
  // Only meanwhile is it the page's address, and so what a bookmark takes.
  useEffect(() => {
    history.replaceState(history.state, "", `#${home.key}`);
    return () => void takeLinkedKey();
  }, [home]);
  async function renew() {
    const renewed = await api("home/renew", { method: "POST", key: home.key });
    rememberHome(renewed.key);
    setHome(renewed);
  }
  const forget = () => change(async () => forgetHome()).then(onClose);
  return html`<${Dialog} title="Your link" onClose=${onClose}>
    <p>It opens all your tables and your shelf, in any browser. Bookmark this page now, and keep it to yourself.</p>
    <${Link} label="Link to your tables" url=${home.link} />
    ${home.owner && html`<p class="quiet">It is the link of whoever started this server. <code>wideturn tables</code> prints it too.</p>`}
    ${!canStore && html`<p class="quiet">This browser stores nothing for this site, so only the link leads back here.</p>`}
    ${home !== first && html`<p role="status">This is the new link. The old one is useless; each table’s own links are unchanged.</p>`}
    ${problem}
    <details>
      <summary>If someone else may have it</summary>
      <div class="row">
        <button onClick=${() => change(renew)}>Renew the link</button>
        <button onClick=${forget}>Forget it in this browser</button>
      </div>
    </details>
  <//>`;
}

/** @param {{linked: OwnHome, own: OwnHome | null, refresh: Props["refresh"], onClose: () => void}} props */
function Arriving({ linked, own, refresh, onClose }) {
  const { change, problem } = useChange(refresh);
  async function go() {
    const latest = own?.owner || !homeKey() ? own : await homeWith(homeKey());
    await settleAt(linked, latest);
  }
  return html`<${Dialog} title="Is that link yours?" onClose=${onClose}>
    <p>${
      own?.owner
        ? "This browser has the link of whoever started the server. Tables that you open from now on would be listed under the other one."
        : "This browser has tables or a shelf of its own. They would join those at that link, where anyone who has it can open them."
    }</p>
    ${problem}
    <div class="row">
      <button class="grow" onClick=${onClose}>No, leave it</button>
      <button class="primary grow" onClick=${async () => (await change(go)) && onClose()}>Yes, it is mine</button>
    </div>
  <//>`;
}
