// The key to what a field shows beside its species, with the switch that shows genotypes.

/** @import {Sheet} from "./frame.js" */
import { button, element, fill, icon, isolated } from "./dom.js";

/** A Key fills a container. */
export class Key {
  #entries = element("div", "entries");
  #switch = button("switch", "Genotypes", () => {
    this.#turn(!this.#isOn);
    this.#changed();
  });
  #genes = element("select", "");
  #isOn = false;
  #container;
  #changed;

  /**
   * @param {HTMLElement} container
   * @param {() => void} changed is called when the viewer has chosen another gene to be shown, or none
   */
  constructor(container, changed) {
    this.#container = container;
    this.#changed = changed;
    this.#switch.hidden = this.#genes.hidden = true;
    this.#switch.setAttribute("aria-pressed", "false");
    this.#genes.setAttribute("aria-label", "Gene");
    this.#genes.addEventListener("change", changed);
    container.classList.add("key");
    container.append(this.#switch, this.#genes, this.#entries);
  }

  /** The name of the gene whose genotypes the viewer has asked for. */
  get gene() {
    return this.#isOn ? this.#genes.value : null;
  }

  /** @param {string[]} genes the names of all that the world has */
  offer(genes) {
    const chosen = this.#genes.value;
    fill(this.#genes, genes, () => genes.map((name) => new Option(name, name, false, name === chosen)));
    this.#switch.hidden = genes.length === 0;
    this.#turn(this.#isOn && genes.length > 0);
  }

  /** @param {Sheet} sheet the view that is in sight */
  show({ layer: { key, note }, outlines }) {
    this.#container.hidden = key.length === 0 && !note && Boolean(this.#switch.hidden);
    fill(this.#entries, [key, note], () => [
      ...key.map(({ name, look }) => element("span", "", icon(look, outlines), isolated(name))),
      note && element("span", "small", note),
    ]);
  }

  /** @param {boolean} on */
  #turn(on) {
    this.#isOn = on;
    this.#switch.setAttribute("aria-pressed", String(on));
    this.#genes.hidden = !on || this.#genes.length < 2;
  }
}
