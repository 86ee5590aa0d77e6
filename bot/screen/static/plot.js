// Draws a graph's axes and data as SVG, at a size in pixels so that its text is never stretched.

/** @import {Graph, Mark, Trace} from "./frame.js" */
import { scaleOf } from "./axis.js";
import { contextOf, inked, svg } from "./dom.js";

const ruler = contextOf(document.createElement("canvas"));
/** @param {string} text */
const widthOf = (text) => ruler.measureText(text).width;

/**
 * Where a graph's values go, in pixels.
 * @typedef {object} Area
 * @property {(value: number) => number} x
 * @property {(value: number) => number} y
 * @property {number} left
 * @property {number} right
 * @property {number} bottom
 * @property {number} em
 */

/**
 * @param {Graph} graph
 * @param {HTMLElement} box whose size and font it takes
 */
export function plot(graph, box) {
  const { clientWidth: width, clientHeight: height } = box;
  const style = getComputedStyle(box);
  const em = parseFloat(style.fontSize);
  ruler.font = `600 ${em}px ${style.fontFamily}`;
  const { lines = [], points = [], bars = [], marks = [], levels = [], barWidth = 1 } = graph;
  const series = [...lines, ...points, ...bars];
  const heights = [...series.flatMap((s) => [...s.y ?? [], ...s.low ?? [], ...s.high ?? []]), ...levels.map((l) => l.at)];
  const places = [
    ...[...lines, ...points].flatMap((s) => s.x ?? []), ...marks.flatMap((m) => [m.at, m.to ?? m.at]),
    ...bars.flatMap((s) => s.x ?? []).flatMap((x) => [x - barWidth / 2, x + barWidth / 2]),
  ];

  const nameApart = widthOf(graph.x.name) > 4 * em;
  const bottom = height - (nameApart ? 2.7 : 1.5) * em;
  const up = scaleOf(graph.y, heights, Math.min(Math.max((bottom - 2 * em) / (1.6 * em), 1), 6), true);
  const left = Math.max(2 * em, ...up.ticks.map((t) => widthOf(t.label))) + 0.5 * em;
  const right = width - 0.5 * em;
  const along = scaleOf(graph.x, places, (right - left) / (4.5 * em), false);
  const x = (/** @type {number} */ value) => left + (right - left) * (value - along.min) / (along.max - along.min);
  const labels = placeLabels(marks, x, left, width, em, height > 9 * em ? 2 : 1);
  const top = (0.7 + 1.3 * Math.max(0, ...labels.map((l) => l.row + 1))) * em;
  const y = (/** @type {number} */ value) => bottom - (bottom - top) * (value - up.min) / (up.max - up.min);
  const area = { x, y, left, right, bottom, em };

  const across = (/** @type {string} */ className, /** @type {number} */ value) => svg("path", { class: className, d: `M${left} ${y(value)}H${right}` });
  return svg("svg", { width, height, "aria-hidden": "true" },
    ...up.ticks.flatMap((t) => [across(t.value === 0 ? "zero" : "rule", t.value), text(t.label, left - 0.5 * em, y(t.value) + 0.35 * em, "end")]),
    ...labelsAlong(along.ticks, nameApart ? "" : graph.x.name, area),
    nameApart && text(graph.x.name, (left + right) / 2, height - 0.35 * em, "middle"),
    ...marks.flatMap((m) => (m.to && m.to > m.at ? [svg("path", { class: "band", d: `M${x(m.at)} ${top}H${x(m.to)}V${bottom}H${x(m.at)}Z` })] : [])),
    ...bars.map((s, i) => drawBars(s, area, barWidth * (i / bars.length - 0.5), barWidth / bars.length)),
    ...lines.map((s) => drawLine(s, area)).reverse(),
    ...points.map((s) => drawPoints(s, area)),
    ...levels.map((level) => across("mark", level.at)),
    ...marks.map((m) => svg("path", { class: "mark", d: `M${x(m.at)} ${top - 0.5 * em}V${bottom}` })),
    ...labels.map((l) => svg("text", { class: "mark-label", x: l.start, y: top - (0.9 + 1.3 * l.row) * em }, l.text)));
}

/** @type {(words: string, x: number, y: number, anchor: string) => SVGElement} */
const text = (words, x, y, anchor) => svg("text", { x, y, "text-anchor": anchor }, words);

/**
 * Labels the level axis. Its name ends the row, and a tick that would touch a neighbour goes unlabelled.
 * @param {{value: number, label: string}[]} ticks
 * @param {string} name
 * @param {Area} area
 */
function labelsAlong(ticks, name, { x, left, right, bottom, em }) {
  const baseline = bottom + 1.15 * em;
  const labels = name ? [text(name, right, baseline, "end")] : [];
  const end = name ? right - widthOf(name) - 0.6 * em : right + 0.5 * em;
  let free = left - em;
  for (const { value, label } of ticks) {
    const half = widthOf(label) / 2;
    const middle = Math.min(Math.max(x(value), left - em + half), right + 0.4 * em - half);
    if (middle - half < free || middle + half > end) continue;
    labels.push(text(label, middle, baseline, "middle"));
    free = middle + half + 0.5 * em;
  }
  return labels;
}

/**
 * Puts marks' labels in rows above the graph, the latest first. One that finds no
 * room loses its last words, or failing that has only its line.
 * @param {Mark[]} marks
 * @param {(value: number) => number} x
 * @param {number} left
 * @param {number} right
 * @param {number} em
 * @param {number} rows
 */
function placeLabels(marks, x, left, right, em, rows) {
  /** @type {{text: string, start: number, end: number, row: number}[]} */
  const placed = [];
  /** @type {(words: string, at: number) => boolean} */
  const place = (words, at) => {
    const width = widthOf(words);
    for (let row = 0; row < rows && width <= right - left; row++) {
      for (const wanted of [at - width / 2, at - width, at]) {
        const start = Math.min(Math.max(wanted, left), right - width);
        if (placed.some((l) => l.row === row && start < l.end + 0.6 * em && l.start < start + width + 0.6 * em)) continue;
        placed.push({ text: words, start, end: start + width, row });
        return true;
      }
    }
    return false;
  };
  for (const { label, at, to } of [...marks].reverse()) {
    const words = label.split(" ");
    const middle = x(to && to > at ? (at + to) / 2 : at);
    let kept = Math.min(words.length, 12);
    while (kept > 0 && !place(words.slice(0, kept).join(" ") + (kept < words.length ? "…" : ""), middle)) kept--;
  }
  return placed;
}

/** @type {(series: Trace, area: Area) => SVGElement} */
function drawLine(series, { x, y, em }) {
  const through = (/** @type {number[]} */ values) => values.map((v, i) => `${x(series.x[i]).toFixed(1)} ${y(v).toFixed(1)}`);
  const { low, high, dashed, thin, highlight } = series;
  const last = series.x.length - 1;
  const className = ["line", dashed && "dashed", thin && "thin", highlight && "highlight"].filter(Boolean).join(" ");
  return inked(svg("g", {},
    low && high && svg("path", { class: "band", d: `M${[...through(high), ...through(low).reverse()].join("L")}Z` }),
    svg("path", { class: className, d: `M${through(series.y).join("L")}` }),
    !thin && svg("circle", { cx: x(series.x[last]), cy: y(series.y[last]), r: 0.24 * em })), series);
}

/** @type {(series: Trace, area: Area) => SVGElement} */
function drawPoints(series, { x, y, em }) {
  const { low, high } = series;
  return inked(svg("g", {}, ...(series.x ?? []).flatMap((at, i) => [
    low && high && svg("path", { class: "line thin", d: `M${x(at)} ${y(low[i])}V${y(high[i])}` }),
    svg("circle", { cx: x(at), cy: y(series.y[i]), r: (series.highlight ? 0.4 : 0.25) * em }),
  ])), series);
}

/** @type {(series: Trace, area: Area, offset: number, width: number) => SVGElement} */
function drawBars(series, { x, y }, offset, width) {
  return inked(svg("g", { class: "bars" }, ...(series.x ?? []).map((at, i) => {
    const [from, to] = [x(at + offset + 0.07 * width), x(at + offset + 0.93 * width)];
    return series.y[i] !== 0 && svg("path", { d: `M${from} ${y(0)}V${y(series.y[i])}H${to}V${y(0)}Z`, fill: series.fills?.[i] ?? "currentColor" });
  })), series);
}
