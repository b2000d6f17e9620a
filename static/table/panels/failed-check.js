/** Her own failed driving check, which the rivals' moves would bury in the log. */

import { html, useEffect, useRef, useState } from "../../vendor/preact.js";
import { isAsked, store } from "../state/store.js";

/** @import {Line} from "../../types.js" */

/** Of the lines with a roll, only those of such a check are bad. @param {Line} line */
function isFailure({ details, ...line }) {
  const { tone, sums } = details?.[0] ?? line;
  return tone === "bad" && sums;
}

/** @param {Line} [line] */
const isOnTheDie = (line) => Boolean(line && store.dice && store.dice.id === line.about?.[0]);

/** It stays while the rivals move, and then until she goes on or has had time to read it. */
export function useFailedCheck() {
  const { view, playing, unconfirmed, begun } = store;
  const [failed, setFailed] = useState(/** @type {Line | undefined} */ (undefined));
  const asked = useRef({ revision: 0, turn: view.turn });
  useEffect(() => {
    if (unconfirmed || begun) setFailed(undefined);
  }, [unconfirmed, begun]);
  useEffect(() => {
    const { revision, turn } = asked.current;
    const fresh = revision ? view.lines.filter((one) => (one.revision ?? 0) > revision) : [];
    const found = fresh.find((one) => one.about?.[0] === turn && isFailure(one));
    if (found) setFailed(found);
    asked.current = { revision: isAsked() ? view.revision : 0, turn: view.turn };
  }, [view.revision, isAsked()]);
  const waiting = playing || view.help === "plays" || isOnTheDie(failed);
  useEffect(() => {
    const timer = waiting ? 0 : setTimeout(() => setFailed(undefined), 7000);
    return () => clearTimeout(timer);
  }, [failed, waiting]);
  return view.result ? undefined : failed;
}

/** It takes over from the die. @param {{line?: Line}} props */
export const FailedCheck = ({ line }) =>
  line && !isOnTheDie(line) && html`<p class="toast news failed">${line.text}</p>`;
