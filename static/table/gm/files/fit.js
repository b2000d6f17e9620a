/** Where a picture lies on the grid, worked out from a box that was drawn over some of its squares. */

/** @typedef {import("../../../types.js").Sent.Block} Block */

/** In squares: how far a hand may miss a line, and a picture a whole number of squares. */
const MISS = 0.12;

/** @param {number} squares */
const offLine = (squares) => Math.abs(squares - Math.round(squares));

/** A side that is nearly whole is taken to be whole. @param {number} squares */
export const tidied = (squares) =>
  offLine(squares) < MISS && squares > 1 ? Math.round(squares) : Number(squares.toFixed(3));

/**
 * @param {number[][]} corners North-west and south-east, in parts of the picture's width and height.
 * @param {number} across How many squares wide the box is.
 * @param {number} shape The picture's height over its width.
 * @returns {Block}
 */
export function fit([[west, north], [east, south]], across, shape) {
  const [wide, high] = [east - west, (south - north) * shape];
  const down = Math.round((high / wide) * across);
  const width = (across + down) / (wide + (down && high));

  // A slip of one pixel grows across the map. Most maps end on a line, which settles it.
  const slack = (width * 2 * MISS) / Math.max(across, down);
  const whole = [];
  for (let count = Math.ceil(width - slack); count <= Math.min(width + slack, 1000); count++) {
    const rows = count * shape;
    const miss = Math.max(...[west * count, east * count, north * rows, south * rows].map(offLine));
    if (miss < MISS && offLine(rows) < MISS / 4) whole.push({ count, miss });
  }
  const [best] = whole.sort((a, b) => a.miss - b.miss);
  if (best) return { x: 0, y: 0, width: best.count, height: Math.round(best.count * shape) };

  /** Puts the middle of the box where it belongs. @param {number} middle @param {number} squares */
  const shift = (middle, squares) => Math.round(middle - squares / 2) + squares / 2 - middle;
  const height = width * shape;
  const [x, y] = [
    shift(((west + east) / 2) * width, across),
    shift(((north + south) / 2) * height, down),
  ];
  const figures = Object.entries({ x, y, width, height });
  return /** @type {Block} */ (
    Object.fromEntries(figures.map(([name, value]) => [name, Number(value.toFixed(3))]))
  );
}
