// Cells are copied from ready-made squares of pixels. For 40,000 of them that is
// many times faster than asking the canvas to draw each.

/** @import {Shape} from "./frame.js" */
import { contextOf } from "./dom.js";

/** Below this many pixels a side, a cell is a plain square of its topmost colour. */
const LEAST_FOR_SHAPES = 5;
const MOST_CACHED_PIXELS = 8_000_000;

const scratch = contextOf(document.createElement("canvas"), { willReadFrequently: true });
/** @type {Map<string, Uint32Array>} */
const cache = new Map();
let cachedPixels = 0;

/**
 * Returns the pixels of a look, row by row.
 * @param {Shape[]} look
 * @param {number} side in pixels
 * @returns {Uint32Array}
 */
export function sprite(look, side) {
  const key = side + look.map((shape) => shape.color + shape.path).join();
  let pixels = cache.get(key);
  if (!pixels) {
    if ((cachedPixels += side * side + key.length) > MOST_CACHED_PIXELS) {
      cache.clear();
      cachedPixels = 0;
    }
    pixels = paint(look, side);
    cache.set(key, pixels);
  }
  return pixels;
}

/**
 * @param {Shape[]} look
 * @param {number} side
 */
function paint(look, side) {
  if (scratch.canvas.width !== side) Object.assign(scratch.canvas, { width: side, height: side });
  scratch.setTransform(side, 0, 0, side, 0, 0);
  scratch.clearRect(0, 0, 1, 1);
  for (const shape of look) {
    scratch.fillStyle = shape.color;
    if (side < LEAST_FOR_SHAPES) scratch.fillRect(0, 0, 1, 1);
    else scratch.fill(new Path2D(shape.path), "evenodd");
  }
  return new Uint32Array(scratch.getImageData(0, 0, side, side).data.buffer);
}
