/** @import {Box} from "./frame.js" */
import { reducedMotion } from "./dom.js";

/** The fewest cells across the view, so that a blinker does not fill a wall. */
const LEAST_SPAN = 16;
/** The fewest cells that a viewer can zoom in to. */
const CLOSEST_SPAN = 4;
/** The milliseconds in which the camera covers about two thirds of the way to its goal. */
const GLIDE = 220;

/**
 * Where a camera is: the cell at the centre of the canvas, and the pixels in a cell's side.
 * @typedef {{x: number, y: number, scale: number}} Pose
 */

/** A camera follows the world's focus until the viewer moves it. */
export class Camera {
  following = true;
  /** @type {Pose} */
  pose = { x: 0, y: 0, scale: 1 };
  /** @type {Box | null} */
  #target = null;
  /** @type {Box} */
  #whole = { x: 0, y: 0, width: 1, height: 1 };
  #cut = true;
  #lastTime = 0;
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /** Makes the camera follow again, with no glide from where it was, as for a new world. */
  reset() {
    this.following = true;
    this.#target = null;
  }

  /** Makes the next move a jump, as when the canvas has changed its size and a glide would crop the world. */
  cut() {
    this.#cut = true;
  }

  /** The cells that are in sight. */
  get sight() {
    const { x, y, scale } = this.pose;
    const [width, height] = [this.#canvas.width / scale, this.#canvas.height / scale];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /**
   * Tells the camera of a new frame. On an endless plane it leaves room to spare,
   * and moves only when the focus leaves the picture or has shrunk, so that it
   * does not twitch at every step.
   * @param {Box} focus
   * @param {Box} whole
   * @param {boolean} endless
   */
  aim(focus, whole, endless) {
    const old = this.#target;
    const target = endless ? padded(focus) : focus;
    const span = (/** @type {Box} */ box) => Math.max(box.width, box.height);
    this.#whole = whole;
    if (endless && old && contains(old, focus) && span(old) < 1.6 * span(target)) return;
    if (!endless && JSON.stringify(old) === JSON.stringify(target)) return;
    // A glide to somewhere else altogether would show only empty cells.
    const elsewhere = !endless || !old || !overlaps(old, target) || span(target) > 8 * span(old) || span(old) > 8 * span(target);
    this.#target = target;
    if (elsewhere) this.#cut = true;
  }

  /**
   * Moves towards the focus.
   * @param {number} time in milliseconds
   * @returns {boolean} whether there is further to go
   */
  advance(time) {
    const elapsed = Math.min(time - this.#lastTime, 50);
    this.#lastTime = time;
    if (!this.following || !this.#target) return false;
    const { x, y, width, height } = this.#target;
    const goal = { x: x + width / 2, y: y + height / 2, scale: this.#fit(this.#target) };
    const pose = this.pose;
    const pixelsLeft = Math.hypot(goal.x - pose.x, goal.y - pose.y) * pose.scale +
      Math.abs(Math.log(goal.scale / pose.scale)) * this.#canvas.width;
    if (this.#cut || reducedMotion.matches || pixelsLeft < 1) {
      this.pose = goal;
      this.#cut = false;
      return false;
    }
    const share = 1 - Math.exp(-elapsed / GLIDE);
    pose.x += (goal.x - pose.x) * share;
    pose.y += (goal.y - pose.y) * share;
    pose.scale *= (goal.scale / pose.scale) ** share;
    return true;
  }

  /**
   * Drags the world by so many pixels, but never out of sight.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { pose } = this;
    const { x, y, width, height } = this.#whole;
    this.following = this.#cut = false;
    pose.x = clamp(pose.x - dx / pose.scale, x, x + width);
    pose.y = clamp(pose.y - dy / pose.scale, y, y + height);
  }

  /**
   * Zooms about a point, given in pixels from the centre.
   * @param {number} factor
   * @param {number} dx
   * @param {number} dy
   */
  zoom(factor, dx = 0, dy = 0) {
    const before = this.pose.scale;
    const closest = Math.min(this.#canvas.width, this.#canvas.height) / CLOSEST_SPAN;
    this.pose.scale = clamp(before * factor, Math.min(this.#fit(this.#whole) / 2, before), Math.max(closest, before));
    const change = 1 - this.pose.scale / before;
    this.pan(dx * change, dy * change);
  }

  /** @param {Box} box */
  #fit(box) {
    return Math.min(this.#canvas.width / box.width, this.#canvas.height / box.height);
  }
}

/**
 * @param {Box} box
 * @returns {Box}
 */
function padded(box) {
  const width = Math.max(box.width * 1.25, LEAST_SPAN);
  const height = Math.max(box.height * 1.25, LEAST_SPAN);
  return { x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2, width, height };
}

/** @type {(outer: Box, inner: Box) => boolean} */
export const contains = (a, b) => a.x <= b.x && a.y <= b.y && b.x + b.width <= a.x + a.width && b.y + b.height <= a.y + a.height;

/** @type {(a: Box, b: Box) => boolean} */
const overlaps = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
