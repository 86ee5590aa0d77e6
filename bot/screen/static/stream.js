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
 * Follows a link until it is ended, connecting again as often as it takes.
 * @param {string} token
 * @param {Listener} listener
 */
export async function follow(token, listener) {
  for (let retry = FIRST_RETRY; ; retry = Math.min(2 * retry, LONGEST_RETRY)) {
    const status = await connect(token, listener);
    if (status === 410) {
      listener.connection("gone");
      return;
    }
    listener.connection(status === 429 ? "full" : "lost");
    if (status === 200) retry = FIRST_RETRY;
    // The jitter keeps a thousand viewers from all coming back at once.
    await new Promise((resolve) => setTimeout(resolve, retry * (0.5 + Math.random())));
  }
}

/**
 * Reads one stream to its end.
 * @param {string} token
 * @param {Listener} listener
 * @returns {Promise<number>} the HTTP status, or 0 if there was no answer
 */
async function connect(token, listener) {
  const watchdog = new AbortController();
  const expectMore = () => setTimeout(() => watchdog.abort(), LONGEST_SILENCE);
  let silence = expectMore();
  let status = 0;
  try {
    // Firefox would make a second tab wait for the first one's stream, in case its cache could use that.
    const response = await fetch(address("events"), { headers: bearing(token), cache: "no-store", signal: watchdog.signal });
    status = response.status;
    if (!response.ok || !response.body) return status;
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    const deliver = deliverer(listener);
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(silence);
      silence = expectMore();
      const events = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      unfinished = events.pop() ?? "";
      deliver(events);
    }
  } catch (error) {
    console.warn("The stream ended:", error);
  } finally {
    clearTimeout(silence);
    watchdog.abort();
  }
  return status;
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
