// What only a host may read: the lesson's steps and notes, and the class's answers as they come.

/** @import {Lesson, Message, Step} from "./api.js" */
import { element, fill, isolated, sentence, setText } from "../screen/dom.js";
import { latest, on } from "./api.js";
import { action } from "./form.js";
import { isPrompt } from "./message.js";
import { act, isOnStage, isRefusal } from "./outlet.js";

/** @type {(reply: Message) => boolean} leaves out the replies that say what the desk or the stage shows */
export const withoutPrompts = (reply) => !isOnStage(reply) && !isPrompt(reply) && Boolean(reply.private || reply.files);

const upcoming = element("p", "");
// The id names the lesson's place, so that two presses make one step.
const next = action("Next", () => act({ button: `next/${latest.lesson?.mark}` }, withoutPrompts), "main");
/** The Next button stays in sight whichever panel is open. */
export const nextBar = element("div", "next-bar", upcoming, next);
export const lesson = element("div", "lesson");
export const answers = element("details", "answers");

on("lesson", (now) => {
  const { title, opening, steps, done, running, awaits } = now;
  nextBar.hidden = !running;
  if (!steps) return;
  fill(upcoming, now.mark + String(awaits), () => (awaits
    ? [element("span", "label", "The class is answering"), "Next closes the round."]
    : [element("span", "label", `Step ${done + 1} of ${steps.length}`), element("code", "", steps[done]?.command ?? "")]));
  fill(lesson, now, () => [
    element("h2", "", isolated(title)),
    ...drawWords(opening),
    element("ol", "", ...steps.map((step, i) => drawStep(step, i, now))),
    element("div", "row", running
      ? action("Skip a step", () => act({ button: `skip/${now.mark}` }, withoutPrompts))
      : action("Download answers", () => act({ text: "export answers" }), "main"),
    action("End the lesson", () => act({ text: "lesson stop" }, isRefusal))),
  ]);
  // On a phone the page itself would scroll, away from the world.
  const scroller = lesson.closest(".panels");
  const latestStep = lesson.querySelectorAll("li")[done - 1];
  if (scroller && latestStep && lesson.offsetParent) scroller.scrollTop = latestStep.offsetTop - 4;
});

/** @type {(step: Step, i: number, lesson: Lesson) => HTMLElement} */
function drawStep(step, i, { done }) {
  const item = element("li", i < done - 1 ? "past" : i === done - 1 ? "latest" : "", element("b", "number", i < done ? "✓" : String(i + 1)),
    element("div", "", element("code", "", step.command ?? ""), ...drawWords(step)));
  if (i === done) item.setAttribute("aria-current", "step");
  return item;
}

/** @param {Step} step */
const drawWords = ({ said = [], notes = [] }) => [
  ...said.map((line) => element("blockquote", "", isolated(line))),
  ...notes.map((line) => element("p", "", ...sentence(line.replaceAll("**", "")))),
];

const [summary, list] = [element("summary", ""), element("ol", "")];
answers.append(summary, list);
answers.open = true;
/** @type {Map<string, HTMLElement>} */
let items = new Map();

on("answers", (fresh) => {
  const all = fresh ?? [];
  answers.hidden = all.length === 0;
  setText(summary, `${all.length} ${all.length === 1 ? "answer" : "answers"} · only hosts see these`);
  const before = items;
  // Those already there stay put, so that a new answer moves no button from under a finger.
  items = new Map(all.map(({ name, round, number, kind, answer }) => {
    const key = `${round} ${number} ${answer}`;
    return [key, before.get(key) ?? list.appendChild(element("li", "",
      element("p", "", element("b", "", isolated(name)), " ", isolated(answer)),
      kind === "written question" && action("Show", () => act({ button: `share/${round}/${number}` }, isRefusal))))];
  }));
  for (const [key, item] of before) if (!items.has(key)) item.remove();
});
