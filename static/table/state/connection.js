/** The socket: keeps the view whole, and gets each command done exactly once. */

import { refusal } from "../../lib/refusals.js";
import { recall, remember, rememberTable } from "../../lib/remembered.js";
import { io } from "../../vendor/socket.js";
import { patched, withEarlier } from "./patches.js";
import { questionOf, store, toast, update } from "./store.js";

/** @import {Reply} from "../../lib/refusals.js" */
/** @import {Command, Cue, DrawnPlan, Events, Play, Receipt, Replies, Sent, View, ViewPatch} from "../../types.js" */

const PATIENCE = 6000;
/** A tactic may think for long on a slow machine. */
const PATIENCE_FOR_ADVICE = 30_000;
const KNOCK = 2000;
/** A page that was left open knocks less often after this many, since tunnels count requests. */
const EAGER_KNOCKS = 90;
export const OVERDUE = 1200;

export const tableId = document.getElementById("table")?.dataset.id ?? "";
export const linkKey = () => location.hash.slice(1);

/** The seat that this browser has here, and the player links that have led to it. */
const seat = () => recall(`seat ${tableId}`, { key: "", links: /** @type {string[]} */ ([]) });
export const ownKey = () => (seat().links.includes(linkKey()) ? seat().key : linkKey());

const socket = io({
  autoConnect: false,
  // A poll that is on its way as she rejoins is answered with an error, so poll only the first time.
  rememberUpgrade: true,
  reconnectionDelay: 300,
  reconnectionDelayMax: 3000,
  auth: (give) => give({ table: tableId, key: ownKey() || "none" }),
});

/**
 * @template {keyof Events} E
 * @param {E | "connect"} event
 * @param {(data: Events[E]) => unknown} listener
 */
export const on = (event, listener) => void socket.on(/** @type {string} */ (event), listener);

/** The server's latest, which the page may not be showing yet. @type {View} */
let latest;
let confirmed = 0;
let resyncing = false;
/** @type {(view: View, cues: Cue[]) => void} */
let present;

/** @param {typeof present} onView */
export function connect(onView) {
  present = onView;
  on("view", takeView);
  on("patch", takePatch);
  on("plan", takePlan);
  socket.on("connect", () => {
    knocks = 0;
    update({ connected: true, joining: false, barred: null, claiming: false });
  });
  socket.on("disconnect", () => update({ connected: false }));
  socket.on("connect_error", (error) => {
    update({ joining: false });
    if (!socket.active) refused(error);
  });
  on("readdressed", () => update({ readdressed: store.readdressed + 1 }));
  on("shut_out", () => queue.then(rejoin));
  addEventListener("hashchange", () => location.reload());
  addEventListener("storage", ({ key }) => key === `seat ${tableId}` && isGuest() && rejoin());
  addEventListener("focus", () => knocks && socket.connect());
  socket.connect();
}

let knocks = 0;
let knocking = 0;

/** The GM may let her in or bring the table back, and a full server may have room later. */
function knockLater(after = KNOCK) {
  clearTimeout(knocking);
  knocking = setTimeout(() => socket.connect(), ++knocks > EAGER_KNOCKS ? 15 * KNOCK : after);
}

const isGuest = () => latest?.role === "guest";

/** @param {Error & {data?: {code: string, out?: boolean, waiting?: boolean}}} refusal */
function refused({ message, data }) {
  if (data?.out || data?.code === "gone") {
    knockLater();
    return update({ barred: message, claiming: Boolean(data.waiting), dialog: null });
  }
  if (data?.code !== "link") {
    knockLater(PATIENCE);
    return update({ barred: latest ? null : message });
  }
  if (renewedKey()) return adoptRenewedKey();
  if (ownKey() === linkKey()) return update({ barred: message, claiming: false });
  // The seat is gone, but its link may still be good for a new one.
  update({ turnedAway: store.claiming });
  leaveSeat();
}

/** Goes back to the link that led to it. */
function leaveSeat() {
  remember(`seat ${tableId}`, null);
  rejoin();
}

/** A claim's key opens nothing, so the server is told once the player link has let her back in. */
export function withdrawClaim() {
  remember(`withdrawn ${tableId}`, ownKey());
  leaveSeat();
}

async function tellOfWithdrawal() {
  const key = recall(`withdrawn ${tableId}`, "");
  if (key && (await send("withdraw_claim", { key })).ok) remember(`withdrawn ${tableId}`, null);
}

const renewedKey = () => recall(`renewing ${linkKey()}`, "");

function adoptRenewedKey() {
  const key = renewedKey();
  history.replaceState(history.state, "", `#${key}`);
  rememberTable({ id: tableId, key, name: latest?.name ?? "", gm: true });
  rejoin();
}

/** The new key is made and kept here first, so that a lost answer cannot lock the GM out. */
export function renewGmLink() {
  const key = crypto.getRandomValues(new BigUint64Array(2)).join("-");
  remember(`renewing ${linkKey()}`, key);
  return send("renew_links", { gm: true, key });
}

/** @param {string} key */
export function takeSeat(key) {
  const links = [...new Set([...seat().links, linkKey()])];
  // With site storage blocked, only the address can bring her back to it after a reload.
  if (!remember(`seat ${tableId}`, { key, links }))
    history.replaceState(history.state, "", `#${key}`);
  update({ joining: true, turnedAway: false });
  rejoin();
}

function rejoin() {
  socket.disconnect().connect();
}

/** @param {View} view */
function takeView(view) {
  // A renewed player link leads to the seat that the old one did.
  if (view.role === "guest" && seat().key) return takeSeat(seat().key);
  // After a seat's own link, the player link leads to that seat too.
  if (view.role === "player" && !seat().key)
    remember(`seat ${tableId}`, { key: linkKey(), links: [] });
  latest = view;
  confirmed = 0;
  present(view, []);
  if (isGuest()) tellOfWithdrawal();
}

/** @param {ViewPatch} patch */
function takePatch(patch) {
  if (!latest || patch.revision <= latest.revision) return;
  if (patch.revision > latest.revision + 1) return void resync();
  latest = patched(latest, patch);
  present(latest, patch.cues);
}

/** @param {DrawnPlan} plan */
function takePlan(plan) {
  if (plan.revision !== latest?.revision || latest.prompt?.kind !== "path") return;
  latest = { ...latest, prompt: { ...latest.prompt, plan } };
  present(latest, []);
}

export async function loadEarlierLines() {
  const revision = latest.earlier;
  if (!revision) return;
  const reply = await ask("log", { revision });
  if (!reply.ok || latest.earlier !== revision) return;
  latest = withEarlier(latest, reply);
  present(latest, []);
}

async function resync() {
  if (resyncing) return;
  resyncing = true;
  const reply = await ask("view");
  resyncing = false;
  if (reply.ok && reply.view.revision >= latest.revision) takeView(reply.view);
}

/** Asks for the whole view if the server is known to be ahead. @param {number} revision */
export function expectRevision(revision) {
  if (revision > latest.revision) resync();
}

/**
 * No answer in time means a socket that died unnoticed, so it is replaced.
 * @template {keyof Replies} E
 * @param {E} event
 * @param {Sent.Questions[E]} [data]
 * @returns {Promise<Reply<Replies[E]>>}
 */
export async function ask(event, data) {
  const engine = socket.connected ? socket.io.engine : null;
  const patience = event === "advice" ? PATIENCE_FOR_ADVICE : PATIENCE;
  try {
    const reply = await socket.timeout(patience).emitWithAck(event, data ?? null);
    return reply.ok ? reply : { ...reply, message: reply.plain };
  } catch {
    if (socket.connected && engine === socket.io.engine) rejoin();
    return refusal("The server is not answering.", "offline");
  }
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;

/** The plays that the page puts together by itself. Any other comes from the server, ready to send. */
const PLAYS = /** @type {const} */ ([
  ...["drive", "answer", "take_back", "end_turn", "wait", "step_in", "overrule", "follow_tactic"],
  ...["walk", "attack", "dismount"],
]);
/** @type {Command["type"][]} */
const UNDOING = ["undo", "redo", "rewind", "again", "prepare"];

const MOVED_ON = "The game moved on just before that, so it was not played.";
const ONLY_LOOKS = "Replay only looks. Go back to the game first.";

/**
 * @template {Exclude<Command["type"], Play> | (typeof PLAYS)[number]} T
 * @param {T} type
 * @param {Omit<Extract<Command, {type: T}>, "type">} [fields]
 */
export const send = (type, fields) => sendCommand(/** @type {Command} */ ({ type, ...fields }));

/** One that the server has offered or advised. @param {Command} command */
export const sendOffered = (command) => sendCommand(command, true);

/**
 * Commands go one at a time. A refusal is shown over the board, unless a control shows it.
 * @param {Command} command
 * @param {boolean} isPlay A play answers the question that was showing, and no other.
 * @returns {Promise<Reply<Receipt>>}
 */
export function sendCommand(command, isPlay = PLAYS.some((type) => type === command.type)) {
  const { type } = command;
  if (store.replay) return Promise.resolve(told(refusal(ONLY_LOOKS)));
  const question = isPlay ? questionOf(store.view) : null;
  waiting++;
  update({ unconfirmed: store.unconfirmed || "sent", answering: question ?? store.answering });
  const done = queue.then(async () => {
    if (confirmed > latest.revision) await resync();
    const outdated = question && question !== questionOf(latest);
    // While a move plays out, an undo must not reach past what is on the screen.
    const seen = UNDOING.includes(type) ? store.view : latest;
    const revision = question ? seen.revision : Math.max(seen.revision, confirmed);
    const reply = outdated ? refusal(MOVED_ON) : await deliver(revision, command);
    waiting--;
    update({ unconfirmed: waiting ? "sent" : "", answering: waiting ? store.answering : null });
    return told(reply);
  });
  queue = done;
  return done;
}

/**
 * Sends it again under the same id until the server answers.
 * @param {number} revision
 * @param {Command} command
 */
async function deliver(revision, command) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const timer = setTimeout(() => update({ unconfirmed: "overdue" }), OVERDUE);
  let reply;
  do reply = await ask("command", { id, revision, command });
  while (reply.code === "offline" && !store.barred);
  clearTimeout(timer);
  if (reply.ok) confirmed = Math.max(confirmed, reply.revision ?? 0);
  // A notice may tell of what has just been taken back.
  if (reply.ok && /^(undo|redo|rewind|again)$/.test(command.type)) update({ toast: null });
  if (reply.code === "stale") resync();
  return reply;
}

/** The control that is waiting for the reply gets it first. @param {Reply<Receipt>} reply */
function told(reply) {
  if (!reply.ok) setTimeout(() => reply.shown || toast(reply.message));
  else if (reply.notes?.length) toast(reply.notes.join(" "));
  return reply;
}
