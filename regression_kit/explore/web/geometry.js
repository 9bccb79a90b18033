// Heights of lines and curves, and the pixels of points.

import { rowCount, valueAt } from "./wire.js";

/**
 * @param {Line | Curve | null} mark
 * @param {number} x
 */
export function heightOf(mark, x) {
  if (!mark) return 0;
  if (mark.type === "Line") return mark.y + mark.slope * (x - mark.x);
  let [low, high] = [0, mark.x.length - 1];
  if (x <= mark.x[low]) return mark.y[low];
  if (x >= mark.x[high]) return mark.y[high];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (mark.x[middle] <= x) low = middle;
    else high = middle;
  }
  const share = (x - mark.x[low]) / (mark.x[high] - mark.x[low]);
  return mark.y[low] + share * (mark.y[high] - mark.y[low]);
}

/**
 * @param {Frame} frame
 * @param {Points} mark
 * @param {number} row
 */
export function pixelOf(frame, mark, row) {
  const x = valueAt(mark.x, row);
  return [frame.px(x), frame.py(valueAt(mark.y, row) - heightOf(mark.about, x))];
}

/**
 * @param {Frame} frame
 * @param {Points} mark
 */
export function pixelsOf(frame, mark) {
  const count = rowCount(mark.x, mark.y);
  const [xs, ys] = [new Float32Array(count), new Float32Array(count)];
  for (let row = 0; row < count; row++) {
    const x = valueAt(mark.x, row);
    xs[row] = frame.px(x);
    ys[row] = frame.py(valueAt(mark.y, row) - heightOf(mark.about, x));
  }
  return [xs, ys];
}

/**
 * The x at which a line enters the panel, and the x at which it leaves.
 * @param {Panel} panel
 * @param {Line} line
 */
export function visibleEnds({ x, y }, line) {
  if (!line.slope) return [x.low, x.high];
  return [y.low, y.high]
    .map((edge) => Math.min(x.high, Math.max(x.low, line.x + (edge - line.y) / line.slope)))
    .sort((a, b) => a - b);
}
