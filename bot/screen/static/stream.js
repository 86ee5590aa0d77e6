// The connection to the server. It reads server-sent events with fetch, because
// EventSource can neither send the token in a header nor tell why it was refused.

/** @import {Box, Frame, Sheet} from "./frame.js" */

/**
 * @typedef {object} Listener
 * @property {(frame: Frame) => void} frame
 * @property {(serverTime: number) => void} clock
 * @property {(trouble: "lost" | "full" | "gone" | null) => void} connection
 */

/** The server sends something every 5 s, so a stream this quiet is dead. */
const LONGEST_SILENCE = 16_000;
const FIRST_RETRY = 500;
const LONGEST_RETRY = 5_000;

/**
 * Follows a link until it is ended.
 * @param {string} token
 * @param {Listener} listener
 * @param {AbortSignal} [stop]
 */
export function follow(token, listener, stop) {
  return listen(address("events"), bearing(token), deliverer(listener), (status) => {
    listener.connection(status === 410 ? "gone" : status === 429 ? "full" : "lost");
    return status !== 410;
  }, stop);
}

/**
 * Reads a stream of events, connecting again as often as it takes.
 * @param {string} url
 * @param {HeadersInit} headers
 * @param {(events: string[]) => void} deliver
 * @param {(status: number) => boolean} ended is given the HTTP status, or 0 for no answer, and says whether to go on
 * @param {AbortSignal} [stop]
 */
export async function listen(url, headers, deliver, ended, stop) {
  for (let retry = FIRST_RETRY; !stop?.aborted; retry = Math.min(2 * retry, LONGEST_RETRY)) {
    const status = await connect(url, headers, deliver, stop);
    if (stop?.aborted || !ended(status)) return;
    if (status === 200) retry = FIRST_RETRY;
    // The jitter keeps a thousand viewers from all coming back at once.
    await new Promise((resolve) => setTimeout(resolve, retry * (0.5 + Math.random())));
  }
}

/** @type {(url: string, headers: HeadersInit, deliver: (events: string[]) => void, stop?: AbortSignal) => Promise<number>} */
async function connect(url, headers, deliver, stop) {
  const watchdog = new AbortController();
  stop?.addEventListener("abort", () => watchdog.abort(), { signal: watchdog.signal });
  const expectMore = () => setTimeout(() => watchdog.abort(), LONGEST_SILENCE);
  let silence = expectMore();
  let status = 0;
  try {
    // Firefox would make a second tab wait for the first one's stream, in case its cache could use that.
    const response = await fetch(url, { headers, cache: "no-store", signal: watchdog.signal });
    status = response.status;
    if (!response.ok) return status;
    for await (const events of pieces(response, "\n\n")) {
      clearTimeout(silence);
      silence = expectMore();
      deliver(events);
    }
  } catch (error) {
    if (!stop?.aborted) console.warn("The stream ended:", error);
  } finally {
    clearTimeout(silence);
    watchdog.abort();
  }
  return status;
}

/**
 * Yields the whole pieces of a response's text, whenever more of it has come.
 * @param {Response} response
 * @param {string} end of each piece
 */
export async function* pieces({ body }, end) {
  if (!body) return;
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const whole = (unfinished + decoder.decode(chunk.value, { stream: true })).split(end);
    unfinished = whole.pop() ?? "";
    yield whole;
  }
}

/**
 * Returns a function that passes on the last event of each type, so that a slow page skips frames.
 * @param {Listener} listener
 */
function deliverer(listener) {
  /** @type {string[]} */
  let outlines = [];
  return (/** @type {string[]} */ events) => {
    /** @param {string} type */
    const last = (type) => {
      const start = `event: ${type}\ndata: `;
      return events.filter((event) => event.startsWith(start)).pop()?.slice(start.length);
    };
    const [clock, paths, frame] = ["clock", "outlines", "frame"].map(last);
    if (clock) listener.clock(Number(clock));
    if (paths) outlines = JSON.parse(paths) ?? [];
    if (!frame) return;
    listener.connection(null);
    listener.frame({ ...JSON.parse(frame), outlines });
  };
}

/**
 * Asks for a part of the world, in as much detail as one view holds.
 * @param {string} token
 * @param {Box} part
 * @param {string} step
 * @returns {Promise<Sheet>}
 */
export async function fetchCloseUp(token, { x, y, width, height }, step) {
  const at = [Math.floor(y), Math.floor(x), Math.ceil(height), Math.ceil(width)].map(BigInt);
  const response = await fetch(address(`cells?at=${at},${step.replaceAll(",", "")}`), { headers: bearing(token) });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

/** @param {string} token */
const bearing = (token) => ({ Authorization: `Bearer ${token}` });

/** @param {string} path beside this file, whichever page has loaded it */
const address = (path) => new URL(path, import.meta.url).href;
