// Mouse, pen and touch on the figure.

import { setting } from "./gestures.js";
import { within } from "./layout.js";
import {
  dragging,
  frameAt,
  pointMarks,
  rowsInside,
  targetAt,
  toggling,
  turning,
  valuesAt,
} from "./targets.js";

const TAP = 4; // pixels that a press may wander and still be a tap

/**
 * A press that has begun: `gesture` says what it means once the pointer has moved by (dx, dy).
 * @typedef {object} Press
 * @property {(dx: number, dy: number) => Gesture} [gesture]
 * @property {() => void} [tap]
 * @property {boolean} [claims] whether a finger that makes it is kept from scrolling the page
 */

/** @param {import("./view.js").View} view */
export function listenToPointer(view) {
  const { figure, link } = view;
  /** @type {(Press & {id: number, x: number, y: number, moved: boolean}) | null} */
  let press = null;

  // A slide may be scaled by CSS, so measure the figure as it is shown.
  const pixel = (/** @type {MouseEvent} */ event) => {
    const box = figure.getBoundingClientRect();
    const scale = view.width / box.width;
    return [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
  };
  const targetOf = (/** @type {MouseEvent} */ event) => {
    const [x, y] = pixel(event);
    const finger = event instanceof PointerEvent && event.pointerType === "touch";
    return targetAt(view.scene, view.frames, x, y, view.unit * (finger ? 24 : 13));
  };
  const onButton = (/** @type {Event} */ event) => event.target instanceof HTMLButtonElement;

  figure.addEventListener("pointerdown", (event) => {
    if (press || event.button !== 0 || onButton(event)) return;
    const [x, y] = pixel(event);
    const target = targetOf(event);
    press = { ...pressAt(view, target, x, y), id: event.pointerId, x, y, moved: false };
    figure.setPointerCapture(event.pointerId);
    view.hover(target);
    if (press.gesture && !press.tap) link.hold(press.gesture(0, 0));
    view.focusOn(target);
  });
  figure.addEventListener("pointermove", (event) => {
    if (!press) {
      const target = targetOf(event);
      const [x, y] = pixel(event);
      view.hover(target);
      figure.style.cursor = cursorFor(view, target, frameAt(view.frames, x, y));
      if (target && canDrag(target)) link.expect(dragging(view.scene, target, 0, 0));
      return;
    }
    if (event.pointerId !== press.id) return;
    const [x, y] = pixel(event);
    press.moved ||= Math.hypot(x - press.x, y - press.y) > (press.tap ? TAP : 0);
    if (!press.moved) return;
    view.hover(null);
    if (press.gesture && (link.holding || press.tap))
      link.hold(press.gesture(x - press.x, y - press.y));
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    figure.addEventListener(type, (event) => {
      if (event.pointerId !== press?.id) return;
      const { moved, tap } = press;
      press = null;
      view.showLasso(null);
      if (type === "pointercancel") link.cancel();
      else if (link.holding && link.hand) link.commit(link.hand);
      else if (!moved) tap?.();
    });
  }
  figure.addEventListener("pointerleave", () => view.hover(null));
  // Left alone, a press would move the focus to the cell and start to select text.
  figure.addEventListener("mousedown", (event) => onButton(event) || event.preventDefault());
  // A finger scrolls the page as usual, unless it has landed on something.
  const claim = (/** @type {TouchEvent} */ event) => press?.claims && event.preventDefault();
  figure.addEventListener("touchstart", claim, { passive: false });
  figure.addEventListener("dblclick", (event) => {
    const [px, py] = pixel(event);
    const frame = frameAt(view.frames, px, py);
    const mark = frame && pointMarks(frame).find(({ movable }) => movable);
    event.stopPropagation();
    if (!frame || !mark || targetOf(event) || onButton(event)) return;
    const [x, y] = valuesAt(frame, px, py);
    link.commit({ kind: "grip", name: mark.link, row: null, x, y }, true);
  });
}

/** @param {import("./targets.js").Target} target */
function canDrag({ mark }) {
  return mark.type === "Handle" || mark.movable;
}

/**
 * @param {import("./view.js").View} view
 * @param {import("./targets.js").Target | null} target
 * @param {number} x
 * @param {number} y
 * @returns {Press}
 */
function pressAt(view, target, x, y) {
  const { scene, link } = view;
  const frame = target?.frame ?? frameAt(view.frames, x, y);
  if (!frame) return {};
  if (target && canDrag(target)) {
    return { gesture: (dx, dy) => dragging(scene, target, dx, dy), claims: true };
  }
  const { camera, button } = frame.panel;
  if (camera) return { gesture: (dx, dy) => turning(camera, dx / 2, dy / 2), claims: true };
  const { brush } = scene;
  if (brush && pointMarks(frame).some(({ rows }) => rows)) {
    const row = target?.mark.type === "Points" ? target.mark.rows?.[target.row] : undefined;
    const kept = brush.keeps ? Array.from(brush.rows) : [];
    return {
      claims: true,
      tap: () => link.commit(row === undefined ? setting(brush.name, kept) : toggling(brush, row)),
      gesture: (dx, dy) => {
        const [endX, endY] = within(frame, x + dx, y + dy);
        const box = [Math.min(x, endX), Math.min(y, endY), Math.max(x, endX), Math.max(y, endY)];
        view.showLasso(box);
        return setting(brush.name, [...new Set([...kept, ...rowsInside(frame, box)])]);
      },
    };
  }
  return button?.enabled ? { tap: () => link.commit(setting(button.name), true) } : {};
}

/**
 * @param {import("./view.js").View} view
 * @param {import("./targets.js").Target | null} target
 * @param {Frame | undefined} frame
 */
function cursorFor(view, target, frame) {
  if ((target && canDrag(target)) || frame?.panel.camera) return "grab";
  if (frame && view.scene.brush && pointMarks(frame).some(({ rows }) => rows)) {
    return target ? "pointer" : "crosshair";
  }
  return frame?.panel.button?.enabled ? "pointer" : "";
}
