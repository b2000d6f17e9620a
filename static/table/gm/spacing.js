/** While she prepares: how far from the party is the piece that she holds, has selected or last put down. */

import { useEffect } from "../../vendor/preact.js";
import { ask } from "../state/connection.js";
import { store, update } from "../state/store.js";

/** The milliseconds for which a piece must rest before it is measured. */
const REST = 60;

let latest = "";

/** @param {string | undefined} id */
export function notePlaced(id) {
  latest = id ?? "";
  update({});
}

function measured() {
  const { held, selected, view } = store;
  // A start that waits for an answer may have moved the pieces already.
  if (!view.preparing) return null;
  if (held?.thing && held.rect) {
    const id = held.thing.id in view.things ? held.thing.id : undefined;
    if (id) latest = id;
    return { id, rect: held.rect, about: !id && held.thing.type === "vehicle" };
  }
  const ships = Object.values(view.things).filter(({ berth }) => berth);
  // Those aboard go by their deck, and two ships always say how far apart they are.
  const piece = [view.things[selected ?? ""], view.things[latest], ships.pop()].find(
    (one) => one && !one.aboard && one.type !== "wall",
  );
  return piece ? { id: piece.id, rect: piece.rect, about: false } : null;
}

export function Spacing() {
  const piece = measured();
  useEffect(() => {
    if (!piece) return void (store.spacing && update({ spacing: null }));
    const { id, rect, about } = piece;
    const [x, y, width, height] = rect;
    let wanted = true;
    const timer = setTimeout(async () => {
      const reply = await ask("spacing", { id, x, y, width, height });
      if (!wanted) return;
      const feet = reply.ok && reply.to && `${about ? "about " : ""}${reply.feet} ft`;
      // Among close pieces, a label's place does not say whose it is.
      const [gap, name] = [
        `${feet} from ${reply.ok && reply.to}`,
        store.view.things[id ?? ""]?.name,
      ];
      const texts = name ? [`${name} is ${gap}`] : [gap];
      update({ spacing: feet ? { rect, texts: [...texts, feet] } : null });
    }, REST);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(piece), store.view.things]);
  return null;
}
