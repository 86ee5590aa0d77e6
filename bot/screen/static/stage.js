// The cards that take the stage: an open round, its playing out, its result, and a host's words.

/** @import {Cards, Result, Round, Running, Saying, View} from "./frame.js" */
/** @import {Child} from "./dom.js" */
/** @import {IconOf} from "./parts.js" */
import { element, fill, isolated, sentence, setText } from "./dom.js";
import { drawChoices, drawPart, drawPeople } from "./parts.js";

const LAST_SECONDS = 10;
/** A title of more characters than this is set smaller. */
const LONG_TITLE = 90;

/** A Stage fills a container with cards. */
export class Stage {
  /** The server's clock less this device's, in milliseconds. */
  clockOffset = 0;
  #round = element("section", "card round");
  #running = element("section", "card running");
  #result = element("section", "card result");
  #saying = element("section", "card saying");
  #countdown = element("b", "countdown");
  #progress = element("progress", "");
  #deadline = NaN;
  #container;
  #howToAnswer;

  /**
   * @param {HTMLElement} container
   * @param {(round: Round) => Child[]} [howToAnswer] draws a round's choices and instruction, for a page that has buttons instead
   */
  constructor(container, howToAnswer = choicesAndInstruction) {
    this.#container = container;
    this.#howToAnswer = howToAnswer;
    this.#countdown.setAttribute("role", "timer");
    for (const card of [this.#result, this.#saying]) card.setAttribute("aria-live", "polite");
    container.classList.add("stage");
    container.append(this.#round, this.#running, this.#result, this.#saying);
    setInterval(() => this.#showTime(), 250);
  }

  /**
   * @param {Cards} cards
   * @param {IconOf} iconOf
   */
  show({ round, running, result, saying }, iconOf) {
    this.#container.hidden = !(round || running || result || saying);
    this.#deadline = Date.parse(round?.deadline ?? "");
    if (running) Object.assign(this.#progress, { max: running.steps, value: running.done });
    fill(this.#round, round, () => (round ? this.#drawRound(round, iconOf) : []));
    fill(this.#running, running && { ...running, done: 0 }, () => (running ? this.#drawRunning(running) : []));
    fill(this.#result, result, () => (result ? drawResult(result, iconOf) : []));
    fill(this.#saying, saying, () => (saying ? drawSaying(saying) : []));
    this.#showTime();
  }

  /** @type {(round: Round, iconOf: IconOf) => Child[]} */
  #drawRound(round, iconOf) {
    return [
      element("header", "", label(round.label), element("span", "answered", round.answered.replace(/\.$/, "")), this.#countdown),
      title(round.title),
      ...(round.parts ?? []).flatMap((part) => drawPart(part, iconOf)),
      ...this.#howToAnswer(round),
    ];
  }

  /** @param {Running} running */
  #drawRunning({ label: name, asked, winner, steps }) {
    return [
      element("header", "", label(name), element("span", "answered", `Running ${steps.toLocaleString("en")} steps…`)),
      this.#progress,
      element("p", "", ...sentence(capitalised(asked.title))),
      finalCounts(asked, winner),
    ];
  }

  #showTime() {
    if (Number.isNaN(this.#deadline)) return;
    const seconds = Math.max(Math.ceil((this.#deadline - Date.now() - this.clockOffset) / 1000), 0);
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    const left = hours > 0 ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
    setText(this.#countdown, seconds > 0 ? left : "Closed");
    this.#countdown.classList.toggle("soon", seconds <= LAST_SECONDS);
  }
}

/** @type {(round: Round) => Child[]} */
const choicesAndInstruction = ({ choices, counted, instruction }) =>
  [choices && drawChoices(choices, { counted, numbered: counted }), element("p", "instruction", ...sentence(instruction))];

/** @type {(result: Result, iconOf: IconOf) => Child[]} */
function drawResult(result, iconOf) {
  const smallPrint = [...result.notes ?? [], result.lead ?? ""].join(" ").trim();
  return [
    element("header", "", label(`${result.label} · result`)),
    title(result.title),
    finalCounts(result.asked, result.winner),
    ...(result.parts ?? []).flatMap((part) => drawPart(part, iconOf)),
    result.leaders && drawPeople("Class points", result.leaders, ({ points }) => String(points)),
    smallPrint && element("p", "small", ...sentence(smallPrint)),
  ];
}

/** @type {(saying: Saying) => Child[]} */
const drawSaying = ({ heading, lines }) => [
  element("h2", heading.length > LONG_TITLE ? "long" : "", isolated(heading)),
  element("div", lines.length > 1 ? "lines" : "line", ...lines.map((line) => element("p", "", isolated(line)))),
];

/** @type {(asked: View, winner?: string) => Child} */
const finalCounts = ({ choices, counted }, winner) => counted && choices && drawChoices(choices, { counted, winner });

/** @type {(text: string) => string} */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
const label = (text) => element("span", "label", text);

/**
 * Sets a statement's first sentence large, and any more beneath it. A question is all large.
 * @param {string} text
 */
function title(text) {
  const [, first = text, rest] = /^((?:[^`.]|`[^`]*`|\.\S)*\.) (.*\.)$/.exec(text) ?? [];
  return element("h2", first.length > LONG_TITLE ? "long" : "", ...sentence(capitalised(first)), rest && " ", rest && element("span", "rest", ...sentence(rest)));
}
