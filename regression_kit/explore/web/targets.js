// What is under a pixel, and what it means to put it at another.

import { pixelsOf } from "./geometry.js";
import { controlNamed, nearestStop, setting, tidy } from "./gestures.js";
import { within } from "./layout.js";

const MAGNET = 2; // pixels within which a point takes another's x, so that they can be lined up
const MAGNETIC_POINTS = 15; // with more, a drag would feel sticky

/**
 * Something that can be pointed at: a handle, or one of a mark's points.
 * @typedef {{frame: Frame, mark: Points | Handle, row: number, x: number, y: number}} Target
 */

/** @param {Frame} frame */
export function pointMarks(frame) {
  return frame.panel.marks.filter((mark) => mark.type === "Points");
}

/**
 * @param {Frame[]} frames
 * @returns {Target[]}
 */
export function handlesOf(frames) {
  return frames.flatMap((frame) => {
    const handles = frame.panel.marks.filter((mark) => mark.type === "Handle");
    return handles.map((mark) => {
      const [x, y] = within(frame, frame.px(mark.x), frame.py(mark.y));
      return { frame, mark, row: 0, x, y };
    });
  });
}

/**
 * @param {Frame[]} frames
 * @param {number} x
 * @param {number} y
 * @param {number} margin
 */
export function frameAt(frames, x, y, margin = 0) {
  return frames.find((frame) => {
    const [insideX, insideY] = within(frame, x, y);
    return Math.hypot(insideX - x, insideY - y) <= margin;
  });
}

/**
 * The nearest handle or point within reach. Among points on one spot, the selected one wins.
 * @param {Scene} scene
 * @param {Frame[]} frames
 * @param {number} x
 * @param {number} y
 * @param {number} reach
 * @returns {Target | null}
 */
export function targetAt(scene, frames, x, y, reach) {
  const frame = frameAt(frames, x, y) ?? frameAt(frames, x, y, reach);
  if (!frame) return null;
  const handles = handlesOf([frame]);
  const away = (/** @type {Target} */ target) => Math.hypot(target.x - x, target.y - y);
  const [handle] = handles.filter((each) => away(each) <= reach).sort((a, b) => away(a) - away(b));
  const slider = handles.find(({ mark }) => "name" in mark && controlNamed(scene, mark.name));
  if (handle) return handle;
  /** @type {Target | null} */
  let nearest = null;
  let least = reach;
  for (const mark of pointMarks(frame)) {
    if (!mark.movable && (slider || (!mark.names && !mark.rows))) continue;
    const [xs, ys] = pixelsOf(frame, mark);
    const selected = mark.movable && scene.selected?.[0] === mark.link ? scene.selected[1] : -1;
    for (let row = 0; row < xs.length; row++) {
      const distance =
        Math.sqrt((xs[row] - x) ** 2 + (ys[row] - y) ** 2) - (row === selected ? 5 : 0);
      if (distance < least)
        [least, nearest] = [distance, { frame, mark, row, x: xs[row], y: ys[row] }];
    }
  }
  return nearest ?? (slider && frameAt([frame], x, y) ? { ...slider, x, y } : null);
}

/**
 * The value at a share of an axis, rounded to a power of ten that is finer than a pixel or two.
 * @param {Axis} axis
 * @param {number} share
 */
export function valueAlong({ low, high }, share) {
  const step = 10 ** Math.floor(Math.log10((high - low) / 400));
  const value = tidy(Math.round((low + share * (high - low)) / step) * step);
  return Math.min(high, Math.max(low, value));
}

/**
 * @param {Frame} frame
 * @param {number} x
 * @param {number} y
 */
export function valuesAt({ panel, left, top, width, height }, x, y) {
  return [valueAlong(panel.x, (x - left) / width), valueAlong(panel.y, 1 - (y - top) / height)];
}

/**
 * Where a target stands, in the units of its axes.
 * @param {Target} target
 */
export function standing({ mark, row }) {
  return [mark.x, mark.y].map((values) => (typeof values === "number" ? values : values[row]));
}

/**
 * The gesture that puts a target at (x, y), in the units of its axes.
 * @param {Scene} scene
 * @param {Target} target
 * @param {number} x
 * @param {number} y
 * @returns {Gesture}
 */
export function placing(scene, { mark, row }, x, y) {
  if (mark.type === "Points") return { kind: "grip", name: mark.link, row, x, y };
  const { name, along } = mark;
  const control = controlNamed(scene, name);
  if (control?.type === "Slider") return setting(name, nearestStop(control, along === "y" ? y : x));
  return {
    kind: "grip",
    name,
    row: null,
    x: along === "y" ? mark.x : x,
    y: along === "x" ? mark.y : y,
  };
}

/**
 * The gesture that drags a target by so many pixels. A drag straight up leaves x exactly as it was.
 * @param {Scene} scene
 * @param {Target} target
 * @param {number} dx
 * @param {number} dy
 */
export function dragging(scene, target, dx, dy) {
  const { frame, mark, row } = target;
  const [wasX, wasY] = standing(target);
  let [x, y] = valuesAt(frame, target.x + dx, target.y + dy);
  if (mark.type === "Handle") return placing(scene, target, x, y);
  if (typeof mark.x !== "number" && mark.x.length <= MAGNETIC_POINTS) {
    const near = (/** @type {number} */ other) =>
      Math.abs(frame.px(other) - target.x - dx) <= MAGNET;
    x = mark.x.find((other, i) => i !== row && near(other)) ?? x;
  }
  return placing(scene, target, Math.abs(dx) < 0.5 ? wasX : x, Math.abs(dy) < 0.5 ? wasY : y);
}

/**
 * The rows of the table whose points lie in a rectangle of pixels.
 * @param {Frame} frame
 * @param {number[]} box left, top, right and bottom
 */
export function rowsInside(frame, [left, top, right, bottom]) {
  return pointMarks(frame).flatMap((mark) => {
    const [xs, ys] = pixelsOf(frame, mark);
    const inside = (/** @type {number} */ _, /** @type {number} */ i) => {
      return left <= xs[i] && xs[i] <= right && top <= ys[i] && ys[i] <= bottom;
    };
    return Array.from(mark.rows ?? []).filter(inside);
  });
}

/**
 * The brush's rows with one more, or one fewer.
 * @param {NonNullable<Scene["brush"]>} brush
 * @param {number} row
 */
export function toggling({ name, rows }, row) {
  const others = Array.from(rows).filter((each) => each !== row);
  return setting(name, others.length < rows.length ? others : [...others, row]);
}

/**
 * @param {NonNullable<Panel["camera"]>} camera
 * @param {number} right in degrees
 * @param {number} down
 */
export function turning({ name, turn, tilt }, right, down) {
  return setting(name, [
    Math.round(turn + right) % 360,
    Math.round(Math.max(-90, Math.min(90, tilt + down))),
  ]);
}
