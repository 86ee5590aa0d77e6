// What a tab keeps through a reload. It goes when the tab is closed, so the next person at a
// shared computer finds nothing.

/** @param {string} name */
const keyOf = (name) => `${location.pathname} ${name}`;

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function keep(name, value) {
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch (error) {
    console.warn("The tab keeps nothing more:", error); // It is full, or the browser forbids it.
  }
}

/** Drops all that the tab has kept. */
export const forget = () => sessionStorage.clear();
