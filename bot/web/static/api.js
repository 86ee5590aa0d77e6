// All that the page asks of the server. The Go types of the same names say what each field means.

/** @import {Button} from "../screen/frame.js" */
import { listen, pieces } from "../screen/stream.js";

/**
 * @typedef {object} Message
 * @property {string} id
 * @property {string} at
 * @property {string} text
 * @property {string} [asker]
 * @property {string} [link]
 * @property {boolean} [private]
 * @property {boolean} [stored]
 * @property {Button[]} [buttons]
 * @property {Attachment[]} [files]
 *
 * @typedef {{name: string, alt?: string, data?: string, url?: string, grid?: Grid}} Attachment
 * @typedef {{Rows: number, Cols: number, Box: Record<"Min" | "Max", {X: number, Y: number}>}} Grid
 * @typedef {{id: string, title: string, fields: Field[]}} Form
 * @typedef {{label: string, hint?: string, value?: string, optional?: boolean, long?: boolean, file?: boolean, maxLength: number, range?: Range}} Field
 * @typedef {{Min: number, Max: number, Step: number}} Range
 * @typedef {{message?: Message, update?: boolean, posted?: string, form?: Form}} Line
 * @typedef {{text?: string, button?: string, message?: string, fields?: string[], files?: File[]}} Request
 * @typedef {{line: string, hint?: string}} Completion
 */

/**
 * The events of the page's own stream. Those after the posts come only to hosts.
 * @typedef {object} Events
 * @property {{name: string, host: boolean, points: number, species?: number, mayChange: boolean, mayPlay: boolean, mayPropose: boolean}} me
 * @property {{name?: string, screen?: string, mode: string}} room
 * @property {{buttons: Button[] | null, things: string[] | null, walls: boolean, cells: boolean}} world
 * @property {Message} post
 * @property {string[]} posts
 * @property {Slider[] | null} options
 * @property {{name: string, host?: boolean, points?: number}[]} people
 * @property {{code?: string, server: string, expires: string, locked: boolean}} invitation
 * @property {Lesson} lesson
 * @property {{name: string, round: number, number: number, kind: string, question: string, answer: string}[] | null} answers
 * @property {{classes: {id: string, name: string}[], devices: number}} school
 *
 * @typedef {{name: string, help: string, of?: string, min: number, max: number, value: number, unit?: string}} Slider
 * @typedef {{title: string, opening: Step, steps: Step[] | null, done: number, mark: number, running: boolean, awaits: boolean}} Lesson
 * @typedef {{command?: string, said?: string[], notes?: string[]}} Step
 */

const LARGEST_FILE = 8 << 20;
const TOO_LARGE = "That is past the limit of 8 MiB for a file. Compress it with gzip, or send a smaller one.";
const NO_ANSWER = "eco did not answer, so that may not have been done. Check your connection, and try again.";
/** The milliseconds for which a request is sent again and again. After that it would come as a surprise. */
const KEEP_TRYING = 45_000;
/** The statuses with which eco or a proxy says that it cannot answer yet. */
const NOT_NOW = [502, 503, 504];

/** Plain HTTP has no crypto.randomUUID. */
export const newID = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @type {(text: string) => Message} */
export const notice = (text) => ({ id: newID(), at: new Date().toISOString(), text, private: true });

/**
 * Posts a form, and again if there is no answer. The server carries each out only once.
 * @param {string} address
 * @param {URLSearchParams | FormData} body
 * @param {(response: Response) => Promise<string>} [read] reads an answer that is not a refusal
 * @returns {Promise<{status: number, text: string}>} with status 0 if there never was an answer
 */
export async function post(address, body, read = (response) => response.text()) {
  for (let pause = 300, until = Date.now() + KEEP_TRYING; ; pause = Math.min(2 * pause, 3000)) {
    try {
      const response = await fetch(address, { method: "POST", body });
      const { ok, status, headers } = response;
      if (ok) return { status, text: await read(response) };
      if (headers.get("Content-Type")?.startsWith("text/plain") && status !== 503) return { status, text: (await response.text()).trim() };
      if (!NOT_NOW.includes(status)) return { status, text: `Something between you and eco refused that${status === 413 ? " as too large" : ""}, with status ${status}. Tell whoever runs eco.` };
    } catch (error) {
      console.warn("A request failed:", error);
    }
    if (Date.now() > until) return { status: 0, text: NO_ANSWER };
    await new Promise((resolve) => setTimeout(resolve, pause * (0.5 + Math.random())));
  }
}

/**
 * Sends a command, a press or a form. A refusal comes as a private message.
 * @param {Request} request
 * @param {(line: Line) => void} got is given each reply as it comes
 */
export async function send({ text = "", button = "", message = "", fields = [], files = [] }, got) {
  if (files.some(({ size }) => size > LARGEST_FILE)) return got({ message: notice(TOO_LARGE) });
  const body = new FormData();
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const [name, value] of Object.entries({ id: newID(), text, button, message, zone })) body.append(name, value);
  for (const field of fields) body.append("field", field);
  for (const file of files) body.append("file", file);
  let taken = 0; // A second try brings again the replies that the first did.
  const answer = await post("requests", body, async (response) => {
    let seen = 0;
    for await (const lines of pieces(response, "\n")) {
      for (const line of lines) {
        if (++seen > taken) got(JSON.parse(line));
        taken = Math.max(taken, seen);
      }
    }
    return "";
  });
  if (answer.status !== 200) got({ message: notice(answer.text) });
  else if (taken === 0) got({ message: { ...notice("That was done, though its reply was lost on the way."), stored: true } });
}

/**
 * @param {string} line
 * @returns {Promise<Completion[]>} which is empty if the server does not answer
 */
export const completions = (line) => fetchList(`completions?${new URLSearchParams({ line })}`);

/** @returns {Promise<{line: string, title: string, about: string, picture: string}[]>} likewise */
export const gallery = () => fetchList("../../page/gallery");

/** @param {string} address */
const fetchList = (address) => fetch(address).then((response) => (response.ok ? response.json() : [])).catch(() => []);

/** @type {Partial<Events>} the latest event of each name */
export const latest = {};
const events = new EventTarget();

/**
 * Calls a function with each event of a name, starting with the latest.
 * @template {keyof Events} Name
 * @param {Name} name
 * @param {(value: Events[Name]) => void} show
 */
export function on(name, show) {
  const call = () => show(/** @type {Events[Name]} */ (latest[name]));
  events.addEventListener(name, call);
  if (name in latest) call();
}

/**
 * Follows the page's own stream.
 * @param {(status: number) => boolean} connection is given 1 when events flow, and else how the stream ended. It says whether to go on.
 * @param {AbortSignal} stop
 */
export function followClass(connection, stop) {
  return listen("events", {}, (texts) => {
    connection(1);
    for (const text of texts) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(text) ?? [];
      if (!name) continue;
      Object.assign(latest, { [name]: JSON.parse(data) });
      events.dispatchEvent(new Event(name));
    }
  }, connection, stop);
}
