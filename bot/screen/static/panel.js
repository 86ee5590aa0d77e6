// The words beside the world: its heading, the standings, the round and what to type.

/** @import {Frame, Round, Shape, Standing} from "./frame.js" */
import { byId, element, fill, sentence, setText } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

/** The server's clock less this device's, in milliseconds. */
let clockOffset = 0;
/** @type {number | undefined} */
let deadline;

/** @param {number} serverTime */
export function setClock(serverTime) {
  clockOffset = serverTime - Date.now();
}

/** @param {Frame} frame */
export function showPanel({ world, state, round, result, invite }) {
  for (const id of ["heading", "stage", "populations", "history"]) byId(id).hidden = !world;
  document.body.classList.toggle("no-world", !world);
  document.title = world ? `${world.title} · eco` : "eco";
  if (world) {
    setText("title", world.title);
    setText("step", world.step);
    setText("about", world.about);
    setText("state", state);
    setText("others", world.others);
    fill("standings", world.standings, (standings) => standings.map(standingLine));
    byId("standings").classList.toggle("ranked", world.ranked);
    const census = world.standings.map(({ name, count }) => `${name} ${count}`).join(", ");
    byId("field").ariaLabel = `${world.title} at step ${world.step}: ${census}.`;
  }
  showRound(round);
  byId("result").hidden = !result;
  fill("result", result, paragraphs);
  fill("invite", invite, (text) => text.split("\n").map((line) => element("p", "", ...sentence(line))));
}

/** @param {Standing} standing */
function standingLine({ name, note, count, extinct, look }) {
  const label = element("span", "name", element("bdi", "", name), " ", element("bdi", "note", note));
  return element("li", extinct ? "extinct" : "", icon(look), label, element("b", "count", count));
}

/** @param {Shape[]} look */
function icon(look) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 1 1");
  svg.ariaHidden = "true";
  for (const shape of look) {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", shape.path);
    path.setAttribute("fill", shape.color);
  }
  return svg;
}

/** @param {Round | undefined} round */
function showRound(round) {
  byId("round").hidden = !round;
  deadline = round?.deadline;
  if (!round) return;
  fill("question", round.title, sentence);
  setText("answered", round.answered);
  fill("choices", round.choices ?? [], (choices) =>
    choices.map((choice) => element("li", "", element("bdi", "name", choice), element("b", "count"))));
  const most = Math.max(1, ...round.counts ?? []);
  byId("choices").querySelectorAll("li").forEach((line, i) => {
    const count = round.counts?.[i];
    line.style.setProperty("--share", `${100 * (count ?? 0) / most}%`);
    line.querySelector(".count")?.replaceChildren(count?.toLocaleString("en") ?? "");
  });
  showCountdown();
}

/** Shows the time that the open round has left. */
export function showCountdown() {
  if (deadline === undefined) return;
  const seconds = Math.max(Math.ceil((deadline - Date.now() - clockOffset) / 1000), 0);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  setText("countdown", hours > 0 ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`);
  byId("countdown").classList.toggle("soon", seconds <= 10);
}

/**
 * Lays out a chat message, whose only markup is code spans and fences.
 * @param {string} text
 */
function paragraphs(text) {
  return text.split(/^```$/m).flatMap((part, i) => {
    const lines = part.split("\n").filter(Boolean);
    return i % 2 ? [element("pre", "", lines.join("\n"))] : lines.map((line) => element("p", "", ...sentence(line)));
  });
}
