// The places where the replies to a request appear, beside what was pressed.

/** @import {Form, Line, Message, Request} from "./api.js" */
import { byId, element, setText } from "../screen/dom.js";
import { send } from "./api.js";
import { drawForm } from "./form.js";
import { History } from "./history.js";
import { drawMessage, hasButton, isBoard, isPrompt, wordsOf } from "./message.js";

/**
 * @typedef {object} Manner
 * @property {(message: Message) => boolean} [shows] picks the replies that are worth a look. The rest go only to the history.
 * @property {boolean} [unasked] is set if nobody has pressed anything, so the focus must stay where it is
 */

/** An Outlet shows the replies to the latest request that was made through it, and any form. */
export class Outlet {
  /** @type {Form | null} the one that is open */
  form = null;
  #picture = element("div", "");
  #fields = element("div", "");
  #replies = element("div", "replies");
  /** @type {string | undefined} */
  #dealtBy;
  #container;
  #shown;
  #isForRound;

  /**
   * @param {HTMLElement} container
   * @param {{shown?: (anything: boolean) => void, isForRound?: boolean}} options a round's outlet keeps its picture and its form
   */
  constructor(container, { shown = () => {}, isForRound = false }) {
    this.#container = container;
    this.#shown = shown;
    this.#isForRound = isForRound;
    container.classList.add("outlet");
    container.append(this.#picture, this.#fields, this.#replies);
  }

  clear() {
    this.form = null;
    this.#picture.replaceChildren();
    this.#fields.replaceChildren();
    this.#showReplies(element("div", ""));
    this.#changed();
  }

  /**
   * Sends a request, and says whether it was carried out.
   * @param {Request} request
   * @param {Manner} [manner]
   */
  async ask(request, { shows = () => true, unasked = false } = {}) {
    let done = false;
    const replies = element("div", "replies");
    /** @type {(message: Message, place: HTMLElement) => void} */
    const show = (message, place) => {
      if (!shows(message)) return;
      if (!replies.hasChildNodes()) this.#showReplies(replies, message);
      if (!place.parentNode) replies.append(place);
      place.replaceChildren(this.#draw(message));
      this.#changed();
    };
    await send(request, (/** @type {Line} */ { message, posted, form }) => {
      const place = element("div", "");
      done ||= Boolean(posted || message?.stored || (message && !message.private));
      if (form) this.#open(form, unasked);
      if (posted) history.watch(posted, (post, isFirst) => (isFirst || place.parentNode) && show(post, place));
      if (!message) return;
      if (this.#isForRound && message.files?.some(({ alt }) => alt)) return this.#showPicture(message, request.button);
      if (message.stored && this.#picture.querySelector(".tappable")) this.clear(); // A picture takes one answer.
      if (!isPrompt(message) && (!isBoard(message) || shows(message))) history.add(message);
      show(message, place);
    });
    return done;
  }

  /** @type {(replies: HTMLDivElement, first?: Message) => void} */
  #showReplies(replies, first) {
    this.#replies.replaceWith(replies);
    this.#replies = replies;
    if (first) setText(byId("spoken"), wordsOf(first));
  }

  /**
   * @param {Message} message whose picture must stay in sight while somebody answers
   * @param {string} [pressed] the id of the button that brought it
   */
  #showPicture(message, pressed) {
    this.#dealtBy = pressed;
    this.#picture.replaceChildren(this.#draw(message));
    this.#showReplies(element("div", ""), message);
    const answer = message.buttons?.find(({ id }) => id.startsWith("answer/"));
    if (answer && !message.files?.some(({ grid }) => grid)) void this.ask({ button: answer.id }, { unasked: true });
    this.#changed();
  }

  /** @param {Message} message */
  #draw(message) {
    return drawMessage(message, (request) => this.ask(request), true);
  }

  /** Hides the buttons that would only bring the form or the picture that is there already. */
  #changed() {
    const spent = [this.form?.id, this.#picture.hasChildNodes() && this.#dealtBy];
    for (const button of this.#container.parentElement?.querySelectorAll("button") ?? []) button.hidden = spent.includes(button.value);
    this.#shown(Boolean(this.#container.querySelector("article, form")));
  }

  /** @type {(form: Form, unasked: boolean) => void} */
  #open(form, unasked) {
    this.form = form;
    this.#fields.replaceChildren(drawForm(form, async (request) => {
      const taken = await this.ask(request);
      if (taken && !this.#isForRound) {
        this.form = null;
        this.#fields.replaceChildren();
        this.#changed();
      }
      this.#replies.scrollIntoView({ block: "nearest" });
      return taken;
    }));
    this.#showReplies(element("div", ""));
    this.#changed();
    if (!unasked) /** @type {HTMLElement | null} */ (this.#fields.querySelector("input, textarea"))?.focus();
  }
}

/** The sheet lies above the Command box, and takes the replies that have no better place. */
export const sheet = new Outlet(byId("reply"), { shown: (anything) => void (byId("sheet").hidden = !anything) });

/** @type {(message: Message) => boolean} says whether the page shows it in some better way */
export const isOnStage = (message) => !message.private && (isBoard(message) || hasButton(message, "close"));

/**
 * Sends a request from a control whose effect can be seen, so that only a surprise needs showing.
 * @param {Request} request
 * @param {(message: Message) => boolean} [shows]
 */
export function act(request, shows = (message) => !isOnStage(message)) {
  if (!sheet.form) sheet.clear();
  return sheet.ask(request, { shows });
}

/** @type {(message: Message) => boolean} */
export const isRefusal = (message) => Boolean(message.private && !message.stored);

export const history = new History(byId("messages"), act);

byId("dismiss").addEventListener("click", () => sheet.clear());
byId("sheet").addEventListener("keydown", ({ key }) => key === "Escape" && sheet.clear());
