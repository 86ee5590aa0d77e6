// The range of a graph's axis, and the values to label on it.

/** @import {Axis, Tick} from "./frame.js" */

const plain = new Intl.NumberFormat("en", { maximumFractionDigits: 4 });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

/** @param {number} value */
export function formatNumber(value) {
  if (Math.abs(value) >= 1e15) return value.toExponential(1);
  return (Math.abs(value) < 1e5 ? plain : compact).format(value);
}

/**
 * Returns the least round step that covers a length in so many steps.
 * @type {(length: number, steps: number) => number}
 */
function roundStep(length, steps) {
  const least = length / Math.max(Math.floor(steps), 1);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((m) => m * power >= least) ?? 10);
}

/**
 * @param {Axis} axis
 * @param {number[]} values that it must hold
 * @param {number} mostTicks
 * @param {boolean} upright is for the axis that has a zero, and ends on a tick
 * @returns {{min: number, max: number, ticks: Tick[]}}
 */
export function scaleOf(axis, values, mostTicks, upright) {
  const given = upright || axis.max > axis.min || values.length === 0 ? [axis.min, axis.max] : [];
  const all = [...given, ...values, ...(upright ? [0] : [])];
  let min = all.reduce((a, b) => Math.min(a, b));
  let max = all.reduce((a, b) => Math.max(a, b));
  if (max === min) max += upright ? 1 : Math.max(10, Math.abs(min) / 10);
  if (axis.ticks) return { min, max, ticks: axis.ticks.filter((_, i, { length }) => i % Math.ceil(length / Math.max(mostTicks, 1)) === 0) };

  const whole = max > 1 && values.every(Number.isInteger);
  const step = Math.max(roundStep(max - min, mostTicks), whole ? 1 : 0);
  if (upright) [min, max] = [Math.floor(min / step) * step, max === axis.max ? max : Math.ceil(max / step) * step];
  const first = Math.ceil(min / step);
  const ticks = Array.from({ length: Math.floor(max / step + 1e-9) - first + 1 }, (_, i) => (first + i) * step + 0);
  return { min, max, ticks: ticks.map((value) => ({ value, label: formatNumber(value) })) };
}
