// Chooses which view of a world to draw, and fetches a closer one when the frame's are too coarse.

/** @import {Box, Layer, Sheet} from "./frame.js" */
import { contains } from "./camera.js";
import { zoomOf } from "./cells.js";

/** The most squares along a view's side, as in display.go. */
const VIEW_CELLS = 400;
/** The milliseconds between requests, which leave the server time for other viewers. */
const PAUSE = 120;
const PAUSE_AFTER_FAILURE = 2000;

/** @typedef {(part: Box, step: string) => Promise<Sheet>} FetchCloseUp */

/** Detail keeps a frame's views, and at most one close-up. */
export class Detail {
  /** @type {Sheet[]} */
  #sheets = [];
  #step = "";
  /** @type {{sheet: Sheet, of: Sheet[], part: Box} | null} */
  #closeUp = null;
  #busy = false;
  #worlds = 0;
  #fetch;
  #changed;

  /**
   * @param {FetchCloseUp} fetchCloseUp
   * @param {() => void} changed is called when it is worth choosing again
   */
  constructor(fetchCloseUp, changed) {
    this.#fetch = fetchCloseUp;
    this.#changed = changed;
  }

  /**
   * @param {Sheet[]} sheets of which the first is of the whole world
   * @param {string} step
   * @param {boolean} isNewWorld
   */
  update(sheets, step, isNewWorld) {
    const same = step === this.#step && sheets.every(({ layer }, i) => areAlike(layer, this.#sheets[i]?.layer));
    if (isNewWorld) [this.#closeUp, this.#worlds] = [null, this.#worlds + 1];
    if (isNewWorld || !same) [this.#sheets, this.#step] = [sheets, step];
  }

  /**
   * Returns what to draw, from the bottom up.
   * @param {Box} sight
   * @returns {Sheet[]}
   */
  choose(sight) {
    const whole = this.#sheets[0];
    const part = intersection(sight, whole.layer.box);
    if (!part) return [whole];
    const covers = (/** @type {Sheet} */ { layer }) => contains(layer.box, part);
    // A close-up has a margin round the part, so it is finer only if the part is well under half a view.
    const finest = Math.max(1, 3 * Math.max(sight.width, sight.height) / VIEW_CELLS);
    const suffices = (/** @type {Sheet} */ sheet) => covers(sheet) && zoomOf(sheet.layer) <= finest;
    const shared = this.#sheets.filter(suffices).pop();
    if (shared) {
      this.#closeUp = null;
      return [shared];
    }
    const near = this.#closeUp;
    const asked = near && JSON.stringify(near.part) === JSON.stringify(part);
    if (!near || near.of !== this.#sheets || !(asked || suffices(near.sheet))) void this.#request(part);
    if (!near) return this.#sheets;
    return covers(near.sheet) ? [near.sheet] : [whole, near.sheet];
  }

  /** @param {Box} part */
  async #request(part) {
    if (this.#busy) return;
    this.#busy = true;
    const [of, worlds] = [this.#sheets, this.#worlds];
    const { x, y, width, height } = part;
    const margin = Math.max(width, height) / 5 + 1;
    let pause = PAUSE;
    try {
      const sheet = await this.#fetch({ x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin }, this.#step);
      if (worlds === this.#worlds) this.#closeUp = { sheet, of, part };
      this.#changed();
    } catch (error) {
      console.warn("No close-up:", error);
      pause = PAUSE_AFTER_FAILURE;
    }
    setTimeout(() => {
      this.#busy = false;
      this.#changed();
    }, pause);
  }
}

/** @type {(a: Layer, b?: Layer) => boolean} */
const areAlike = (a, b) => a.cells === b?.cells && JSON.stringify(a.heredity) === JSON.stringify(b.heredity);

/** @type {(a: Box, b: Box) => Box | null} */
function intersection(a, b) {
  const [x, y] = [Math.floor(Math.max(a.x, b.x)), Math.floor(Math.max(a.y, b.y))];
  const width = Math.ceil(Math.min(a.x + a.width, b.x + b.width)) - x;
  const height = Math.ceil(Math.min(a.y + a.height, b.y + b.height)) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}
