// Graphs with their titles and keys. They know nothing of what they show.

/** @import {Graph} from "./frame.js" */
import { formatNumber } from "./axis.js";
import { beforeRepaint, button, element, fill, inked, isolated, setText } from "./dom.js";
import { plot } from "./plot.js";

/** The least height of a chart that is worth showing, in ems of its container. */
const LEAST_HEIGHT = 7.5;
/** Two charts are shown only if each has this many times the least. */
const ROOMY = 1.25;

/** A Chart is one graph, which fills its figure. */
export class Chart {
  #caption = element("figcaption", "");
  #box = element("div", "plot");
  #note = element("p", "small");
  figure = element("figure", "chart", this.#caption, this.#box, this.#note);
  /** @type {Graph | null} */
  #graph = null;

  constructor() {
    new ResizeObserver(beforeRepaint(() => this.#draw())).observe(this.#box);
  }

  /**
   * @param {Graph} graph
   * @param {(name: string) => boolean} [tellsLatest] says which lines have their latest value in the key
   */
  show(graph, tellsLatest = () => false) {
    this.#graph = graph;
    const { title, y, lines = [], points = [], bars = [], levels = [] } = graph;
    // A line may come in pieces, of which the last has the latest value.
    const named = new Map([...bars, ...points, ...lines].filter((s) => s.name).map((s) => [s.name, s]));
    const figure = (/** @type {number} */ n) => (isShare(graph) ? n.toFixed(2) : formatNumber(Number(n.toFixed(2))));
    const key = [...named.values()].map((s) => ({
      name: s.name, color: s.color, dark: s.dark,
      swatch: lines.includes(s) ? `stroke${s.dashed ? " dashed" : ""}` : "patch",
      latest: lines.includes(s) && tellsLatest(s.name) ? figure(s.y[s.y.length - 1]) : "",
    }));
    fill(this.#caption, [title, y.name, key, levels], () => [
      element("span", "", title && isolated(title, "title"), " ", isolated(y.name, "small")),
      element("span", "entries",
        ...key.map((s) => element("span", "", inked(element("i", s.swatch), s), isolated(s.name), s.latest && element("b", "", s.latest))),
        ...levels.map(({ label }) => element("span", "", element("i", "stroke dashed"), isolated(label)))),
    ]);
    setText(this.#note, graph.note ?? "");
    this.#draw();
  }

  #draw() {
    const [box, graph] = [this.#box, this.#graph];
    if (!graph || box.clientWidth === 0) return;
    fill(box, [graph, box.clientWidth, box.clientHeight, getComputedStyle(box).fontSize], () => [plot(graph, box)]);
  }
}

/** Charts shows as many of a world's graphs as its container has room for, and a button for the rest. */
export class Charts {
  /** @type {Chart[]} */
  #charts = [];
  /** @type {Graph[]} */
  #graphs = [];
  /** @type {(name: string) => boolean} */
  #tellsLatest = () => true;
  #first = 0;
  #count = 2;
  /** The height that the count was chosen for, or NaN if it must be chosen again. */
  #height = NaN;
  #turn = button("turn", "", () => {
    const height = this.#height;
    this.#first += this.#count;
    this.#height = NaN;
    this.holdTo(height);
  });
  #container;

  /** @param {HTMLElement} container */
  constructor(container) {
    this.#container = container;
    container.classList.add("charts");
    container.append(this.#turn);
  }

  /**
   * @param {Graph[]} graphs the most telling first
   * @param {string[]} counted the names of lines whose values are shown elsewhere
   */
  show(graphs, counted) {
    if (graphs[0]?.title !== this.#graphs[0]?.title) this.#first = 0;
    if (graphs.length !== this.#graphs.length || graphs[0]?.lines?.length !== this.#graphs[0]?.lines?.length) this.#height = NaN;
    this.#graphs = graphs;
    this.#tellsLatest = (name) => !counted.includes(name);
    this.#draw();
  }

  /** Returns the height below which it shows nothing, in CSS pixels. */
  leastHeight() {
    return LEAST_HEIGHT * parseFloat(getComputedStyle(this.#container).fontSize);
  }

  /** @param {number} height in CSS pixels, or Infinity */
  holdTo(height) {
    if (height !== this.#height) this.#count = height > 2 * ROOMY * this.leastHeight() ? 2 : Number(height > this.leastHeight());
    this.#height = height;
    this.#draw();
    // A chart with a long key needs more than the least, which only drawing it can tell.
    while (this.#charts.some(({ figure }) => figure.scrollHeight > figure.clientHeight + 1)) {
      this.#count--;
      this.#draw();
    }
  }

  #draw() {
    const graphs = this.#graphs;
    if (this.#first >= graphs.length) this.#first = 0;
    const shown = graphs.slice(this.#first, this.#first + this.#count);
    for (const { figure } of this.#charts.splice(shown.length)) figure.remove();
    while (this.#charts.length < shown.length) {
      const chart = new Chart();
      this.#charts.push(chart);
      this.#turn.before(chart.figure);
    }
    this.#container.hidden = shown.length === 0;
    this.#turn.hidden = shown.length === graphs.length;
    const next = graphs[this.#first + shown.length] ?? graphs[0];
    fill(this.#turn, next?.title, (title) => ["Next chart: ", isolated(title ?? ""), " ›"]);
    shown.forEach((graph, i) => this.#charts[i].show(graph, this.#tellsLatest));
  }
}

/** @type {(graph: Graph) => boolean} */
const isShare = ({ y, lines = [] }) => y.max === 1 && lines.some((line) => !line.y.every(Number.isInteger));
