/** Who is online, and what the others point at or aim at. */

import { ask, expectRevision, on } from "./connection.js";
import { store, update } from "./store.js";

const HEARTBEAT = 20_000;
/** Long enough for a background tab, whose timers may run only once a minute. */
const FORGOTTEN = 90_000;

/** @type {Map<string, {who: string, at: number}>} */
const tabs = new Map();

function count() {
  const since = Date.now() - FORGOTTEN;
  const others = [...tabs.values()].filter(({ at }) => at > since).map(({ who }) => who);
  update({ online: new Set(others) });
}

/** @param {boolean} [newcomer] Asks the others to say so too. */
async function sayHere(newcomer = false) {
  if (!(newcomer || store.connected)) return;
  const reply = await ask("here", newcomer);
  if (reply.ok) expectRevision(reply.revision);
  count();
}

/** @param {{x: number, y: number, name: string}} ping */
function showPing(ping) {
  update({ pings: [...store.pings, ping] });
  setTimeout(() => update({ pings: store.pings.filter((other) => other !== ping) }), 2700);
}

/** @param {number[]} at */
export function point([x, y]) {
  if (store.replay || !["gm", "player"].includes(store.view.role)) return;
  showPing({ x, y, name: "You" });
  ask("point", { x, y });
}

export function watchPresence() {
  on("connect", () => {
    tabs.clear();
    sayHere(true);
  });
  on("here", ({ tab, who, new: newcomer }) => {
    tabs.set(tab, { who, at: Date.now() });
    if (newcomer) sayHere();
    count();
  });
  on("gone", ({ tab }) => tabs.delete(tab) && count());
  on("point", showPing);
  on("area", (area) => update({ area: area.blocks.length + area.caught.length ? area : null }));
  setInterval(sayHere, HEARTBEAT);
  document.addEventListener("visibilitychange", () => document.hidden || sayHere());
}
