// Draws the world.

/** @import {Box, Field, Grid} from "./frame.js" */
import { Camera } from "./camera.js";
import { byId, contextOf, redrawer, setText } from "./dom.js";
import { sprite } from "./sprites.js";

/** A sprite any larger is stretched, which only a zoomed-out square of Life needs. */
const LARGEST_SPRITE = 256;
/** Lines to count by are drawn between cells of at least this many CSS pixels. */
const LEAST_FOR_LINES = 14;

const context = contextOf(byId("field"));
const buffer = contextOf(document.createElement("canvas"));
export const canvas = context.canvas;
export const camera = new Camera(canvas);
export const redraw = redrawer(canvas, draw);

/** @type {{field: Field, grids: Grid[]} | null} */
let shown = null;

/**
 * @param {Field} field
 * @param {Grid[]} grids its layers, unpacked
 */
export function showField(field, grids) {
  shown = { field, grids };
  camera.aim(field.focus, grids[0].box, field.endless);
  const zoom = field.focus.width / grids[grids.length - 1].cols;
  const side = zoom.toLocaleString("en");
  setText("scale", zoom > 1 ? `Each square is ${side}×${side} cells` : "");
  redraw();
}

/** @param {number} time */
function draw(time) {
  if (!shown) return;
  if (camera.advance(time)) redraw();
  const { field, grids } = shown;
  const style = getComputedStyle(canvas);
  const everywhere = { x: 0, y: 0, width: canvas.width, height: canvas.height };
  context.clearRect(0, 0, canvas.width, canvas.height);
  for (const [i, grid] of grids.entries()) {
    const ground = clipped(field.endless && i === 0 ? everywhere : onCanvas(grid.box));
    context.fillStyle = field.ground || style.getPropertyValue("--field");
    context.fillRect(ground.x, ground.y, ground.width, ground.height);
    if (grid.box.width === grid.cols) drawLines(ground, field.ground ? "#80808020" : style.getPropertyValue("--lines"));
    drawCells(grid);
  }
}

/**
 * Returns where a box of cells is on the canvas.
 * @param {Box} box
 * @returns {Box}
 */
function onCanvas(box) {
  const { x, y, scale } = camera.pose;
  return {
    x: canvas.width / 2 + (box.x - x) * scale,
    y: canvas.height / 2 + (box.y - y) * scale,
    width: box.width * scale,
    height: box.height * scale,
  };
}

/**
 * Returns the whole pixels of a box that are on the canvas.
 * @param {Box} box
 * @returns {Box}
 */
function clipped(box) {
  const x = Math.round(Math.max(box.x, 0));
  const y = Math.round(Math.max(box.y, 0));
  const right = Math.round(Math.min(box.x + box.width, canvas.width));
  const bottom = Math.round(Math.min(box.y + box.height, canvas.height));
  return { x, y, width: Math.max(right - x, 0), height: Math.max(bottom - y, 0) };
}

/**
 * @param {Box} area of the canvas
 * @param {string} color
 */
function drawLines(area, color) {
  const { x, y, scale } = camera.pose;
  if (scale < LEAST_FOR_LINES * devicePixelRatio) return;
  const corner = onCanvas({ x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 });
  const first = (/** @type {number} */ line, /** @type {number} */ edge) => line + Math.ceil((edge + 1 - line) / scale) * scale;
  context.fillStyle = color;
  for (let at = first(corner.x, area.x); at < area.x + area.width - 1; at += scale) {
    context.fillRect(Math.round(at), area.y, 1, area.height);
  }
  for (let at = first(corner.y, area.y); at < area.y + area.height - 1; at += scale) {
    context.fillRect(area.x, Math.round(at), area.width, 1);
  }
}

/**
 * Draws the cells that are in sight at a whole number of pixels each, and then
 * stretches them the rest of the way.
 * @param {Grid} grid
 */
function drawCells(grid) {
  const place = onCanvas(grid.box);
  const size = place.width / grid.cols;
  const left = Math.max(Math.floor(-place.x / size), 0);
  const top = Math.max(Math.floor(-place.y / size), 0);
  const cols = Math.min(Math.ceil((canvas.width - place.x) / size), grid.cols) - left;
  const rows = Math.min(Math.ceil((canvas.height - place.y) / size), grid.rows) - top;
  if (cols <= 0 || rows <= 0) return;

  const side = Math.min(Math.ceil(size), LARGEST_SPRITE);
  const image = new ImageData(cols * side, rows * side);
  const pixels = new Uint32Array(image.data.buffer);
  const width = image.width;
  /** @type {Uint32Array[]} */
  const sprites = new Array(grid.looks.length);
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const look = grid.cells[(top + row) * grid.cols + left + col];
      if (grid.looks[look].length === 0) continue;
      const from = (sprites[look] ??= sprite(grid.looks[look], side));
      for (let y = 0, i = 0, to = (row * width + col) * side; y < side; y++, to += width) {
        for (let x = 0; x < side; x++) pixels[to + x] = from[i++];
      }
    }
  }
  if (buffer.canvas.width !== width || buffer.canvas.height !== image.height) {
    Object.assign(buffer.canvas, { width, height: image.height });
  }
  buffer.putImageData(image, 0, 0);
  context.drawImage(buffer.canvas, place.x + left * size, place.y + top * size, cols * size, rows * size);
}
