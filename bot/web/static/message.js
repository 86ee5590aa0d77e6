// Draws one of the bot's messages. Code spans and fences are its only markup.

/** @import {Attachment, Grid, Message, Request} from "./api.js" */
/** @import {Child} from "../screen/dom.js" */
import { element, isolated, sentence } from "../screen/dom.js";
import { latest } from "./api.js";
import { action, whileBusy } from "./form.js";

/** @typedef {(request: Request) => Promise<unknown>} Ask */

const FENCE = /\n?```\w*\n([^]*?)\n?```\n?/;

/** @type {(message: Message, verb: string) => boolean} */
export const hasButton = ({ buttons = [] }, verb) => buttons.some(({ id }) => id.startsWith(`${verb}/`));

/** @type {(message: Message) => boolean} says whether it shows the world, which the page does better */
export const isBoard = (message) => hasButton(message, "step") && FENCE.test(message.text);

/** @type {(message: Message) => boolean} says whether it only tells a host a lesson's next step, as their desk does */
export const isPrompt = (message) => hasButton(message, "next") && message.buttons?.length === 1;

/** @type {(message: Message) => string} returns what is worth reading aloud */
export const wordsOf = ({ text }) => text.split(FENCE).filter((_, i) => i % 2 === 0).join(" ").replaceAll("`", "");

/**
 * @param {Message} message
 * @param {Ask} ask
 * @param {boolean} [isLatest] lets its pictures' squares be tapped
 */
export function drawMessage(message, ask, isLatest = false) {
  const { id, text, link, asker, buttons = [], files = [] } = message;
  const blocks = text.split(FENCE).map((part, i) => (i % 2 ? drawFence(part) : element("p", "", ...drawLines(part, link))));
  const attachments = files.map((file) => drawFile(file, isLatest ? ask : undefined));
  const time = new Date(message.at).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  const row = element("div", "row", ...buttons.filter(({ hosts }) => !hosts || latest.me?.host).map((b) =>
    Object.assign(action(b.label, () => ask({ button: b.id, message: id })), { value: b.id })));
  const parts = isBoard(message)
    ? [...blocks.filter((_, i) => i % 2 === 0), element("details", "", element("summary", "", "Board and buttons"), ...blocks.filter((_, i) => i % 2), ...attachments, row)]
    : [...blocks, ...attachments, row];
  return element("article", message.private ? "message private" : "message",
    element("p", "small byline", time, asker && " · ", asker && isolated(asker), message.private && " · only you see this"),
    ...parts);
}

/** @type {(text: string, link?: string) => Child[]} */
function drawLines(text, link) {
  const at = link ? text.indexOf(link) : -1;
  if (!link || at < 0) return sentence(text);
  const anchor = Object.assign(element("a", "", link), { href: link, target: "_blank" });
  return [...sentence(text.slice(0, at)), anchor, ...sentence(text.slice(at + link.length))];
}

/** @param {string} text which a keyboard must be able to scroll */
const drawFence = (text) => Object.assign(element("pre", "", text), { tabIndex: 0 });

/** @type {(file: Attachment, ask?: Ask) => HTMLElement} */
function drawFile({ name, alt, data = "", url, grid }, ask) {
  const type = alt ? `image/${name.endsWith(".gif") ? "gif" : "png"}` : "application/octet-stream";
  const href = url ?? `data:${type};base64,${data}`;
  const save = Object.assign(element("a", alt ? "small" : "download", `Save ${name}`), { href, download: name });
  if (!alt) return save;
  const picture = Object.assign(element("img", ""), { loading: "lazy", alt, src: href });
  if (grid && ask) answerByTap(picture, grid, ask);
  return element("figure", "", grid && ask && element("figcaption", "label", "Tap it to answer"), picture, !grid && save);
}

/** @type {(picture: HTMLImageElement, grid: Grid, ask: Ask) => void} */
function answerByTap(picture, { Rows, Cols, Box: { Min, Max } }, ask) {
  picture.classList.add("tappable");
  picture.addEventListener("click", ({ offsetX, offsetY }) => {
    const scale = picture.naturalWidth / picture.clientWidth;
    const col = Math.floor(Cols * (offsetX * scale - Min.X) / (Max.X - Min.X));
    const row = Math.floor(Rows * (offsetY * scale - Min.Y) / (Max.Y - Min.Y));
    if (row < 0 || col < 0 || row >= Rows || col >= Cols) return;
    void whileBusy(picture, () => ask({ text: `answer ${String.fromCharCode("A".charCodeAt(0) + col)}${row + 1}` }));
  });
}
