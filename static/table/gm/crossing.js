/** Which way racers most likely cross a finish line that has just been drawn. */

/** @import {Facing, Thing} from "../../types.js" */

/** The nearest vehicle decides. With the line in its own lane, ahead or behind as on a circuit, it
 * crosses as it faces. Any other line it crosses on the way out from where it stands.
 * @param {{x: number, y: number, width: number, height: number}} line
 * @param {Thing[]} things @returns {Facing} */
export function likelyCrossing({ x, y, width, height }, things) {
  const across = width > height;
  const [back, on] = /** @type {Facing[]} */ (across ? ["north", "south"] : ["west", "east"]);
  /** To the middle of the line: the way that it is crossed, and along it. @param {Thing} thing */
  function offset({ rect }) {
    const dx = x + width / 2 - rect[0] - rect[2] / 2;
    const dy = y + height / 2 - rect[1] - rect[3] / 2;
    return across ? [dy, dx] : [dx, dy];
  }
  const [racer] = things
    .filter(({ type }) => type === "vehicle")
    .sort((a, b) => Math.hypot(...offset(a)) - Math.hypot(...offset(b)));
  if (!racer) return across ? back : on;
  const [ahead, aside] = offset(racer);
  const inLane = Math.abs(aside) <= Math.max(width, height) / 2;
  if (inLane && (racer.facing === back || racer.facing === on)) return racer.facing;
  return ahead < 0 ? back : on;
}
