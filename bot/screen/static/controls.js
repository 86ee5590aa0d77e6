// Panning, zooming and full screen, by mouse, touch and keyboard. None of it reaches the server.

import { byId } from "./dom.js";
import { camera, canvas, redraw } from "./field.js";

const ZOOM_STEP = 1.5;

const zoomIn = () => camera.zoom(ZOOM_STEP);
const zoomOut = () => camera.zoom(1 / ZOOM_STEP);
const follow = () => void (camera.following = true);
const toggleFullScreen = () =>
  void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());

/** @type {(right: number, down: number) => () => void} */
const look = (right, down) => () => camera.pan(-right * canvas.width / 8, -down * canvas.height / 8);

const buttons = new Map([["zoom-in", zoomIn], ["zoom-out", zoomOut], ["follow", follow], ["full-screen", toggleFullScreen]]);
const keys = new Map([["+", zoomIn], ["=", zoomIn], ["-", zoomOut], ["0", follow], ["f", toggleFullScreen], ["F", toggleFullScreen]]);
const arrows = new Map([["ArrowLeft", look(-1, 0)], ["ArrowRight", look(1, 0)], ["ArrowUp", look(0, -1)], ["ArrowDown", look(0, 1)]]);

/** Lets the viewer move the camera. */
export function listenForControls() {
  byId("full-screen").hidden = !document.fullscreenEnabled;
  for (const [id, action] of buttons) byId(id).addEventListener("click", () => perform(action));

  document.addEventListener("keydown", (event) => {
    // Where the page scrolls, the arrows are the page's unless the world has the focus.
    const scrolls = document.documentElement.scrollHeight > innerHeight && event.target !== canvas;
    const action = keys.get(event.key) ?? (scrolls ? undefined : arrows.get(event.key));
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    perform(action);
  });

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const { x, y } = fromCentre(event);
    perform(() => camera.zoom(Math.exp(-event.deltaY / 400), x, y));
  }, { passive: false });
  canvas.addEventListener("dblclick", () => perform(follow));
  listenForDrags();
}

/** One pointer pans, and two pinch. */
function listenForDrags() {
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, fromCentre(event));
  });
  canvas.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const now = fromCentre(event);
    const other = [...pointers.values()].find((p) => p !== before);
    pointers.set(event.pointerId, now);
    if (other) {
      const apart = (/** @type {{x: number, y: number}} */ p) => Math.hypot(p.x - other.x, p.y - other.y) || 1;
      perform(() => camera.zoom(apart(now) / apart(before), other.x, other.y));
    } else if (event.pointerType !== "touch" || !camera.following) {
      perform(() => camera.pan(now.x - before.x, now.y - before.y));
    }
  });
}

/** @param {() => void} action */
function perform(action) {
  action();
  // Until the viewer has zoomed, one finger on the world scrolls the page.
  canvas.classList.toggle("moved", !camera.following);
  redraw();
}

/**
 * Returns an event's place, in the canvas's pixels from its centre.
 * @param {MouseEvent} event
 */
function fromCentre(event) {
  return {
    x: event.offsetX * devicePixelRatio - canvas.width / 2,
    y: event.offsetY * devicePixelRatio - canvas.height / 2,
  };
}
