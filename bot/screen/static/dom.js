// Helpers for the document. Text only ever enters it as text nodes.

/** @import {Colors, Paint} from "./frame.js" */
/** @typedef {Node | string | false | undefined} Child where false and undefined are nothing */

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Returns the page's element with an id.
 * @param {string} id
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/** @type {(children: Child[]) => (Node | string)[]} */
const present = (children) => children.flatMap((child) => (child ? [child] : []));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...Child} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...present(children));
  return made;
}

/**
 * @param {string} className
 * @param {string} text
 * @param {() => void} press
 * @param {string} [label] for a screen reader, if the text is only a sign
 */
export function button(className, text, press, label) {
  const made = element("button", className, text);
  made.type = "button";
  made.addEventListener("click", press);
  if (label) made.setAttribute("aria-label", (made.title = label));
  return made;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...present(children));
  return made;
}

/**
 * Gives an element the colour that suits the device's scheme, as its currentColor.
 * @template {HTMLElement | SVGElement} E
 * @param {E} target
 * @param {Colors} colors
 */
export function inked(target, { color, dark }) {
  target.classList.add("inked");
  target.style.setProperty("--on-light", color);
  target.style.setProperty("--on-dark", dark);
  return target;
}

/**
 * Draws a look as it is on the field.
 * @param {Paint[]} look
 * @param {string[]} outlines
 */
export function icon(look, outlines) {
  const shapes = look.map((paint) => inked(svg("path", { d: outlines[paint.outline] }), paint));
  return svg("svg", { "class": "icon", "viewBox": "0 0 1 1", "aria-hidden": "true" }, ...shapes);
}

/**
 * Sets users' text apart, so that a right-to-left name cannot reorder what is round it.
 * @param {string} text
 */
export const isolated = (text, className = "") => element("bdi", className, text);

/**
 * Lays out a sentence in which backticks mark what to type, and users' text.
 * @param {string} text
 * @returns {Child[]}
 */
export function sentence(text) {
  const quoted = (/** @type {string} */ part) => (/^\/eco|^[\w-]+=/.test(part) ? element("code", "", part) : isolated(part, "quoted"));
  return text.split("`").map((part, i) => (i % 2 ? quoted(part) : part));
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Refills an element if what it shows has changed. Leaving it alone otherwise
 * keeps a selection, and keeps a screen reader from repeating it on every frame.
 * @template T
 * @param {Element} target
 * @param {T} value
 * @param {(value: T) => Child[]} build
 */
export function fill(target, value, build) {
  const key = JSON.stringify(value) ?? "";
  if (shown.get(target) === key) return;
  shown.set(target, key);
  target.replaceChildren(...present(build(value)));
}

/** @type {(target: Element, text: string) => void} */
export const setText = (target, text) => fill(target, text, () => [text]);

/**
 * Returns a canvas's context.
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function contextOf(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

/**
 * Returns a function that asks for something to be drawn, once, before the next repaint.
 * @param {(time: number) => void} draw
 */
export function beforeRepaint(draw) {
  let asked = false;
  return () => {
    if (asked) return;
    asked = true;
    requestAnimationFrame((time) => {
      asked = false;
      draw(time);
    });
  };
}
