/** Telling her that it is her turn: in the tab's title, by a frame, and by vibration or sound if she likes. */

import { recall, remember } from "../../lib/remembered.js";
import { isCalled, isGm, store, update } from "../state/store.js";

const NOTES = [659, 880];

/** @type {AudioContext | undefined} */
let audio;
let called = false;

export const callSettings = () => recall("call", { sound: false, vibration: true });

/** A browser lets a page make sound only after a tap or a key. */
function wakeAudio() {
  if (!callSettings().sound) return;
  audio ??= new AudioContext();
  audio.resume();
}

/** A muted iPhone neither chimes nor vibrates, so a frame stays until she is seen to be there. @param {boolean} on */
const frame = (on) => document.body.classList.toggle("called", on);

function noticed() {
  wakeAudio();
  frame(false);
}

for (const event of ["pointerup", "keydown"]) addEventListener(event, noticed, true);

function chime() {
  wakeAudio();
  // Or it would sound at her next tap, whenever that is.
  if (audio?.state === "running") ring(audio);
}

/** @param {AudioContext} context */
function ring(context) {
  NOTES.forEach((frequency, n) => {
    const at = context.currentTime + n * 0.14;
    const [tone, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.25, at).setTargetAtTime(0, at, 0.11);
    tone.connect(volume).connect(context.destination);
    tone.start(at);
    tone.stop(at + 0.6);
  });
}

function vibrate() {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(120);
}

/** Switching one on gives a sample of it. @param {"sound" | "vibration"} how @param {boolean} on */
export function chooseCall(how, on) {
  remember("call", { ...callSettings(), [how]: on });
  update({});
  if (!on) return;
  if (how === "vibration") return vibrate();
  wakeAudio();
  audio?.resume().then(chime);
}

export function callToTurn() {
  const calling = isCalled();
  document.title = `${calling ? "▶ Your turn · " : ""}${store.view.name} · Wideturn`;
  if (calling && !called) {
    const { sound, vibration } = callSettings();
    if (sound) chime();
    if (vibration) vibrate();
  }
  if (calling !== called) frame(calling && !isGm());
  called = calling;
}
