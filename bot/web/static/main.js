// A class's page, for a student or a host. It decides nothing: each control sends a command or a press.

/** @import {Frame} from "../screen/frame.js" */
import { byId, element, fill, icon, isolated, setText } from "../screen/dom.js";
import { follow } from "../screen/stream.js";
import { followClass, latest, on } from "./api.js";
import "./command.js";
import { enter, isTeacher, leave, showDoor } from "./door.js";
import { setClock, showCards } from "./round.js";
import { forget } from "./tab.js";
import { showWorld } from "./world.js";

const LOST = "The connection is lost. This page will catch up by itself.";
const FIRST_STEPS = "1. Press Projector, and put that window on the big screen.\n\n2. Students scan its code, and give their names.\n\n3. Pick a world to play with, or a lesson to teach.";
const SIGNED_OUT = isTeacher
  ? "You are not signed in here. Open the teacher's link that eco class has printed."
  : "You are not in this class now. To join it, use the code on the screen.";

/** @type {Frame} */
const EMPTY = { stage: {}, state: "", invite: "", outlines: [] };
let frame = EMPTY;
let ownStream = new AbortController();
let sharedStream = new AbortController();
/** @type {string | undefined} the token that the shared stream was opened with */
let token;

function show() {
  showWorld(frame);
  showCards(frame.stage, (id) => {
    const look = frame.world?.standings.find((s) => s.id === id)?.look;
    return look && icon(look, frame.outlines);
  });
  setText(byId("waiting"), whyNoWorld());
  document.body.classList.toggle("starting", !frame.world && !frame.stage.round);
}

function whyNoWorld() {
  if (frame.world) return "";
  if (!latest.room?.screen) return latest.me?.host ? "The class cannot see the world. Press Invite to show it again." : "Your teacher has turned the screen off.";
  if (frame.stage.round) return latest.world?.things ? "The world is hidden until this round closes." : "";
  return latest.me?.host ? FIRST_STEPS : "You are in. The world will appear here when your teacher starts it.";
}

/** @param {string | undefined} fresh */
function followScreen(fresh) {
  sharedStream.abort();
  sharedStream = new AbortController();
  token = fresh;
  if (!fresh) return;
  void follow(encodeURIComponent(fresh), {
    clock: (serverTime) => setClock(serverTime - Date.now()),
    frame(next) {
      frame = next;
      show();
    },
    connection() {}, // The page's own stream tells of any trouble, and of a new token.
  }, sharedStream.signal);
}

/** A browser has six connections to a host for all its tabs, so one that is out of sight gives its two up. */
function connect() {
  ownStream.abort();
  ownStream = new AbortController();
  followScreen(undefined);
  if (document.hidden) return;
  void followClass((status) => {
    const trouble = { 1: "", 200: "", 401: "", 429: "This class is open in too many tabs. Close the others." }[status] ?? LOST;
    setText(byId("connection"), trouble);
    if (status !== 401) return true;
    followScreen(undefined);
    forget();
    void showDoor(SIGNED_OUT);
    return false;
  }, ownStream.signal);
}

on("me", ({ name, points, host }) => {
  byId("door").hidden = true;
  byId("class").hidden = false;
  byId("desk").hidden = byId("host-bar").hidden = !host;
  document.body.classList.toggle("host", host);
  fill(byId("me"), [name, points], () => [isolated(name), element("b", "", `${points} ${points === 1 ? "point" : "points"}`)]);
  if (host) void import("./desk.js");
  show();
});
on("room", ({ name = "", screen }) => {
  setText(byId("class-name"), name || "eco");
  document.title = name ? `${name} · eco` : "eco";
  if (screen !== token) followScreen(screen);
  if (!screen) frame = EMPTY;
  show();
});

byId("unable").hidden = true;
byId("account").hidden = isTeacher;
byId("leave").addEventListener("click", leave);
// A new link to the same class changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());
void enter().then(() => {
  document.addEventListener("visibilitychange", connect);
  connect();
});
