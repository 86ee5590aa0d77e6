// Shares a projector's panel out among the stage, the standings and the charts. Nobody can
// scroll a wall, so type gets smaller before anything is left out.

/** @import {Charts} from "./chart.js" */
/** @import {Standings} from "./standings.js" */

/** The same query picks the projector's layout in screen.css. */
const projector = matchMedia("(min-aspect-ratio: 6/5) and (min-width: 800px) and (min-height: 500px)");

/** The sizes of type to try, as shares of the largest. */
const SIZES = [1, 0.9, 0.8, 0.72, 0.65, 0.62, 0.58, 0.52, 0.46, 0.4, 0.34];
/** The stage's smallest type, after each number of concessions. */
const LEAST_SIZES = [0.65, 0.58, 0.46, 0.34];
/** The share of the panel that many species keep beside the stage, if it can spare that. */
const STANDINGS_SHARE = 0.3;

/**
 * @typedef {object} Panel
 * @property {HTMLElement} room which holds the stage, the standings and the charts, one under another
 * @property {HTMLElement} stageBox
 * @property {HTMLElement} standingsBox
 * @property {Standings} standings
 * @property {Charts} charts
 */

/**
 * What gives way, in turn, to a stage that does not fit. Each is a class of the page in screen.css.
 * The last keeps only the title of a result that is beside an open round.
 */
const CONCESSIONS = ["no-standings", "no-field", "brief"];

/** A Layout only ever gives the stage more room until it is reset, so that a race does not make it flicker. */
export class Layout {
  /** @type {Map<HTMLElement, number>} */
  #sizes = new Map();
  #conceded = 0;
  #panel;

  /** @param {Panel} panel */
  constructor(panel) {
    this.#panel = panel;
  }

  /** Starts again from the largest type, as when the window or the cards have changed. */
  reset() {
    this.#resetSizes();
    this.#conceded = 0;
    document.body.classList.remove(...CONCESSIONS);
    this.#panel.standings.rewind();
  }

  arrange() {
    const { standings, charts } = this.#panel;
    if (!projector.matches) {
      standings.holdTo(Infinity);
      charts.holdTo(Infinity);
      return;
    }
    while (!this.#share() && this.#conceded < CONCESSIONS.length) {
      document.body.classList.add(CONCESSIONS[this.#conceded++]);
      this.#resetSizes();
    }
  }

  /** Shares out the panel as it is, and reports whether everything fits. */
  #share() {
    const { room, stageBox, standingsBox, standings, charts } = this.#panel;
    const gap = parseFloat(getComputedStyle(room).rowGap);
    const stageHeight = () => (stageBox.hidden ? 0 : stageBox.offsetHeight + gap);
    const standingsHeight = () => standings.fullHeight();
    const whole = room.clientHeight;
    const chartHeight = 1.6 * charts.leastHeight() + gap;

    const kept = Math.min(standingsHeight(), STANDINGS_SHARE * whole);
    this.#shrink(stageBox, stageHeight, whole - kept, LEAST_SIZES[this.#conceded]);
    const left = whole - stageHeight();
    const besideChart = !standingsBox.classList.contains("tiles") && left > 2 * chartHeight;
    if (!(besideChart && this.#shrink(standingsBox, standingsHeight, left - chartHeight, 0.72))) {
      this.#shrink(standingsBox, standingsHeight, left, 0.58);
    }
    standings.holdTo(left);
    charts.holdTo(left - standingsBox.offsetHeight - gap);
    return stageBox.hidden || standingsBox.offsetHeight <= left;
  }

  #resetSizes() {
    for (const box of this.#sizes.keys()) box.style.removeProperty("--size");
    this.#sizes.clear();
  }

  /**
   * Makes a box's type smaller until it fits, and reports whether it does.
   * @param {HTMLElement} box
   * @param {() => number} height
   * @param {number} limit
   * @param {number} least
   */
  #shrink(box, height, limit, least) {
    while (height() > limit) {
      const size = SIZES.find((s) => s < (this.#sizes.get(box) ?? 1) && s >= least);
      if (!size) return false;
      this.#sizes.set(box, size);
      box.style.setProperty("--size", String(size));
    }
    return true;
  }
}
