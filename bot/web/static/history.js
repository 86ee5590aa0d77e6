// The list of messages, newest first: the class's posts, among the replies that only this tab has had.

/** @import {Message} from "./api.js" */
/** @import {Ask} from "./message.js" */
import { element, fill } from "../screen/dom.js";
import { on } from "./api.js";
import { drawMessage, hasButton } from "./message.js";
import { keep, recall } from "./tab.js";

const MOST_OWN = 30;
/** The most characters of a file that is kept through a reload. */
const LARGEST_KEPT = 60_000;

/** A History fills a container. */
export class History {
  /** @type {Map<string, Message>} */
  #posts = new Map();
  #own = new Map(recall("replies", /** @type {Message[]} */ ([])).map((m) => [m.id, m]));
  /** @type {Map<string, HTMLElement>} */
  #items = new Map();
  /** @type {Map<string, (post: Message, isFirst: boolean) => void>} */
  #awaited = new Map();
  #container;
  #ask;

  /**
   * @param {HTMLElement} container
   * @param {Ask} ask
   */
  constructor(container, ask) {
    this.#container = container;
    this.#ask = ask;
    on("post", (post) => {
      this.#awaited.get(post.id)?.(post, !this.#posts.has(post.id));
      this.#posts.set(post.id, post);
      this.#draw();
    });
    on("posts", (ids) => {
      for (const id of this.#posts.keys()) if (!ids.includes(id)) this.#posts.delete(id);
      this.#draw();
    });
    this.#draw();
  }

  /** @param {Message} message one of the tab's own, which replaces any with its id */
  add(message) {
    this.#own.set(message.id, message);
    for (const id of [...this.#own.keys()].slice(0, -MOST_OWN)) this.#own.delete(id);
    keep("replies", [...this.#own.values()].map((m) => ({ ...m, files: m.files?.filter(({ data = "" }) => data.length < LARGEST_KEPT) })));
    this.#draw();
  }

  /**
   * Calls a function with a post once the stream has brought it, and with each later version.
   * @param {string} id
   * @param {(post: Message, isFirst: boolean) => void} show
   */
  watch(id, show) {
    this.#awaited.set(id, show);
    const post = this.#posts.get(id);
    if (post) show(post, true);
    for (const old of [...this.#awaited.keys()].slice(0, -MOST_OWN)) this.#awaited.delete(old);
  }

  /** It moves no item that is in its place, since that would lose a tap on it. */
  #draw() {
    // An open round has the stage, and needs no copy here.
    const messages = [...this.#posts.values(), ...this.#own.values()].filter((m) => !hasButton(m, "close"));
    messages.sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
    const before = this.#items;
    this.#items = new Map(messages.map(({ id }) => [id, before.get(id) ?? element("div", "")]));
    for (const [id, item] of before) if (!this.#items.has(id)) item.remove();
    [...this.#items.values()].forEach((item, i) => {
      if (this.#container.children[i] !== item) this.#container.insertBefore(item, this.#container.children[i] ?? null);
      fill(item, [messages[i].text, messages[i].buttons, messages[i].files?.map(({ url }) => url)], () => [drawMessage(messages[i], this.#ask)]);
    });
  }
}
