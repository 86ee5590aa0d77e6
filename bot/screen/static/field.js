// The world's cells, under a camera that the viewer can move.

/** @import {Sheet, Standing, World} from "./frame.js" */
/** @import {FetchCloseUp} from "./detail.js" */
/** @import {Spot} from "./gestures.js" */
import { Camera } from "./camera.js";
import { Painter, zoomOf } from "./cells.js";
import { Detail } from "./detail.js";
import { beforeRepaint, button, darkScheme, element, isolated } from "./dom.js";
import { lookAt } from "./frame.js";
import { byGenotype, genotypesAt } from "./genes.js";
import { listenForGestures, spotsAround } from "./gestures.js";
import { Key } from "./key.js";

const ZOOM_STEP = 1.5;
/** The milliseconds for which a tapped animal's genotypes stay up. */
const TAG_FOR = 6000;
/** The CSS pixels by which a tap may miss an animal with genes, since a finger is wider than a cell. */
const REACH = 12;

/**
 * A cell of the world, with the index of the species that is drawn there, if any, and that animal's genotypes.
 * @typedef {{row: number, col: number, species: number | null, genotypes: string[]}} Cell
 *
 * @typedef {object} FieldOptions
 * @property {FetchCloseUp} fetchCloseUp
 * @property {HTMLElement} key is filled with the key to the view in sight
 * @property {(standings: Standing[], outlines: string[]) => void} restyled is told when the viewer has changed how the species look
 * @property {(cell: Cell, meant: Cell) => void} tapped is also given the nearest animal with genes, or else the same cell
 * @property {(from: Cell, to: Cell) => boolean} [dragged] may take a drag for itself, by returning true
 */

/** A Field fills a container with a world. */
export class Field {
  /** @type {World | null} */
  world = null;
  canvas = element("canvas", "");
  camera = new Camera(this.canvas);
  redraw = beforeRepaint((time) => this.#draw(time));
  #painter = new Painter(this.canvas, this.camera);
  #follow = button("follow", "Not following · Fit the world", () => this.#fit());
  #tag = element("p", "tag");
  #tagTimer = 0;
  /** @type {string[]} */
  #outlines = [];
  /** @type {Sheet | null} */
  #inSight = null;
  /** @type {number | null} */
  #lit = null;
  #container;
  #options;
  #detail;
  #key;

  /**
   * @param {HTMLElement} container
   * @param {FieldOptions} options
   */
  constructor(container, options) {
    const { canvas, camera } = this;
    this.#container = container;
    this.#options = options;
    this.#detail = new Detail(options.fetchCloseUp, this.redraw);
    this.#key = new Key(options.key, () => {
      this.redraw();
      options.restyled(this.standings, this.#outlines);
    });
    this.#tag.setAttribute("role", "status");
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-keyshortcuts", "ArrowUp ArrowDown ArrowLeft ArrowRight Plus - 0");
    this.#follow.hidden = true;
    container.classList.add("field");
    container.append(canvas, this.#tag, this.#follow, element("div", "zoom",
      button("", "+", () => this.#zoom(ZOOM_STEP), "Zoom in"), button("", "−", () => this.#zoom(1 / ZOOM_STEP), "Zoom out")));

    new ResizeObserver(this.redraw).observe(canvas);
    darkScheme.addEventListener("change", this.redraw);
    canvas.addEventListener("dblclick", () => this.#fit());
    canvas.addEventListener("keydown", (event) => this.press(event));
    listenForGestures(canvas, {
      tap: (at) => this.#tap(at),
      zoom: (factor, about) => this.#zoom(factor, about),
      drag: (from, to, byFinger) => {
        // Until the viewer has zoomed, one finger on the world scrolls the page.
        if (options.dragged?.(this.#cellAt(from), this.#cellAt(to)) || (byFinger && camera.following)) return;
        camera.pan(to.x - from.x, to.y - from.y);
        this.redraw();
      },
    });
  }

  /**
   * @param {World} world
   * @param {string[]} outlines
   */
  show(world, outlines) {
    const { endless, focus, layers } = world.field;
    const isNew = world.id !== this.world?.id;
    this.world = world;
    this.#outlines = outlines;
    if (isNew) {
      this.camera.reset();
      this.#tag.replaceChildren();
    }
    this.#key.offer(layers[0].heredity?.genes.map(({ name }) => name) ?? []);
    this.camera.aim(focus, layers[0].box, endless);
    this.#detail.update(layers.map((layer) => ({ layer, outlines })), world.step, isNew);
    this.#container.classList.toggle("endless", endless);
    this.#container.style.setProperty("--aspect", String(endless ? 1 : focus.width / focus.height));
    const census = world.standings.map(({ name, count }) => `${name} ${count}`).join(", ");
    this.canvas.setAttribute("aria-label", `${world.title} at step ${world.step}: ${census}.`);
    this.redraw();
  }

  /** The world's standings, with the looks that the species have on this field. */
  get standings() {
    const icons = this.world?.field.layers[0].heredity?.genes.find(({ name }) => name === this.#key.gene)?.icons;
    return this.world?.standings.map((s) => (icons?.[s.index].length ? { ...s, look: icons[s.index] } : s)) ?? [];
  }

  /** @param {number | null} species the index of one to stand out from the rest */
  light(species) {
    this.#lit = species;
    this.redraw();
  }

  /**
   * Moves the camera, if a key is one of its own.
   * @param {KeyboardEvent} event
   */
  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const stride = this.canvas.width / 8;
    switch (event.key) {
      case "+": case "=": this.#zoom(ZOOM_STEP); break;
      case "-": this.#zoom(1 / ZOOM_STEP); break;
      case "0": this.#fit(); break;
      case "ArrowLeft": this.camera.pan(stride, 0); break;
      case "ArrowRight": this.camera.pan(-stride, 0); break;
      case "ArrowUp": this.camera.pan(0, stride); break;
      case "ArrowDown": this.camera.pan(0, -stride); break;
      default: return;
    }
    event.preventDefault();
    this.redraw();
  }

  /** @param {Spot} at */
  #tap(at) {
    const cell = this.#cellAt(at);
    const near = spotsAround(at, REACH * devicePixelRatio).find((spot) => this.#cellAt(spot).genotypes.length > 0);
    const meant = near ? this.#cellAt(near) : cell;
    const { x, y, scale } = this.camera.pose;
    const [left, top] = [meant.col + 0.5 - x, meant.row + 0.5 - y].map((cells) => cells * scale / devicePixelRatio);
    this.#tag.replaceChildren(...meant.genotypes.map((genotype) => isolated(genotype)));
    // The tag reaches from the animal toward the middle, so that it stays on the field.
    this.#tag.dataset.corner = `${top > 0 ? "bottom" : "top"} ${left > 0 ? "right" : "left"}`;
    this.#tag.style.left = `calc(50% + ${left}px)`;
    this.#tag.style.top = `calc(50% + ${top}px)`;
    clearTimeout(this.#tagTimer);
    this.#tagTimer = setTimeout(() => this.#tag.replaceChildren(), TAG_FOR);
    this.#options.tapped(cell, meant);
  }

  #fit() {
    this.camera.following = true;
    this.redraw();
  }

  /** @type {(factor: number, about?: Spot) => void} */
  #zoom(factor, about) {
    this.camera.zoom(factor, about?.x, about?.y);
    this.redraw();
  }

  /** @type {(spot: Spot) => Cell} */
  #cellAt(spot) {
    const { x, y, scale } = this.camera.pose;
    const cell = { row: Math.floor(y + spot.y / scale), col: Math.floor(x + spot.x / scale), species: null, genotypes: [] };
    const layer = this.#inSight?.layer;
    if (!layer) return cell;
    const [row, col] = [cell.row - layer.box.y, cell.col - layer.box.x].map((n) => Math.floor(n / zoomOf(layer)));
    if (row < 0 || col < 0 || row >= layer.rows || col >= layer.cols) return cell;
    const { species } = layer.looks[lookAt(layer, row, col)];
    return { ...cell, species: species < 0 ? null : species, genotypes: genotypesAt(layer, row * layer.cols + col) };
  }

  /** @param {number} time */
  #draw(time) {
    const { canvas, camera } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((n) => Math.round(n * devicePixelRatio));
    if (!this.world || width === 0 || height === 0) return;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      camera.cut();
    }
    if (camera.advance(time)) this.redraw();
    const sheets = this.#detail.choose(camera.sight).map(({ layer, outlines }) => ({ layer: byGenotype(layer, this.#key.gene), outlines }));
    this.#painter.paint(sheets, this.world.field.endless, this.#lit);
    this.#follow.hidden = camera.following;
    this.#container.classList.toggle("moved", !camera.following);
    this.#key.show((this.#inSight = sheets[sheets.length - 1]));
  }
}
