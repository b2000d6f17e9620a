/** What to do about a connection that does not come back by itself. */

import { useEffect, useState } from "../../vendor/preact.js";
import { isGm, store } from "../state/store.js";

/** A phone that wakes is back sooner than this. */
const BRIEF = 5000;

function advice() {
  if (isGm()) return "Check that Wideturn is still running. The table is saved.";
  const moved = store.view.role === "screen" ? "open that here" : "scan it and tap your name";
  return `Check your network, or ask the GM to let you in again. If Invite shows a new address, ${moved}.`;
}

/** Nothing while the connection is up, or has only just gone. */
export function useOutageAdvice() {
  const [lasting, setLasting] = useState(false);
  useEffect(() => {
    setLasting(false);
    const timer = store.connected ? 0 : setTimeout(() => setLasting(true), BRIEF);
    return () => clearTimeout(timer);
  }, [store.connected]);
  return lasting && !store.connected ? advice() : "";
}
