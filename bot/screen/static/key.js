// The key to what a field shows beside its species.

/** @import {Sheet} from "./frame.js" */
import { element, fill, icon, isolated } from "./dom.js";

/**
 * @param {HTMLElement} container
 * @param {Sheet} sheet the view that is in sight
 */
export function showKey(container, { layer: { key, note }, outlines }) {
  container.classList.add("key");
  fill(container, [key, note], () => [
    ...key.map(({ name, look }) => element("span", "", icon(look, outlines), isolated(name))),
    note && element("span", "small", note),
  ]);
}
