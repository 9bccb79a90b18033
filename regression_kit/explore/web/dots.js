// Draws points: a few as shapes, and a cloud by stamping pixels, which is many times faster.

import { pixelsOf } from "./geometry.js";
import { valueAt } from "./wire.js";

export const FEW = 80; // as in scenes/style.py

/** @type {Record<string, number[]>} the corners of each shape, for a radius of 1 */
const OUTLINES = {
  triangle: [0, -1.3, 1.2, 0.85, -1.2, 0.85],
  square: [-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9],
  diamond: [0, -1.3, 1.3, 0, 0, 1.3, -1.3, 0],
  plus: [-1, -3, 1, -3, 1, -1, 3, -1, 3, 1, 1, 1, 1, 3, -1, 3, -1, 1, -3, 1, -3, -1, -1, -1].map(
    (corner) => 0.4 * corner,
  ),
};

/**
 * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
 * @param {string} shape
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function fillShape(context, shape, x, y, radius) {
  context.beginPath();
  const corners = OUTLINES[shape] ?? [];
  for (let i = 0; i < corners.length; i += 2) {
    context.lineTo(x + radius * corners[i], y + radius * corners[i + 1]);
  }
  if (!corners.length) context.arc(x, y, radius, 0, 2 * Math.PI);
  if (shape === "ring") {
    context.arc(x, y, Math.max(0.55 * radius, radius - 1.6), 0, 2 * Math.PI, true);
  }
  context.fill();
}

/** @type {Map<string, {side: number, cover: Uint8Array}>} */
const stamps = new Map();

/**
 * How much a shape covers each pixel of a small square.
 * @param {string} shape
 * @param {number} radius in quarters of a device pixel
 */
function stampOf(shape, radius) {
  const known = stamps.get(shape + radius);
  if (known) return known;
  const side = 2 * Math.ceil((shape in OUTLINES ? 1.3 : 1) * (radius / 4) - 0.5) + 1;
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(side, side).getContext("2d")
  );
  fillShape(context, shape, side / 2, side / 2, radius / 4);
  const { data } = context.getImageData(0, 0, side, side);
  const stamp = {
    side,
    cover: Uint8Array.from({ length: side * side }, (_, i) => data[4 * i + 3]),
  };
  stamps.set(shape + radius, stamp);
  return stamp;
}

/** @type {{context: OffscreenCanvasRenderingContext2D, image: ImageData} | null} */
let sheet = null;

/**
 * A blank sheet of pixels in a colour, kept from frame to frame because a new one is slow.
 * @param {number} width
 * @param {number} height
 * @param {string} colour as #rrggbb
 */
function blankSheet(width, height, colour) {
  if (!sheet || sheet.image.width < width || sheet.image.height < height) {
    const wide = Math.max(width, sheet?.image.width ?? 0);
    const tall = Math.max(height, sheet?.image.height ?? 0);
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(wide, tall).getContext("2d")
    );
    sheet = { context, image: new ImageData(wide, tall) };
  }
  const channels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  const [clear] = new Uint32Array(Uint8Array.of(...channels, 0).buffer);
  const pixels = new Uint32Array(sheet.image.data.buffer);
  const stride = sheet.image.width;
  for (let y = 0; y < height; y++) pixels.fill(clear, y * stride, y * stride + width);
  return sheet;
}

/**
 * @param {Ink} ink
 * @param {Frame} frame
 * @param {Points} mark
 * @param {(row: number) => boolean} [wanted]
 */
export function drawDots(ink, frame, mark, wanted) {
  const { context, density, unit } = ink;
  const [xs, ys] = pixelsOf(frame, mark);
  if (wanted) for (let row = 0; row < xs.length; row++) if (!wanted(row)) xs[row] = Number.NaN;
  if (xs.length <= FEW) {
    context.fillStyle = ink.colour(mark.tone);
    context.globalAlpha = mark.opacity;
    for (let row = 0; row < xs.length; row++) {
      fillShape(context, mark.shape, xs[row], ys[row], unit * valueAt(mark.size, row));
    }
    return;
  }
  const [left, top] = [frame.left, frame.top].map((edge) => Math.round(edge * density));
  const [width, height] = [frame.width, frame.height].map((size) => Math.ceil(size * density));
  const { context: scratch, image } = blankSheet(width, height, ink.colour(mark.tone));
  const [data, stride] = [new Uint8Array(image.data.buffer), image.width];
  const opacity = Math.round(256 * mark.opacity);
  let [radius, stamp] = [0, stampOf(mark.shape, 4)];
  for (let row = 0; row < xs.length; row++) {
    const quarters = Math.round(4 * density * unit * valueAt(mark.size, row));
    if (!(quarters > 0) || Number.isNaN(xs[row] + ys[row])) continue;
    if (quarters !== radius) [radius, stamp] = [quarters, stampOf(mark.shape, quarters)];
    const { side, cover } = stamp;
    const x = Math.floor(xs[row] * density) - left - (side >> 1);
    const y = Math.floor(ys[row] * density) - top - (side >> 1);
    const [first, end] = [Math.max(0, -x), Math.min(side, width - x)];
    for (let j = Math.max(0, -y); j < side && y + j < height; j++) {
      let alpha = 4 * ((y + j) * stride + x + first) + 3;
      for (let i = first; i < end; i++, alpha += 4) {
        data[alpha] += ((255 - data[alpha]) * cover[j * side + i] * opacity) >> 16;
      }
    }
  }
  scratch.putImageData(image, 0, 0, 0, 0, width, height);
  context.resetTransform();
  context.drawImage(scratch.canvas, 0, 0, width, height, left, top, width, height);
}
