// Draws the parts that rounds and results are made of. It knows no kind of round.

/** @import {Choice, Part, Place} from "./frame.js" */
/** @import {Child} from "./dom.js" */
import { Chart } from "./chart.js";
import { element, isolated, sentence } from "./dom.js";

/** @typedef {(species: number) => Node | undefined} IconOf returns the look of the species with an id */

const PODIUM_PLACES = 3;

/**
 * @param {Part} part
 * @param {IconOf} iconOf
 * @returns {Child[]} which is empty for a part that this page does not know
 */
export function drawPart({ text, bars, podium, ranking, graph }, iconOf) {
  if (text) return [element("p", "small", ...sentence(text))];
  if (bars) return [drawChoices(bars, { counted: true })];
  if (podium) return [drawPodium(podium, iconOf)];
  if (ranking) return drawRanking(ranking, iconOf);
  if (!graph) return [];
  const chart = new Chart();
  chart.show(graph);
  return [chart.figure];
}

/**
 * @param {Choice[]} choices
 * @param {{counted?: boolean, numbered?: boolean, winner?: string}} how a number is shown only where typing it picks that choice
 */
export function drawChoices(choices, { counted, numbered, winner }) {
  const counts = choices.map((choice) => choice.count ?? 0);
  const [most, total] = [Math.max(1, ...counts), counts.reduce((a, b) => a + b, 0)];
  const short = !counted && choices.every((choice) => choice.text.length <= 16);
  return element("ul", short ? "choices short" : "choices", ...choices.map(({ text }, i) => {
    const won = text === winner;
    const row = element("li", won ? "won" : "",
      numbered && element("b", "number", String(i + 1)),
      element("span", "text", isolated(text), won && " ✓"),
      counted && total > 0 && element("span", "small", `${Math.round(100 * counts[i] / total)}%`),
      counted && element("b", "figure", counts[i].toLocaleString("en")));
    row.style.setProperty("--share", `${100 * counts[i] / most}%`);
    return row;
  }));
}

/** @type {(points?: number) => string} */
const pointsText = (points) => (points ? `+${points} ${points === 1 ? "point" : "points"}` : "");

/** @type {(places: Place[], iconOf: IconOf) => HTMLElement} */
function drawPodium(places, iconOf) {
  return element("ol", "podium", ...places.map(({ place, name, entry, detail, points, species }) =>
    element("li", `place-${Math.min(place, PODIUM_PLACES)}`,
      species !== undefined && iconOf(species),
      isolated(entry || name, "name"),
      entry && isolated(name, "small"),
      element("span", "small", ...sentence(detail)),
      element("div", "step", element("b", "", String(place)), element("span", "", pointsText(points))))));
}

/** @type {(places: Place[], iconOf: IconOf) => Child[]} */
function drawRanking(places, iconOf) {
  const rest = places.slice(PODIUM_PLACES);
  const level = rest.filter(({ place }) => place <= PODIUM_PLACES).length;
  // Species have their lines in the standings.
  const listed = rest.filter(({ species }) => species === undefined);
  return [
    drawPodium(places.slice(0, PODIUM_PLACES), iconOf),
    level > 0 && element("p", "small", `${level} more tied for a place on the podium.`),
    listed.length > 0 && drawPeople("Then", listed, (p) => p.detail),
  ];
}

/**
 * Lists people in a few lines, in their order.
 * @param {string} heading
 * @param {Place[]} places
 * @param {(place: Place) => string} figure
 */
export function drawPeople(heading, places, figure) {
  return element("p", "places", element("span", "label", heading), ...places.map((p) =>
    element("span", "", isolated(p.name), element("b", "", ...sentence(figure(p))))));
}
