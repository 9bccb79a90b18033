// A gesture is one thing that a student does: hold a point or a handle somewhere, or set a control.

/**
 * @param {string} name
 * @param {Setting["value"]} value
 * @returns {Setting}
 */
export function setting(name, value = null) {
  return { kind: "set", name, value };
}

/**
 * What is being held. Scenes computed ahead for it stay true while nothing else changes.
 * @param {Gesture} gesture
 */
export function heldBy(gesture) {
  return JSON.stringify([gesture.name, gesture.kind === "grip" ? gesture.row : "set"]);
}

/** @param {Gesture} gesture */
export function placeOf(gesture) {
  return String(gesture.kind === "grip" ? [gesture.x, gesture.y] : gesture.value);
}

/**
 * Without the noise in the last digits, which would make 0.1 + 0.2 a stop of its own.
 * @param {number} value
 */
export function tidy(value) {
  return Number(value.toPrecision(15));
}

/**
 * @param {Slider} slider
 * @param {number} value
 */
export function nearestStop(slider, value) {
  const last = Math.floor((slider.high - slider.low) / slider.step + 1e-6);
  const stop = Math.min(last, Math.max(0, Math.round((value - slider.low) / slider.step)));
  const decimals = Math.min(100, Math.max(0, 8 - Math.floor(Math.log10(slider.step))));
  return tidy(Number((slider.low + stop * slider.step).toFixed(decimals)));
}

/**
 * Every gesture that a control can make, the nearest to `from` first.
 * @param {Control} control
 * @param {Setting["value"]} from
 * @returns {Setting[]}
 */
export function stopsOf(control, from) {
  if (control.type === "Button") return control.enabled ? [setting(control.name)] : [];
  if (control.type === "Toggle") return [true, false].map((on) => setting(control.name, on));
  if (control.type === "Choice") return control.options.map((_, i) => setting(control.name, i));
  const here = Number(from ?? control.value);
  const length = Math.round((control.high - control.low) / control.step) + 1;
  return Array.from({ length }, (_, i) => nearestStop(control, control.low + i * control.step))
    .sort((a, b) => Math.abs(a - here) - Math.abs(b - here))
    .map((stop) => setting(control.name, stop));
}

/**
 * @param {Scene} scene
 * @param {string} name
 */
export function controlNamed(scene, name) {
  const controls = [...scene.controls, ...scene.panels.map((panel) => panel.button)];
  return controls.find((control) => control?.name === name) ?? null;
}

/**
 * Taking hold of the selected point, if there is one.
 * @param {Scene} scene
 * @returns {Grip | null}
 */
export function ringedPoint({ selected }) {
  return selected && { kind: "grip", name: selected[0], row: selected[1], x: null, y: null };
}
