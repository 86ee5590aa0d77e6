// The open round, with its buttons and its form, and what the class has last been told.

/** @import {Button, Cards, Round} from "../screen/frame.js" */
/** @import {IconOf} from "../screen/parts.js" */
import { byId, element, fill, isolated, setText } from "../screen/dom.js";
import { Stage } from "../screen/stage.js";
import { latest, notice } from "./api.js";
import { action, unsent } from "./form.js";
import { act, history, isRefusal, Outlet, sheet } from "./outlet.js";
import { keep, recall } from "./tab.js";

// A stage draws its cards again with each vote, which would lose a tap or a half-written answer. So
// the buttons and the form lie between two stages, and change only with the round.
const asked = new Stage(byId("asked"), () => []);
const told = new Stage(byId("told"));
const yours = new Outlet(byId("yours"), { isForRound: true });

/** The ids of the buttons of the round that is shown. */
let shown = "";

/** @param {number} offset the server's clock less this device's, in milliseconds */
export const setClock = (offset) => void (asked.clockOffset = offset);

/**
 * @param {Cards} cards
 * @param {IconOf} iconOf
 */
export function showCards({ round, ...others }, iconOf) {
  const isHost = Boolean(latest.me?.host);
  /** @type {(buttons?: Button[]) => Button[]} */
  const usable = (buttons = []) => buttons.filter(({ hosts }) => !hosts || isHost);
  asked.show({ round }, iconOf);
  told.show(others, iconOf);
  fill(byId("afterwards"), usable(others.result?.buttons), (buttons) => buttons.map(({ label, id }) => action(label, () => act({ button: id }))));
  byId("round").hidden = !round;

  const buttons = usable(round?.buttons);
  const ids = round ? `${isHost} ${buttons.map(({ id }) => id)}` : "";
  if (ids !== shown) {
    shown = ids;
    rescueDraft();
    yours.clear();
    if (round) start(round, buttons, isHost);
  }
  round?.choices?.forEach(({ count = 0 }, i, all) => {
    const choice = byId("choices").querySelectorAll("button.choice")[i];
    if (!(choice instanceof HTMLElement) || !round.counted) return;
    setText(choice.children[1], String(count));
    choice.style.setProperty("--share", `${100 * count / Math.max(1, ...all.map((c) => c.count ?? 0))}%`);
  });
}

/** @type {(round: Round, buttons: Button[], isHost: boolean) => void} */
function start(round, buttons, isHost) {
  const form = isHost ? undefined : buttons.find(({ id }) => id.startsWith("answer/"));
  const made = buttons.map(({ label, id }, i) => {
    if (id.startsWith("choose/")) return drawChoice(round.choices?.length === buttons.length ? round.choices[i].text : label, id);
    return Object.assign(action(label, () => yours.ask({ button: id }), isHost ? "" : "main"), { value: id });
  });
  const end = (/** @type {string} */ how) => () => act({ text: `vote ${how}` }, isRefusal);
  const ways = isHost && element("div", "row", action("Close now", end("close"), "main"), action("Cancel", end("cancel")));
  byId("choices").replaceChildren(...made, ways || "");
  setText(byId("spoken"), `${round.label}: ${round.title.replaceAll("`", "")}`);
  if (form) void yours.ask({ button: form.id }, { unasked: true });
  if (!isHost && !sheet.form) sheet.clear();
  if (!isHost && document.activeElement !== byId("line")) scrollTo(0, 0);
  byId("talk").scrollTo(0, 0);
}

/** @type {(text: string, id: string) => HTMLElement} */
function drawChoice(text, id) {
  const choice = action("", async () => {
    if (!await yours.ask({ button: id })) return;
    keep("choice", id);
    for (const other of byId("choices").querySelectorAll(".choice")) other.setAttribute("aria-pressed", String(other === choice));
  }, "choice");
  choice.setAttribute("aria-pressed", String(recall("choice", "") === id));
  choice.append(isolated(text), element("b", "figure"));
  return choice;
}

/** Shows what somebody was still writing when their round closed, so that it is not lost. */
function rescueDraft() {
  const text = yours.form && unsent(yours.form.id);
  const worthKeeping = 20;
  if (text && text.length > worthKeeping) history.add(notice(`The round closed before you sent this:\n\`${text.replaceAll("`", "'")}\``));
}
