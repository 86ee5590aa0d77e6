// Cells are copied from ready-made squares of pixels. For 40,000 of them that is
// many times faster than asking the canvas to draw each.

/** @import {CellLook} from "./frame.js" */
import { contextOf, darkScheme } from "./dom.js";

/** Below this many pixels a side, a cell is a plain square, since a silhouette would be a smudge. */
const LEAST_FOR_SHAPES = 8;
const SQUARE = "M0 0H1V1H0Z";
const MOST_CACHED_PIXELS = 8_000_000;

const scratch = contextOf(document.createElement("canvas"), { willReadFrequently: true });
/** @type {Map<string, Uint32Array>} */
const cache = new Map();
let cachedPixels = 0;

/**
 * Returns the pixels of a look, row by row.
 * @param {CellLook} look
 * @param {string[]} outlines
 * @param {number} side in pixels
 * @returns {Uint32Array}
 */
export function sprite(look, outlines, side) {
  const scheme = darkScheme.matches ? "dark" : "color";
  const shapes = side < LEAST_FOR_SHAPES ?
    [{ color: look.dot[scheme], path: SQUARE }] :
    look.shapes.map((shape) => ({ color: shape[scheme], path: outlines[shape.outline] }));
  const key = side + shapes.map((shape) => shape.color + shape.path).join();
  let pixels = cache.get(key);
  if (!pixels) {
    if ((cachedPixels += side * side + key.length) > MOST_CACHED_PIXELS) {
      cache.clear();
      cachedPixels = 0;
    }
    pixels = paint(shapes, side);
    cache.set(key, pixels);
  }
  return pixels;
}

/**
 * @param {{color: string, path: string}[]} shapes
 * @param {number} side
 */
function paint(shapes, side) {
  if (scratch.canvas.width !== side) Object.assign(scratch.canvas, { width: side, height: side });
  scratch.setTransform(side, 0, 0, side, 0, 0);
  scratch.clearRect(0, 0, 1, 1);
  for (const shape of shapes) {
    scratch.fillStyle = shape.color;
    scratch.fill(new Path2D(shape.path), "evenodd");
  }
  return new Uint32Array(scratch.getImageData(0, 0, side, side).data.buffer);
}
