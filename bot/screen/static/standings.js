// Every species, by name, owner and look. A few are tiles; many, or rivals, are rows.

/** @import {Standing} from "./frame.js" */
import { button, element, fill, icon, isolated, reducedMotion, setText } from "./dom.js";

const MOST_TILES = 6;
/** The milliseconds between updates of rows, so that the eye can follow a change of places. */
const ROWS_EVERY = 450;
/** Pages turn by themselves after so many milliseconds, since nobody can tap a wall. The first outlasts a race. */
const [FIRST_PAGE_FOR, PAGE_FOR] = [20_000, 8000];

/** Standings fill a container. Held to a height, their rows go on to further pages. */
export class Standings {
  #list = element("ol", "");
  #turn = button("turn", "", () => {
    clearTimeout(this.#turning);
    this.#turnTo(this.#page + 1);
  });
  #turning = 0;
  /** @type {Map<string, HTMLLIElement>} */
  #rows = new Map();
  /** @type {{standings: Standing[], outlines: string[]}} */
  #latest = { standings: [], outlines: [] };
  /** @type {string | null} */
  #lit = null;
  #waiting = 0;
  #drawnAt = 0;
  #page = 0;
  #container;
  #onLight;
  #onDraw;

  /**
   * @param {HTMLElement} container
   * @param {(species: number | null) => void} onLight is given the index of the species that the viewer has picked
   * @param {() => void} [onDraw] is called when the rows have changed
   */
  constructor(container, onLight, onDraw = () => {}) {
    this.#container = container;
    this.#onLight = onLight;
    this.#onDraw = onDraw;
    this.#turn.hidden = true;
    container.classList.add("standings");
    container.append(element("p", "label", "Species by score"), this.#list, this.#turn);
  }

  /**
   * @param {Standing[]} standings
   * @param {string[]} outlines
   * @param {boolean} [atOnce] is for a new world, or when they must agree with a result beside them
   */
  show(standings, outlines, atOnce = false) {
    this.#latest = { standings, outlines };
    const sameRows = standings.length === this.#rows.size && standings.every((s) => this.#rows.has(keyOf(s)));
    const wait = this.#drawnAt + ROWS_EVERY - performance.now();
    clearTimeout(this.#waiting);
    if (atOnce || wait <= 0 || !sameRows || areTiles(standings)) this.#draw();
    else this.#waiting = setTimeout(() => this.#draw(), wait);
  }

  /**
   * Lights a species up and turns to its page, or puts it out if it was lit.
   * @param {number | null} species an index
   */
  toggle(species) {
    const picked = this.#latest.standings.find((s) => s.index === species);
    this.#lit = picked && keyOf(picked) !== this.#lit ? keyOf(picked) : null;
    this.#draw();
    const row = this.#rows.get(this.#lit ?? "");
    if (row) this.#turnTo(Math.floor((row.offsetLeft + 1) / this.#pageWidth()));
  }

  /** @param {number} height in CSS pixels, or Infinity */
  holdTo(height) {
    const list = this.#list;
    this.#turn.hidden = true;
    list.style.height = "";
    if (this.#container.offsetHeight <= height || areTiles(this.#latest.standings)) return;
    this.#turn.hidden = false;
    const tallest = Math.max(...[...this.#rows.values()].map((row) => row.offsetHeight));
    // Each of the two heights is rounded, by up to a pixel.
    list.style.height = `${Math.max(height - (this.#container.offsetHeight - list.offsetHeight) - 2, tallest + 1)}px`;
    this.#turnTo(this.#page);
  }

  /** Goes back to the first page, and turns the pages until the viewer turns one. */
  rewind() {
    this.#page = 0;
    this.#turnLater();
  }

  #turnLater() {
    clearTimeout(this.#turning);
    this.#turning = setTimeout(() => {
      if (this.#lit === null) this.#turnTo(this.#page + 1);
      this.#turnLater();
    }, this.#page === 0 ? FIRST_PAGE_FOR : PAGE_FOR);
  }

  /** Returns the height of all the rows, with no pages. */
  fullHeight() {
    this.holdTo(Infinity);
    return this.#container.offsetHeight;
  }

  #pageWidth() {
    return this.#list.getBoundingClientRect().width + parseFloat(getComputedStyle(this.#list).columnGap);
  }

  /** @param {number} page from 0, or past the last for the first */
  #turnTo(page) {
    if (this.#turn.hidden) return;
    const pages = Math.ceil((this.#list.scrollWidth - 1) / this.#pageWidth());
    this.#page = page < pages ? page : 0;
    this.#list.scrollLeft = this.#page * this.#pageWidth();
    setText(this.#turn, `${this.#rows.size} species · page ${this.#page + 1} of ${pages} ›`);
  }

  #draw() {
    const { standings, outlines } = this.#latest;
    this.#drawnAt = performance.now();
    this.#container.classList.toggle("tiles", areTiles(standings));
    this.#container.classList.toggle("ranked", standings.some((s) => s.place));
    const before = new Map([...this.#rows.values()].map((row) => [row, [row.offsetLeft, row.offsetTop]]));
    this.#rows = new Map(standings.map((s) => [keyOf(s), this.#row(s, outlines)]));
    const rows = [...this.#rows.values()];
    if (rows.length !== this.#list.children.length || rows.some((row, i) => row !== this.#list.children[i])) {
      const focused = document.activeElement;
      this.#list.replaceChildren(...rows);
      if (focused instanceof HTMLElement && this.#list.contains(focused)) focused.focus({ preventScroll: true });
      slide(rows, before);
    }
    const lit = standings.find((s) => keyOf(s) === this.#lit);
    if (!lit) this.#lit = null;
    this.#onLight(lit?.index ?? null);
    this.#onDraw();
  }

  /** @type {(standing: Standing, outlines: string[]) => HTMLLIElement} */
  #row(standing, outlines) {
    const key = keyOf(standing);
    const pick = () => this.toggle(this.#latest.standings.find((s) => keyOf(s) === key)?.index ?? null);
    const row = this.#rows.get(key) ?? element("li", "", button("", "", pick));
    const { name, owner, look, count, note, place, score, share } = standing;
    row.classList.toggle("extinct", count === "0");
    row.style.setProperty("--share", `${100 * (share ?? 0)}%`);
    row.children[0].setAttribute("aria-pressed", String(key === this.#lit));
    const isPlant = !place && this.#container.classList.contains("ranked");
    fill(row.children[0], standing, () => [
      element("span", "place", place ? String(place) : ""),
      icon(look, outlines),
      isolated(name, "name"),
      element("b", "figure", isPlant ? "" : score ?? count),
      element("span", "small", owner && isolated(owner), owner && note && " · ", note),
    ]);
    return row;
  }
}

/** @type {(standing: Standing) => string} */
const keyOf = ({ id, name }) => `${id} ${name}`;

/** @type {(standings: Standing[]) => boolean} */
const areTiles = (standings) => standings.length <= MOST_TILES && !standings.some((s) => s.place);

/**
 * Slides rows from where they were. One that has changed column would cross the others, so it jumps.
 * @param {HTMLElement[]} rows
 * @param {Map<HTMLElement, number[]>} before
 */
function slide(rows, before) {
  if (reducedMotion.matches) return;
  for (const row of rows) {
    const [left, top] = before.get(row) ?? [];
    if (left !== row.offsetLeft || top === row.offsetTop) continue;
    row.animate({ transform: [`translateY(${top - row.offsetTop}px)`, "none"] }, { duration: ROWS_EVERY / 2, easing: "ease-out" });
  }
}
