// The way in: a code or the teacher's secret comes in the address's fragment, and a newcomer gives a name.

import { byId, setText } from "../screen/dom.js";
import { post } from "./api.js";
import { actOnSubmit } from "./form.js";
import { forget, keep, recall } from "./tab.js";

export const isTeacher = /\/teach\/[^/]+\/$/.test(location.pathname);

const NAME_NEEDED = 428;

/** Returns once this browser has been let in, if it has come with a code. */
export async function enter() {
  const code = location.hash.slice(1);
  if (!code) return;
  // The teacher's secret must not stay in an address bar that may be on the projector.
  const dropCode = () => history.replaceState(null, "", location.pathname);
  if (isTeacher) dropCode();
  let answer = await post(isTeacher ? "../sign-in" : "join", new URLSearchParams({ code }));
  if (answer.status === NAME_NEEDED) answer = await askName(code);
  if (answer.status !== 200) return showDoor(answer.text);
  dropCode();
}

/**
 * @param {string} code
 * @returns {Promise<{status: number, text: string}>}
 */
function askName(code) {
  const name = /** @type {HTMLInputElement} */ (byId("name"));
  byId("door").hidden = byId("join").hidden = false;
  name.value = recall("name", "");
  name.focus();
  return new Promise((resolve) => actOnSubmit(byId("join"), async () => {
    keep("name", name.value);
    const answer = await post("join", new URLSearchParams({ code, name: name.value }));
    setText(byId("refusal"), answer.status === 200 ? "" : answer.text);
    if (answer.status !== 200) return name.focus();
    forget(); // What it kept may be somebody else's.
    byId("door").hidden = true;
    resolve(answer);
  }));
}

/**
 * Shows why this browser is not in, and never returns.
 * @param {string} why
 * @returns {Promise<never>}
 */
export function showDoor(why) {
  byId("class").hidden = byId("join").hidden = true;
  byId("door").hidden = false;
  byId("other-code").hidden = isTeacher;
  setText(byId("refusal"), why);
  return new Promise(() => {});
}

/** Signs a guest out, once they have said that they mean it. */
export async function leave() {
  if (!confirm("Sign out? To come back as yourself, you will need a code from your teacher.")) return;
  const answer = await post("leave", new URLSearchParams());
  if (answer.status !== 200) return alert(answer.text);
  forget();
  location.assign("../../");
}
