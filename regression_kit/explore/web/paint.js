// Paints a scene on the canvas: axes, marks, labels and the key.

import { FEW, fillShape } from "./dots.js";
import { pixelOf } from "./geometry.js";
import { keyMarks, numbersWidth, within } from "./layout.js";
import { drawMark } from "./marks.js";
import { rowCount } from "./wire.js";

export const EM = 14; // the size of text, in pixels, at which `unit` is 1
const BOX_WIDTH = 450; // of a 3-D panel that has room for text of that size

/**
 * @param {Ink} ink
 * @param {Scene} scene
 * @param {Frame[]} frames
 */
export function paint(ink, scene, frames) {
  const { context, density } = ink;
  context.resetTransform();
  context.fillStyle = ink.colour("paper");
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.scale(density, density);
  context.textBaseline = "middle";
  const brushed = new Set(Array.from(scene.brush?.rows ?? []));
  for (const frame of frames) {
    if (!frame.panel.camera) drawAxes(ink, frame);
    drawTitle(ink, frame);
    const { marks, camera } = frame.panel;
    const pen = camera ? shrunk(ink, frame) : ink;
    const few = marks.filter((mark) => mark.type === "Points" && rowCount(mark.x, mark.y) <= FEW);
    const others = marks.filter((mark) => !few.includes(mark));
    for (const label of drawMarks(pen, frame, others, brushed)) drawLabel(pen, frame, label);
    drawMarks(pen, frame, few, brushed); // last, so that no label hides one
    if (scene.selected) ringLinked(ink, frame, ...scene.selected);
  }
  drawKey(ink, scene, frames[0].left);
}

/**
 * A 3-D box leaves a share of its panel for its words, so they must shrink as the panel does.
 * @param {Ink} ink
 * @param {Frame} frame
 * @returns {Ink}
 */
function shrunk(ink, frame) {
  const scale = Math.min(1, frame.width / (BOX_WIDTH * ink.unit));
  const font = (size = 1, weight = 400) => ink.font(scale * size, weight);
  return { ...ink, unit: scale * ink.unit, font };
}

/**
 * Draws marks within their panel, and gives back their labels.
 * @param {Ink} ink
 * @param {Frame} frame
 * @param {Mark[]} marks
 * @param {Set<number>} brushed
 */
function drawMarks(ink, frame, marks, brushed) {
  const { context } = ink;
  return marks.flatMap((mark) => {
    context.save();
    context.beginPath();
    context.rect(frame.left, frame.top, Math.ceil(frame.width), Math.ceil(frame.height));
    context.clip();
    const labels = drawMark(ink, frame, mark, brushed) ?? [];
    context.restore();
    return labels;
  });
}

/**
 * Shrinks a text to the room that it has, and then squeezes it.
 * @param {Ink} ink
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} room
 * @param {number} weight
 */
function fitText({ context, font }, text, x, y, room, weight = 400) {
  context.font = font(1, weight);
  const wanted = context.measureText(text).width;
  if (wanted > room)
    context.font = font(Math.max(0.75, Math.floor((20 * room) / wanted) / 20), weight);
  context.fillText(text, x, y, room);
}

/**
 * @param {Ink} ink
 * @param {Frame} frame
 */
function drawAxes(ink, { panel, left, top, width, height, px, py }) {
  const { context, colour, unit } = ink;
  const { x, y } = panel;
  const [em, bottom] = [EM * unit, Math.round(top + height)];
  context.fillStyle = colour("grid");
  for (const [at] of x.ticks) context.fillRect(Math.floor(px(at)), top, 1, height);
  for (const [at] of y.ticks) context.fillRect(left, Math.floor(py(at)), width, 1);
  context.fillStyle = colour("muted");
  context.fillRect(left - 1, top, 1, height + 1);
  context.fillRect(left - 1, bottom, width + 1, 1);
  if (panel.frame) {
    context.strokeStyle = colour("fit");
    context.lineWidth = 2.5 * unit;
    context.strokeRect(left, top, width, height);
  }
  context.font = ink.font(0.88);
  context.textAlign = "center";
  const widest = Math.max(0, ...x.ticks.map(([, text]) => context.measureText(text).width));
  for (const [at, text] of spaced(x, px, widest + 0.5 * em)) {
    const last = context.canvas.width / ink.density - context.measureText(text).width / 2;
    context.fillText(text, Math.min(px(at), last), bottom + 0.9 * em);
  }
  context.textAlign = "right";
  for (const [at, text] of spaced(y, py, 1.2 * em)) {
    context.fillText(text, left - 0.45 * em, py(at), numbersWidth(y, em) - 0.3 * em);
  }
  context.fillStyle = colour("ink");
  context.textAlign = "center";
  fitText(ink, x.label, left + width / 2, bottom + (x.numbered ? 2.3 : 0.9) * em, width + em);
  context.save();
  context.translate(left - numbersWidth(y, em) - 0.9 * em, top + height / 2);
  context.rotate(-Math.PI / 2);
  fitText(ink, y.label, 0, 0, height + em);
  context.restore();
}

/**
 * Every tick, or every second or third, so that their texts do not touch.
 * @param {Axis} axis
 * @param {(value: number) => number} pixel
 * @param {number} room
 */
function spaced({ ticks, numbered }, pixel, room) {
  const apart = ticks.length > 1 ? Math.abs(pixel(ticks[1][0]) - pixel(ticks[0][0])) : room;
  const every = Math.ceil(room / apart);
  const zero = Math.max(
    0,
    ticks.findIndex(([at]) => at === 0),
  );
  return numbered ? ticks.filter((_, i) => (i - zero) % every === 0) : [];
}

/**
 * @param {Ink} ink
 * @param {Frame} frame
 */
function drawTitle(ink, { panel, left, top, width }) {
  if (!panel.title) return;
  ink.context.fillStyle = ink.colour("ink");
  ink.context.textAlign = "left";
  fitText(ink, panel.title, left, top - 0.8 * EM * ink.unit, width, 600);
}

/**
 * @param {Ink} ink
 * @param {Frame} frame
 * @param {import("./marks.js").Label} label
 */
function drawLabel({ context, colour, font, unit }, frame, label) {
  const { text, angle, align, lift } = label;
  let [x, y] = within(frame, label.x, label.y);
  if (!(Math.hypot(x - label.x, y - label.y) < 30 * unit)) return;
  context.save();
  context.font = font(label.size, 500);
  context.textAlign = align;
  [x, y] = [label.x + lift * Math.sin(angle), label.y - lift * Math.cos(angle)];
  if (angle === 0) {
    // Level text slides back into the panel, where it would stick out.
    const wide = Math.min(frame.width, context.measureText(text).width);
    const before = wide * (align === "left" ? 0 : align === "right" ? 1 : 0.5);
    x = Math.min(frame.left + frame.width - wide + before, Math.max(frame.left + before, x));
    y = Math.min(frame.top + frame.height - 7 * unit, Math.max(frame.top + 7 * unit, y));
  }
  context.translate(x, y);
  context.rotate(angle);
  context.strokeStyle = colour("paper");
  context.lineWidth = 3.5 * unit;
  context.lineJoin = "round";
  context.strokeText(text, 0, 0, frame.width);
  context.fillStyle = colour(label.tone);
  context.fillText(text, 0, 0, frame.width);
  context.restore();
}

/**
 * Rings the selected row in a linked panel. Off the scale, an arrowhead points to it.
 * @param {Ink} ink
 * @param {Frame} frame
 * @param {string} link
 * @param {number} row
 */
function ringLinked({ context, colour, unit }, frame, link, row) {
  for (const mark of frame.panel.marks) {
    if (mark.type !== "Points" || mark.link !== link || mark.movable) continue;
    const [x, wanted] = pixelOf(frame, mark, row);
    const [, y] = within(frame, x, wanted);
    if (Number.isNaN(wanted)) continue;
    context.fillStyle = colour("ink");
    if (y === wanted) fillShape(context, "ring", x, y, 9 * unit);
    else fillShape(context, "triangle", x, y, Math.sign(y - wanted) * 6 * unit);
  }
}

/**
 * @param {Ink} ink
 * @param {Scene} scene
 * @param {number} left
 */
function drawKey({ context, colour, font, unit, density }, scene, left) {
  const marks = keyMarks(scene);
  const room = (context.canvas.width / density - left) / marks.length - 30 * unit;
  context.font = font(0.95);
  context.textAlign = "left";
  let x = left;
  for (const { tone, shape, label } of marks) {
    context.fillStyle = colour(tone);
    fillShape(context, shape, x + 6 * unit, 11 * unit, 5 * unit);
    context.fillText(label, x + 16 * unit, 11 * unit, room);
    x += Math.min(room, context.measureText(label).width) + 30 * unit;
  }
}
