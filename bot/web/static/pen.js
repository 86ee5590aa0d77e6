// Drawing on the field. A stroke becomes one command, the same that somebody could type.

/** @import {Cell} from "../screen/field.js" */
import { button, svg } from "../screen/dom.js";

/** A command holds this many cells with room to spare. */
const MOST_CELLS = 500;

/** A Pen takes the drags on a field while it is down. */
export class Pen {
  isDown = false;
  toggle = button("", "", () => this.#setDown(!this.isDown));
  /** @type {"cells" | "walls"} */
  #draws = "cells";
  /** @type {Cell[]} */
  #stroke = [];
  /** @type {string[]} */
  #points = [];
  #ink = svg("polyline", {});
  #container;

  /**
   * @param {HTMLElement} container a field's, which must have been filled
   * @param {(command: string) => unknown} send
   */
  constructor(container, send) {
    this.#container = container;
    container.append(svg("svg", { "class": "ink", "aria-hidden": "true" }, this.#ink));
    container.addEventListener("pointermove", (event) => {
      if (!this.isDown || event.buttons === 0) return;
      this.#points.push(`${event.offsetX},${event.offsetY}`);
      this.#ink.setAttribute("points", String(this.#draws === "walls" ? ends(this.#points) : this.#points));
    });
    for (const type of ["pointerup", "pointercancel"]) {
      container.addEventListener(type, () => {
        if (type === "pointerup" && this.#stroke.length > 0) send(this.#draws === "walls" ? wallCommand(this.#stroke) : cellsCommand(this.#stroke));
        [this.#stroke, this.#points] = [[], []];
        this.#ink.removeAttribute("points");
      });
    }
  }

  /** @param {"cells" | "walls" | false | undefined} draws what it may draw, if anything */
  offer(draws) {
    this.toggle.hidden = !draws;
    this.#setDown(this.isDown && draws === this.#draws);
    if (draws) this.toggle.textContent = `Draw ${(this.#draws = draws)}`;
  }

  /** @type {(from: Cell, to: Cell) => boolean} */
  dragged(from, to) {
    if (!this.isDown) return false;
    const steps = Math.min(Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col), 1), MOST_CELLS);
    const between = (/** @type {"row" | "col"} */ axis, /** @type {number} */ i) => Math.round(from[axis] + (to[axis] - from[axis]) * i / steps);
    for (let i = 0; i <= steps; i++) this.#stroke.push({ row: between("row", i), col: between("col", i), species: null, genotypes: [] });
    return true;
  }

  /** @param {boolean} isDown */
  #setDown(isDown) {
    this.isDown = isDown;
    this.toggle.setAttribute("aria-pressed", String(isDown));
    this.#container.classList.toggle("drawing", isDown);
  }
}

/** @type {<T>(list: T[]) => T[]} */
const ends = (list) => [list[0], list[list.length - 1]];

/** @param {Cell[]} stroke */
const wallCommand = (stroke) => `add walls from ${ends(stroke).map(({ row, col }) => `${row} ${col}`).join(" to ")}`;

/**
 * Writes the cells of a stroke as RLE.
 * @param {Cell[]} stroke
 */
function cellsCommand(stroke) {
  const cells = [...new Map(stroke.map((c) => [`${c.row} ${c.col}`, c])).values()].slice(0, MOST_CELLS).sort((a, b) => a.row - b.row || a.col - b.col);
  const [top, left] = [cells[0].row, Math.min(...cells.map(({ col }) => col))];
  const run = (/** @type {number} */ length, /** @type {string} */ sign) => (length > 0 ? length + sign : "");
  let [row, col, rle] = [top, left, ""];
  for (const cell of cells) {
    rle += `${run(cell.row - row, "$")}${run(cell.col - (cell.row > row ? left : col), "b")}1o`;
    [row, col] = [cell.row, cell.col + 1];
  }
  return `add ${rle}! at ${top} ${left}`;
}
