// What the keyboard can take hold of: the selected point, each handle, a brush's cursor, a camera.

import { sliderText } from "./controls.js";
import { element, setAttribute } from "./dom.js";
import { pixelOf } from "./geometry.js";
import { controlNamed, ringedPoint, setting, tidy } from "./gestures.js";
import { within } from "./layout.js";
import { handlesOf, placing, pointMarks, standing, toggling, turning } from "./targets.js";
import { rowCount, valueAt } from "./wire.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, number>} */
const STEPS = { PageDown: 1, n: 1, PageUp: -1, p: -1 };
/** @type {Record<string, string>} the button that each key presses */
const SHORTCUTS = { Delete: "delete", Backspace: "delete", Insert: "add", a: "add" };

/**
 * @typedef {import("./view.js").View} Viewer
 * @typedef {import("./targets.js").Target} Pointed
 *
 * @typedef {object} Knob
 * @property {string} name
 * @property {string} look "point", "camera", or the direction in which a handle moves
 * @property {number} x
 * @property {number} y
 * @property {Tone} tone
 * @property {string} label
 * @property {string} keys how to work it
 * @property {Gesture | null} aim
 * @property {(event: KeyboardEvent) => boolean} press whether the key meant anything
 */

/**
 * @param {Viewer} view
 * @returns {Knob[]}
 */
export function knobsOf(view) {
  const cameras = view.frames.flatMap((frame) => cameraKnob(view, frame) ?? []);
  const handles = handlesOf(view.frames).map((target) => handleKnob(view, target));
  return [pointKnob(view) ?? cursorKnob(view) ?? [], handles, cameras].flat();
}

/**
 * @param {Viewer} view
 * @param {Knob} first
 */
export function makeKnob(view, first) {
  const node = element("div", "rk-knob");
  node.tabIndex = 0;
  node.setAttribute("role", "application"); // so that a screen reader passes the arrow keys on
  node.dataset.knob = first.name;
  let knob = first;
  const release = () => {
    const { holding, hand } = view.link;
    if (view.keying && holding && hand) view.link.commit(hand);
    view.keying = false;
  };
  node.addEventListener("focus", () => view.link.expect(knob.aim));
  node.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    view.render(); // keys can come faster than frames
    if (knob.press(event)) event.preventDefault();
    view.keying = view.link.holding;
  });
  node.addEventListener("keyup", release);
  node.addEventListener("blur", release);
  /** @param {Knob} next */
  const show = (next) => {
    knob = next;
    node.classList.toggle("rk-handle", node === node.parentElement?.firstElementChild);
    node.style.translate = `${knob.x}px ${knob.y}px`;
    node.style.color = `var(--rk-${knob.tone})`;
    setAttribute(node, "data-look", knob.look);
    setAttribute(node, "data-keys", knob.keys);
    setAttribute(node, "aria-label", `${knob.label}. ${knob.keys}`);
  };
  return { node, show };
}

/**
 * @param {Viewer} view
 * @param {Pointed} target
 * @param {KeyboardEvent} event
 */
function nudge(view, target, event) {
  const arrow = ARROWS[event.key];
  if (!arrow) return false;
  const { mark, frame } = target;
  const slider = mark.type === "Handle" && controlNamed(view.scene, mark.name);
  const times = event.shiftKey ? 5 : 1;
  if (slider && slider.type === "Slider") {
    const value = slider.value + times * slider.step * (arrow[0] + arrow[1]);
    view.link.hold(placing(view.scene, target, value, value));
    return true;
  }
  const [x, y] = [frame.panel.x, frame.panel.y].map(({ low, high, ticks }, i) => {
    const step = ticks.length > 1 ? tidy(ticks[1][0] - ticks[0][0]) / 10 : (high - low) / 50;
    const value = standing(target)[i];
    return arrow[i] ? Math.min(high, Math.max(low, tidy(value + times * step * arrow[i]))) : value;
  });
  view.link.hold(placing(view.scene, target, x, y));
  return true;
}

/** @param {number[]} values */
function spoken(values) {
  return values.map((value) => Number(value.toPrecision(6))).join(", ");
}

/**
 * @param {Viewer} view
 * @returns {Knob | null}
 */
function pointKnob(view) {
  const { scene, link } = view;
  const clouds = view.frames.flatMap((frame) => {
    return pointMarks(frame).flatMap((mark) => (mark.movable ? [{ frame, mark }] : []));
  });
  const [name, row] = scene.selected ?? ["", 0];
  const place = clouds.findIndex(({ mark }) => mark.link === name);
  if (place < 0) return null;
  const { frame, mark } = clouds[place];
  const [x, y] = pixelOf(frame, mark, row);
  const target = { frame, mark, row, x, y };
  const count = rowCount(mark.x);
  /** @param {number} step past the last point of a panel comes the first of the next */
  const select = (step) => {
    const over = row + step < 0 || row + step >= count;
    const next = clouds[(place + (over ? step : 0) + clouds.length) % clouds.length].mark;
    const nextRow = over ? (step > 0 ? 0 : rowCount(next.x) - 1) : row + step;
    link.commit({ kind: "grip", name: next.link, row: nextRow, x: null, y: null });
  };
  return {
    name: "point",
    look: "point",
    x,
    y,
    tone: "ink",
    label: `Point ${row + 1} of ${count}, at ${spoken(standing(target))}`,
    keys: "Arrows move it, further with Shift. N and P pick the next and previous point. A adds one; Delete removes it.",
    aim: ringedPoint(scene),
    press: (event) => {
      if (event.key in STEPS) select(STEPS[event.key]);
      else if (event.key in SHORTCUTS) link.commit(setting(SHORTCUTS[event.key]), true);
      else return nudge(view, target, event);
      return true;
    },
  };
}

/**
 * @param {Viewer} view
 * @param {Pointed} target
 * @returns {Knob}
 */
function handleKnob(view, target) {
  const { name, along, tone, label, x, y } = /** @type {Handle} */ (target.mark);
  const slider = controlNamed(view.scene, name);
  return {
    name,
    look: along,
    x: target.x,
    y: target.y,
    tone,
    label: `${label}, at ${slider?.type === "Slider" ? sliderText(slider) : spoken([x, y])}`,
    keys: "Arrows move it, further with Shift.",
    aim: placing(view.scene, target, x, y),
    press: (event) => nudge(view, target, event),
  };
}

/**
 * @param {Viewer} view
 * @param {Frame} frame
 * @returns {Knob | null}
 */
function cameraKnob(view, { panel: { camera }, left, top }) {
  if (!camera) return null;
  return {
    name: camera.name,
    look: "camera",
    x: left + 16 * view.unit,
    y: top + 16 * view.unit,
    tone: "muted",
    label: `View, turned ${camera.turn} and tilted ${camera.tilt} degrees`,
    keys: "Arrows turn and tilt the view.",
    aim: null,
    press: ({ key, shiftKey }) => {
      const [right, up] = (ARROWS[key] ?? [0, 0]).map((way) => way * (shiftKey ? 15 : 3));
      if (key in ARROWS) view.link.hold(turning(camera, right, -up));
      return key in ARROWS;
    },
  };
}

/**
 * Walks over the points that a brush can select, from left to right in one panel.
 * @param {Viewer} view
 * @returns {Knob | null}
 */
function cursorKnob(view) {
  const { cursor, link } = view;
  const { brush } = view.scene;
  const frames = view.frames.filter((frame) => pointMarks(frame).some(({ rows }) => rows?.length));
  if (!brush || !frames.length) return null;
  const frame = frames[cursor.panel % frames.length];
  const points = pointMarks(frame)
    .flatMap((mark) => Array.from(mark.rows ?? [], (row, i) => ({ mark, i, row })))
    .filter(({ mark, i }) => Number.isFinite(valueAt(mark.x, i) + valueAt(mark.y, i)));
  if (!points.length) return null;
  const point = points.find(({ row }) => row === cursor.row) ?? points[0];
  const [pixelX, pixelY] = pixelOf(frame, point.mark, point.i);
  const [x, y] = within(frame, pixelX, pixelY);
  const chosen = Array.from(brush.rows);
  const name = point.mark.names?.[point.i] ?? `Row ${point.row}`;
  const at = spoken(standing({ frame, mark: point.mark, row: point.i, x, y }));
  /** @param {KeyboardEvent} event */
  const walk = ({ key, shiftKey }) => {
    const [right, up] = ARROWS[key];
    points.sort((a, b) => valueAt(a.mark.x, a.i) - valueAt(b.mark.x, b.i));
    cursor.row = (points[points.indexOf(point) + right] ?? point).row;
    cursor.panel = (cursor.panel - up + frames.length) % frames.length;
    if (shiftKey)
      link.commit(setting(brush.name, [...new Set([...chosen, point.row, cursor.row])]));
    view.render();
  };
  return {
    name: "cursor",
    look: "cursor",
    x,
    y,
    tone: "ink",
    label: `${name}, at ${at}${chosen.includes(point.row) ? ", selected" : ""}`,
    keys: "Left and right step through the points, up and down through the panels. Space selects; Shift with an arrow selects a run.",
    aim: null,
    press: (event) => {
      if (event.key in ARROWS) walk(event);
      else if (event.key === " " || (event.key === "Enter" && !event.shiftKey))
        link.commit(toggling(brush, point.row));
      else return false;
      return true;
    },
  };
}
