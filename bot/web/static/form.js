// Buttons and forms that wait for the server, so that a double tap acts once.

/** @import {Field, Form, Request} from "./api.js" */
import { button, element, isolated } from "../screen/dom.js";
import { keep, recall } from "./tab.js";

/**
 * Runs an action unless the element's last is still under way. It is not disabled
 * meanwhile, since that would take the keyboard's focus from it.
 * @param {HTMLElement} control
 * @param {() => unknown} act
 */
export async function whileBusy(control, act) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  try {
    await act();
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/** @type {(label: string, act: () => unknown, className?: string) => HTMLButtonElement} */
export function action(label, act, className = "") {
  const made = button(className, label, () => void whileBusy(made, act));
  made.dir = "auto";
  return made;
}

/** @type {(form: HTMLElement, act: () => unknown) => void} */
export function actOnSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void whileBusy(form, act);
  });
}

/**
 * Draws one of the bot's forms. What is typed in it is kept until it has been taken.
 * @param {Form} form
 * @param {(request: Request) => Promise<boolean>} submit says whether it was taken
 */
export function drawForm({ id, title, fields }, submit) {
  const draft = recall(draftOf(id), /** @type {string[]} */ ([]));
  const inputs = fields.map((field, i) => drawInput(field, draft[i] ?? field.value ?? ""));
  const values = () => inputs.map((input) => (input.type === "file" ? "" : input.value));
  const made = element("form", "fields",
    fields.length > 1 && element("h3", "", isolated(title)),
    ...fields.map((field, i) => labelled(field, inputs[i])),
    element("button", "main", "Send"));
  made.setAttribute("aria-label", title);
  made.addEventListener("input", () => keep(draftOf(id), values()));
  actOnSubmit(made, async () => {
    const files = inputs.flatMap((input) => (input instanceof HTMLInputElement ? [...input.files ?? []] : []));
    const sent = values();
    if (await submit({ button: id, fields: sent, files }) && String(sent) === String(values())) keep(draftOf(id), null);
  });
  return made;
}

/** @param {string} id a form's */
const draftOf = (id) => `draft ${id}`;

/** @type {(id: string) => string} returns what was typed in a form, and never taken */
export const unsent = (id) => recall(draftOf(id), []).join(" ").trim();

/** @type {(field: Field, value: string) => HTMLInputElement | HTMLTextAreaElement} */
function drawInput({ long, file, optional, hint = "", maxLength, range }, value) {
  const input = long ? Object.assign(element("textarea", ""), { rows: 4 }) : element("input", "");
  Object.assign(input, { required: !optional, placeholder: hint, maxLength, dir: "auto", autocomplete: "off" });
  if (range) return Object.assign(input, { type: "number", min: range.Min, max: range.Max, step: "any", value });
  return Object.assign(input, file ? { type: "file" } : { value });
}

/** @type {(field: Field, input: HTMLInputElement | HTMLTextAreaElement) => HTMLElement} */
function labelled({ label, optional, range, file, hint, long }, input) {
  const text = element("span", long ? "question" : "", isolated(label), optional && element("span", "small", " optional"), file && hint && element("span", "small", ` ${hint}`));
  if (!range) return element("label", "", text, input);
  // A slider is quick, and the box beside it is exact.
  const slider = Object.assign(element("input", ""), { type: "range", min: range.Min, max: range.Max, step: range.Step || "any" });
  slider.setAttribute("aria-label", label);
  if (input.value) slider.value = input.value;
  input.placeholder = "";
  slider.addEventListener("input", () => void (input.value = slider.value));
  input.addEventListener("input", () => void (slider.value = input.value));
  return element("div", "ranged", element("label", "", text, input), slider,
    element("p", "small", element("span", "", String(range.Min)), element("span", "", String(range.Max))));
}
