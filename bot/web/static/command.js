// The Command box, with its suggestions and its files.

/** @import {Completion} from "./api.js" */
import { button, byId, element } from "../screen/dom.js";
import { completions } from "./api.js";
import { actOnSubmit } from "./form.js";
import { hasButton } from "./message.js";
import { act } from "./outlet.js";
import { keep, recall } from "./tab.js";

/** The milliseconds for which typing must pause before suggestions are asked for. */
const PAUSE = 120;

const form = /** @type {HTMLFormElement} */ (byId("command"));
// A text area, since an input would join the lines of a pasted pattern.
const line = /** @type {HTMLTextAreaElement} */ (byId("line"));
const picker = /** @type {HTMLInputElement} */ (byId("picker"));
const list = byId("offers");

/** @type {Completion[]} */
let offers = [];
let picked = -1;
let waiting = 0;
/** @type {File[]} */
let files = [];

/** @param {Completion[]} fresh */
function offer(fresh, pick = -1) {
  [offers, picked] = [fresh, pick];
  list.replaceChildren(...offers.map(({ line: text, hint }, i) => {
    const item = Object.assign(element("li", "", element("b", "", text), hint && element("span", "small", hint)), { id: `offer-${i}` });
    item.setAttribute("role", "option");
    item.setAttribute("aria-selected", String(i === picked));
    item.addEventListener("click", () => type(text.endsWith("=") ? text : `${text} `));
    return item;
  }));
  list.hidden = offers.length === 0;
  line.setAttribute("aria-expanded", String(!list.hidden));
  line.setAttribute("aria-activedescendant", list.children[picked]?.id ?? "");
  list.children[picked]?.scrollIntoView({ block: "nearest" });
}

function suggest() {
  const typed = line.value;
  keep("line", typed);
  offer(offers);
  clearTimeout(waiting);
  waiting = setTimeout(async () => {
    const found = typed.length < 100 ? await completions(typed) : [];
    if (line.value === typed && document.activeElement === line && !form.hasAttribute("aria-busy")) offer(found.filter((c) => c.line !== typed.trim()));
  }, PAUSE);
}

/** @param {string} text to put in the box, for somebody to finish */
export function type(text) {
  line.value = text;
  line.focus();
  offer([]);
  suggest();
}

/** @param {Iterable<File>} chosen */
function attach(chosen) {
  files = [...chosen];
  byId("attached").replaceChildren(...files.map((file) => button("", `${file.name} ×`, () => attach(files.filter((f) => f !== file)), `Remove ${file.name}`)));
  line.placeholder = files.length > 0 ? "Press Run, or type check" : "Command";
}

actOnSubmit(form, async () => {
  const text = line.value;
  if (!text.trim() && files.length === 0) return;
  clearTimeout(waiting);
  offer([]);
  // What was refused stays in the box, to be put right.
  const done = await act({ text, files }, (reply) => reply.private || !hasButton(reply, "close"));
  if (line.value !== text) return;
  if (done) {
    attach([]);
    keep("line", (line.value = ""));
  } else {
    line.select();
  }
});

line.value = recall("line", "");
line.addEventListener("input", suggest);
line.addEventListener("click", suggest);
line.addEventListener("blur", () => offer([]));
list.addEventListener("mousedown", (event) => event.preventDefault()); // That would take the focus from the box.
line.addEventListener("keydown", (event) => {
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing || event.shiftKey) return;
  if (move && offers.length > 0) offer(offers, (Math.max(picked, move < 0 ? 0 : -1) + move + offers.length) % offers.length);
  else if (picked >= 0 && ["Enter", "Tab"].includes(event.key)) /** @type {HTMLElement} */ (list.children[picked]).click();
  else if (event.key === "Enter") byId("run").click();
  else if (event.key === "Escape") offers.length > 0 ? offer([]) : byId("dismiss").click();
  else return;
  event.preventDefault();
});

byId("attach").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  attach(picker.files ?? []);
  picker.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (event.target instanceof HTMLInputElement || !event.dataTransfer?.files.length) return;
  event.preventDefault();
  attach(event.dataTransfer.files);
  line.focus();
});
