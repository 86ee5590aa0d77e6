// Tells taps from drags and pinches, by mouse, pen or finger.

/** How many CSS pixels a pointer may slip in a tap. */
const SLIP = 8;

/**
 * A place on a canvas, in its own pixels from its centre.
 * @typedef {{x: number, y: number}} Spot
 *
 * @typedef {object} Gestures
 * @property {(at: Spot) => void} tap
 * @property {(from: Spot, to: Spot, byFinger: boolean) => void} drag
 * @property {(factor: number, about: Spot) => void} zoom
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Gestures} on
 */
export function listenForGestures(canvas, on) {
  /** @type {(event: MouseEvent) => Spot} */
  const spot = (event) => {
    const box = canvas.getBoundingClientRect();
    return {
      x: (event.clientX - box.left - box.width / 2) * devicePixelRatio,
      y: (event.clientY - box.top - box.height / 2) * devicePixelRatio,
    };
  };
  /** @type {Map<number, Spot>} */
  const pointers = new Map();
  let isTap = false;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    isTap = pointers.set(event.pointerId, spot(event)).size === 1;
  });
  canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), spot(event)];
    if (!before || (isTap && distance(before, now) <= SLIP * devicePixelRatio)) return;
    isTap = false;
    const other = [...pointers.values()].find((p) => p !== before);
    pointers.set(event.pointerId, now);
    if (other) on.zoom((distance(now, other) || 1) / (distance(before, other) || 1), other);
    else on.drag(before, now, event.pointerType === "touch");
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && isTap) on.tap(spot(event));
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (event.deltaY !== 0) on.zoom(Math.exp(-event.deltaY / 400), spot(event));
  }, { passive: false });
}

/**
 * Returns a lattice of spots within reach of one, the nearest first.
 * @type {(centre: Spot, reach: number) => Spot[]}
 */
export function spotsAround(centre, reach) {
  const steps = Array.from({ length: 13 }, (_, i) => reach * (i / 6 - 1));
  return steps.flatMap((dy) => steps.map((dx) => ({ x: centre.x + dx, y: centre.y + dy })))
    .filter((spot) => distance(spot, centre) <= reach).sort((a, b) => distance(a, centre) - distance(b, centre));
}

/** @type {(a: Spot, b: Spot) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
