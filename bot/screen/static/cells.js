// Paints a layer of cells on a canvas, as a camera sees it.

/** @import {Box, Layer, Sheet} from "./frame.js" */
/** @import {Camera} from "./camera.js" */
import { contextOf, darkScheme } from "./dom.js";
import { lookAt } from "./frame.js";
import { sprite } from "./sprites.js";

/** A sprite any larger is stretched, which only a zoomed-out square of Life needs. */
const LARGEST_SPRITE = 320;
/** Lines to count by are drawn between cells of at least this many CSS pixels. */
const LEAST_FOR_LINES = 18;
/** A lit species that has more than this many in sight is plain to see without rings. */
const MOST_RINGS = 300;

const buffer = contextOf(document.createElement("canvas"));

/** A Painter draws on one canvas. */
export class Painter {
  #context;
  #camera;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.#context = contextOf(canvas);
    this.#camera = camera;
  }

  /**
   * @param {Sheet[]} sheets each of which is painted over the one before
   * @param {boolean} endless whether the ground goes on beyond them
   * @param {number | null} lit the index of a species to stand out from the rest
   */
  paint(sheets, endless, lit) {
    const context = this.#context;
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    for (const [i, sheet] of sheets.entries()) {
      const { layer } = sheet;
      const ground = this.#clipped(this.#onCanvas(endless && i === 0 ? this.#camera.sight : layer.box));
      context.fillStyle = darkScheme.matches ? layer.ground.dark : layer.ground.color;
      context.fillRect(ground.x, ground.y, ground.width, ground.height);
      if (endless && layer.box.width === layer.cols) this.#paintLines(ground);
      context.globalAlpha = lit === null ? 1 : 0.22;
      this.#paintCells(sheet, null);
      context.globalAlpha = 1;
      if (lit !== null) this.#paintCells(sheet, lit);
    }
  }

  /** @type {(box: Box) => Box} */
  #onCanvas(box) {
    const { sight, pose: { scale } } = this.#camera;
    return { x: (box.x - sight.x) * scale, y: (box.y - sight.y) * scale, width: box.width * scale, height: box.height * scale };
  }

  /**
   * Returns the whole pixels of a box that are on the canvas.
   * @type {(box: Box) => Box}
   */
  #clipped(box) {
    const { canvas } = this.#context;
    const [x, y] = [Math.round(Math.max(box.x, 0)), Math.round(Math.max(box.y, 0))];
    const right = Math.round(Math.min(box.x + box.width, canvas.width));
    const bottom = Math.round(Math.min(box.y + box.height, canvas.height));
    return { x, y, width: Math.max(right - x, 0), height: Math.max(bottom - y, 0) };
  }

  /** @param {Box} area of the canvas */
  #paintLines(area) {
    const { x, y, scale } = this.#camera.pose;
    if (scale < LEAST_FOR_LINES * devicePixelRatio) return;
    const corner = this.#onCanvas({ x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 });
    const first = (/** @type {number} */ line, /** @type {number} */ edge) => line + Math.ceil((edge + 1 - line) / scale) * scale;
    this.#context.fillStyle = "#80808028";
    for (let at = first(corner.x, area.x); at < area.x + area.width - 1; at += scale) {
      this.#context.fillRect(Math.round(at), area.y, 1, area.height);
    }
    for (let at = first(corner.y, area.y); at < area.y + area.height - 1; at += scale) {
      this.#context.fillRect(area.x, Math.round(at), area.width, 1);
    }
  }

  /**
   * Draws the cells that are in sight at a whole number of pixels each, and then
   * stretches them the rest of the way.
   * @param {Sheet} sheet
   * @param {number | null} only a species to draw alone, with a ring round each
   */
  #paintCells({ layer, outlines }, only) {
    const { canvas } = this.#context;
    const place = this.#onCanvas(layer.box);
    const size = place.width / layer.cols;
    const left = Math.max(Math.floor(-place.x / size), 0);
    const top = Math.max(Math.floor(-place.y / size), 0);
    const cols = Math.min(Math.ceil((canvas.width - place.x) / size), layer.cols) - left;
    const rows = Math.min(Math.ceil((canvas.height - place.y) / size), layer.rows) - top;
    if (cols <= 0 || rows <= 0) return;

    const [x0, y0] = [place.x + left * size, place.y + top * size];
    const side = Math.min(Math.ceil(size), LARGEST_SPRITE);
    const image = new ImageData(cols * side, rows * side);
    const pixels = new Uint32Array(image.data.buffer);
    const width = image.width;
    /** @type {Uint32Array[]} */
    const sprites = new Array(layer.looks.length);
    const centres = [];
    for (let row = 0; row < rows; row++) {
      for (let col = 0; col < cols; col++) {
        const look = lookAt(layer, top + row, left + col);
        if (look === 0 || (only !== null && layer.looks[look].species !== only)) continue;
        if (only !== null) centres.push([x0 + (col + 0.5) * size, y0 + (row + 0.5) * size]);
        const from = (sprites[look] ??= sprite(layer.looks[look], outlines, side));
        for (let y = 0, i = 0, to = (row * width + col) * side; y < side; y++, to += width) {
          for (let x = 0; x < side; x++) pixels[to + x] = from[i++];
        }
      }
    }
    if (centres.length <= MOST_RINGS) this.#paintRings(centres, size);
    if (buffer.canvas.width !== width || buffer.canvas.height !== image.height) {
      Object.assign(buffer.canvas, { width, height: image.height });
    }
    buffer.putImageData(image, 0, 0);
    this.#context.drawImage(buffer.canvas, x0, y0, cols * size, rows * size);
  }

  /** @type {(centres: number[][], size: number) => void} */
  #paintRings(centres, size) {
    const context = this.#context;
    context.strokeStyle = darkScheme.matches ? "#ffd666" : "#c77700";
    context.lineWidth = 2 * devicePixelRatio;
    for (const [x, y] of centres) {
      context.beginPath();
      context.arc(x, y, 0.7 * size + 3 * devicePixelRatio, 0, 2 * Math.PI);
      context.stroke();
    }
  }
}

/**
 * Returns the side of a layer's squares, in the world's cells.
 * @param {Layer} layer
 */
export const zoomOf = (layer) => layer.box.width / layer.cols;
