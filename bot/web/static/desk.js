// A host's desk: what to start, the lesson, questions, options, people and downloads. Only hosts load it.

/** @import {Slider} from "./api.js" */
/** @import {Child} from "../screen/dom.js" */
import { button, byId, element, isolated, setText } from "../screen/dom.js";
import { completions, gallery, on } from "./api.js";
import { type } from "./command.js";
import { action, actOnSubmit } from "./form.js";
import { answers, lesson, nextBar, withoutPrompts } from "./lesson.js";
import { act, isRefusal } from "./outlet.js";
import { people } from "./people.js";

/** @type {(text: string) => HTMLElement} */
const heading = (text) => element("h2", "label", text);

/** @type {(text: string) => string} */
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(text: string, title: string, about: string, picture?: string) => HTMLElement} */
function tile(text, title, about, picture) {
  const made = action("", () => act({ text }, withoutPrompts));
  if (picture) made.append(Object.assign(element("img", ""), { alt: "", src: `data:image/png;base64,${picture}` }));
  made.append(element("b", "", title), element("span", "small", about.replaceAll("`", "")));
  return made;
}

const [lessons, worlds] = [element("div", "gallery"), element("div", "gallery")];
void gallery().then((all) => worlds.append(...all.map(({ line, title, about, picture }) => tile(line, title, about, picture))));
void completions("lesson ").then((all) => lessons.append(...all.flatMap(({ line, hint }) => {
  const [topic, about = ""] = hint?.split(": ") ?? [];
  return topic ? tile(line, topic, capitalised(about)) : [];
})));

function askPanel() {
  const question = Object.assign(element("textarea", ""), { rows: 2, required: true, placeholder: "Why did the rabbits die out?" });
  const choices = Object.assign(element("textarea", ""), { rows: 3, placeholder: "One a line. Leave this empty for written answers." });
  const form = element("form", "fields", element("label", "", "Your question", question), element("label", "", "Answers to pick from", choices), element("button", "main", "Ask the class"));
  actOnSubmit(form, async () => {
    const offered = choices.value.split("\n").filter((line) => line.trim()).join(" | ");
    const asked = question.value.trim();
    if (await act({ text: offered ? `vote ${asked.replace(/[.?]?$/, "?")} ${offered}` : `ask ${asked}` })) form.reset();
  });
  return [form, heading("Or let the class"), element("div", "row",
    typing("Vote on what happens next", "vote"), typing("Predict a population", "predict"), typing("Design species", "species contest"),
    button("", "Do a lab", () => type("lab ")))];
}

/** @type {(label: string, text: string) => HTMLElement} */
const typing = (label, text) => action(label, () => act({ text }));

function optionsPanel() {
  const box = element("div", "sliders");
  /** @type {Map<string, (option: Slider) => void>} */
  const setters = new Map();
  on("options", (fresh) => {
    const options = fresh ?? [];
    if (String(options.map(({ name }) => name)) !== String([...setters.keys()])) {
      setters.clear();
      const groups = [...new Set(options.map(({ of }) => of))];
      box.replaceChildren(...groups.map((group, i) => Object.assign(
        element("details", "", element("summary", "", isolated(capitalised(group ?? "the world"))), ...options.filter(({ of }) => of === group).map((o) => drawSlider(o, setters))),
        { open: i === 0 })));
    }
    for (const option of options) setters.get(option.name)?.(option);
  });
  return [element("p", "small", "These change the world as it runs, and the charts mark each change."), box];
}

/** @type {(option: Slider, setters: Map<string, (option: Slider) => void>) => HTMLElement} */
function drawSlider(option, setters) {
  const { name, help, min, unit = "" } = option;
  const slider = Object.assign(element("input", ""), { type: "range", min });
  const figure = element("b", "figure");
  const show = (/** @type {Slider} */ now) => {
    option = now;
    // A limit such as a million would leave no room on the track for the values that people use.
    slider.max = String(Math.min(now.max, Math.max(now.max <= 1000 ? now.max : 20, 4 * now.value)));
    slider.value = String(now.value);
    setText(figure, now.value + unit);
  };
  setters.set(name, (now) => (now.value !== option.value || !figure.textContent) && show(now));
  let settling = 0; // An arrow key that is held down changes the value many times.
  slider.addEventListener("input", () => setText(figure, slider.value + unit));
  slider.addEventListener("change", () => {
    clearTimeout(settling);
    settling = setTimeout(async () => await act({ text: `set ${name}=${slider.value}${unit}` }, isRefusal) || show(option), 300);
  });
  return element("label", "slider", element("span", "", isolated(name), element("span", "small", ` ${help}`)), figure, slider);
}

const downloads = [element("div", "gallery", ...[
  ["Answers", "What each student wrote or guessed", "export answers"],
  ["Marks", "Points, votes and homework, a row a student", "export marks"],
  ["Populations", "Every step, for a spreadsheet", "export csv"],
  ["This world", "To load again later", "export world"],
  ["What you did", "As a lesson to add notes to", "export lesson"],
  ["Animation", "The next 50 steps", "gif"],
].map(([name, about, text]) => tile(text, name, about)))];

/** @type {Record<string, Child[]>} */
const contents = { Worlds: [worlds], Lessons: [lesson, heading("Each has notes for you, and runs by one button"), lessons], Ask: askPanel(), Options: optionsPanel(), People: [people], Save: downloads };
const panels = Object.entries(contents).map(([name, children]) => ({ name, tab: button("", name, () => open(name)), panel: element("section", "panel", ...children) }));

/** @param {string} wanted */
function open(wanted) {
  for (const { name, tab, panel } of panels) {
    tab.setAttribute("aria-pressed", String(name === wanted));
    panel.setAttribute("aria-label", name);
    panel.hidden = name !== wanted;
  }
}

byId("desk").append(nextBar, answers, element("nav", "tabs", ...panels.map(({ tab }) => tab)), element("div", "panels", ...panels.map(({ panel }) => panel)));
open("Worlds");
let teaching = "";
on("lesson", ({ title, steps, running }) => {
  lesson.hidden = !steps;
  if (running && title !== teaching) open("Lessons");
  teaching = running ? title : "";
});
