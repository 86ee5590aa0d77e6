// Helpers for the document. Text only ever enters it as text nodes.

/**
 * Returns the page's element with an id.
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/**
 * Makes an element.
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Splits a sentence into text, and the code spans that backticks mark.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function sentence(text) {
  return text.split("`").map((part, i) => (i % 2 ? element("code", "", part) : part));
}

/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();

/**
 * Refills an element if what it shows has changed. Leaving it alone otherwise
 * keeps a selection, and keeps a screen reader from repeating it on every frame.
 * @template T
 * @param {string} id
 * @param {T} value
 * @param {(value: T) => (Node | string)[]} build
 */
export function fill(id, value, build) {
  const target = byId(id);
  const key = JSON.stringify(value);
  if (shown.get(target) === key) return;
  shown.set(target, key);
  target.replaceChildren(...build(value));
}

/**
 * Sets an element's text.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  fill(id, text, () => (text ? [text] : []));
}

/**
 * Returns a canvas's context.
 * @param {HTMLElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function contextOf(canvas, settings) {
  const context = canvas instanceof HTMLCanvasElement && canvas.getContext("2d", settings);
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

/**
 * Returns a function that asks for a canvas to be drawn before the next repaint.
 * It is also drawn when its size or the colour scheme changes, with one of its
 * pixels for each of the device's.
 * @param {HTMLCanvasElement} canvas
 * @param {(time: number) => void} draw
 */
export function redrawer(canvas, draw) {
  let asked = false;
  const redraw = () => {
    if (asked) return;
    asked = true;
    requestAnimationFrame((time) => {
      asked = false;
      const width = Math.round(canvas.clientWidth * devicePixelRatio);
      const height = Math.round(canvas.clientHeight * devicePixelRatio);
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      if (width > 0 && height > 0) draw(time);
    });
  };
  new ResizeObserver(redraw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  return redraw;
}
