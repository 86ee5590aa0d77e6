// The connection to the server. It reads server-sent events with fetch, because
// EventSource can neither send the token in a header nor tell why it was refused.

/** @import {Frame} from "./frame.js" */

/**
 * @typedef {object} Listener
 * @property {(frame: Frame) => Promise<void>} frame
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
    const response = await fetch("events", { headers: { Authorization: `Bearer ${token}` }, signal: watchdog.signal });
    status = response.status;
    if (!response.ok || !response.body) return status;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(silence);
      silence = expectMore();
      const events = (unfinished + chunk.value).split("\n\n");
      unfinished = events.pop() ?? "";
      await deliver(events, listener);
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
 * Passes on the last event of each type, so that a slow page skips frames.
 * @param {string[]} events
 * @param {Listener} listener
 */
async function deliver(events, listener) {
  /** @param {string} type */
  const last = (type) => {
    const start = `event: ${type}\ndata: `;
    return events.findLast((event) => event.startsWith(start))?.slice(start.length);
  };
  const clock = last("clock");
  if (clock) listener.clock(Number(clock));
  const frame = last("frame");
  if (frame) {
    await listener.frame(JSON.parse(frame));
    listener.connection(null);
  }
}
