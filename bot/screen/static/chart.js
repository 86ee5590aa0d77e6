// Draws the populations over time.

/** @import {World} from "./frame.js" */
import { byId, contextOf, redrawer } from "./dom.js";

/** The fewest steps that the axis has room for, so that a young chart is seen to grow. */
const LEAST_STEPS = 20;
/** Up to this many species have a strip and a scale each, since prey would flatten their hunters. */
const MOST_STRIPS = 4;

const context = contextOf(byId("chart"));
const canvas = context.canvas;
const redraw = redrawer(canvas, draw);
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/** @type {World | null} */
let shown = null;

/** @param {World} world */
export function showChart(world) {
  shown = world;
  redraw();
}

function draw() {
  context.clearRect(0, 0, canvas.width, canvas.height);
  if (!shown || shown.chart.steps.length === 0) return;
  const { chart, standings, ranked, step } = shown;
  const style = getComputedStyle(canvas);
  const em = parseFloat(style.fontSize) * devicePixelRatio;
  context.font = `${em}px ${style.fontFamily}`;

  const lines = chart.lines.map((counts, i) => ({ counts, color: standings[i].look[0].color.slice(0, 7) }));
  const [left, right, bottom] = [2.9 * em, canvas.width - 0.4 * em, canvas.height - 1.4 * em];
  const apart = !ranked && lines.length <= MOST_STRIPS && bottom / lines.length > 2 * em;
  const strips = apart ? lines.map((line) => [line]) : [lines.toReversed()];
  const last = chart.steps[chart.steps.length - 1];
  const x = (/** @type {number} */ steps) => left + (right - left) * steps / Math.max(last, LEAST_STEPS);

  for (const [i, strip] of strips.entries()) {
    const base = bottom * (i + 1) / strips.length;
    const top = bottom * i / strips.length + 0.7 * em;
    const most = roundUp(Math.max(1, ...strip.flatMap((line) => line.counts)));
    context.fillStyle = style.getPropertyValue("--rule");
    for (const y of [top, base]) context.fillRect(left, Math.round(y), right - left, devicePixelRatio);
    label(compact.format(most), left - 0.4 * em, top + 0.35 * em, "right", style.color);
    for (const { counts, color } of strip) {
      const points = counts.map((count, j) => ({ x: x(chart.steps[j]), y: base - (base - top) * count / most }));
      drawLine(points, color, 0.16 * em, strip.length === 1 ? base : null);
    }
  }

  context.strokeStyle = style.color;
  context.lineWidth = 0.06 * em;
  context.setLineDash([0.25 * em, 0.25 * em]);
  for (const mark of chart.marks) context.stroke(new Path2D(`M${x(mark)} ${0.7 * em}V${bottom}`));
  context.setLineDash([]);
  const from = `step ${chart.from}`;
  label(from, left, canvas.height - 0.25 * em, "left", style.color);
  if (x(last) - left > context.measureText(`${from}  ${step}`).width) {
    label(step, x(last), canvas.height - 0.25 * em, "right", style.color);
  }
}

/**
 * @param {{x: number, y: number}[]} points
 * @param {string} color with no opacity of its own
 * @param {number} width
 * @param {number | null} base the height to shade down to, if any
 */
function drawLine(points, color, width, base) {
  const end = points[points.length - 1];
  const outline = "M" + points.map(({ x, y }) => `${x} ${y}`).join("L");
  if (base !== null) {
    context.fillStyle = color + "2e";
    context.fill(new Path2D(`${outline}V${base}H${points[0].x}Z`));
  }
  context.strokeStyle = context.fillStyle = color;
  context.lineWidth = width;
  context.lineJoin = "round";
  context.stroke(new Path2D(outline));
  context.beginPath();
  context.arc(end.x, end.y, 1.8 * width, 0, 2 * Math.PI);
  context.fill();
}

/** @type {(text: string, x: number, y: number, align: CanvasTextAlign, color: string) => void} */
function label(text, x, y, align, color) {
  context.fillStyle = color;
  context.textAlign = align;
  context.fillText(text, x, y);
}

/**
 * Returns the next round number, for the top of a scale.
 * @param {number} n
 */
function roundUp(n) {
  const power = 10 ** Math.floor(Math.log10(n));
  return Math.ceil(power * ([1, 1.5, 2, 3, 4, 5, 6, 8].find((m) => m * power >= n) ?? 10));
}
