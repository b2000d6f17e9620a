/** From one view of the table to the next. */

/** @import {EarlierLines, Line, Patch, Repaint, View, ViewPatch} from "../../types.js" */

/** More once she has scrolled back for them. */
let linesKept = 300;

/** @param {View} view @param {ViewPatch} patch @returns {View} */
export function patched(view, patch) {
  const { cues: _, things: changed, lines: added, ground, undone, retracted, ...parts } = patch;
  const next = { ...view, ...parts };
  if (Object.keys(changed).length) {
    next.things = { ...view.things };
    for (const [id, thing] of Object.entries(changed)) {
      if (thing) next.things[id] = thing;
      else delete next.things[id];
    }
  }
  if (ground) next.setting = { ...view.setting, ground: repainted(view.setting.ground, ground) };
  if (undone || retracted) next.lines = revised(view.lines, new Map(undone), retracted ?? []);
  if (added.length) next.lines = [...next.lines, ...added];
  if (next.lines.length > linesKept) {
    const first = next.lines[next.lines.length - linesKept].revision ?? 0;
    next.lines = next.lines.filter(({ revision = 0 }) => revision >= first);
    next.earlier = first;
  }
  return next;
}

/** @param {Patch[]} old @param {Repaint} repaint */
function repainted(old, { removed, added }) {
  const gone = new Set(removed);
  const ground = old.filter((_, place) => !gone.has(place));
  for (const [place, patch] of added) ground.splice(place, 0, patch);
  return ground;
}

/** @param {Line[]} lines @param {Map<number | undefined, boolean>} undone @param {string[]} retracted */
const revised = (lines, undone, retracted) =>
  lines
    .filter(({ about = [] }) => !about.some((id) => retracted.includes(id)))
    .map((line) =>
      undone.has(line.revision) ? { ...line, undone: undone.get(line.revision) } : line,
    );

/** @param {View} view @param {EarlierLines} found @returns {View} */
export function withEarlier(view, { lines, earlier }) {
  linesKept += lines.length;
  return { ...view, lines: [...lines, ...view.lines], earlier };
}
