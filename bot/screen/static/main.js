// The live screen. It only shows: nothing that a viewer does here changes the world.

/** @import {Frame} from "./frame.js" */
import { Charts } from "./chart.js";
import { beforeRepaint, byId, element, fill, icon, sentence, setText } from "./dom.js";
import { Field } from "./field.js";
import { drawJoining } from "./joining.js";
import { Layout } from "./layout.js";
import { Stage } from "./stage.js";
import { Standings } from "./standings.js";
import { fetchCloseUp, follow } from "./stream.js";

const TROUBLES = {
  lost: "The connection is lost. This page will catch up by itself.",
  full: "This screen has as many viewers as it can take. You will be let in when one leaves.",
  gone: "",
};
const GONE = "This link has ended, or was not copied whole.\nA host's `/eco show screen` gives a new one.";

const token = encodeURIComponent(location.hash.slice(1));
const arrange = beforeRepaint(() => layout.arrange());
const stage = new Stage(byId("stage"));
const charts = new Charts(byId("charts"));
const standings = new Standings(byId("standings"), (species) => field.light(species), arrange);
const layout = new Layout({ room: byId("room"), stageBox: byId("stage"), standingsBox: byId("standings"), standings, charts });
export const field = new Field(byId("field"), {
  fetchCloseUp: (part, step) => fetchCloseUp(token, part, step),
  key: byId("key"),
  restyled: (rows, paths) => standings.show(rows, paths, true),
  // An animal with genes has answered the tap with its genotypes, and dimming the rest would hide theirs.
  tapped: (_, meant) => standings.toggle(meant.genotypes.length > 0 ? null : meant.species),
});

/** What the layout was last started for. */
let arrangedFor = "";

/** @param {Frame} frame */
function show({ world, stage: cards, state, invite, joining, outlines }) {
  const { round, running, result, saying } = cards;
  document.body.classList.toggle("no-world", !world);
  document.body.classList.toggle("staged", Boolean(round || running || result || saying));
  document.title = world ? `${world.title} · eco` : "eco";
  if (world) {
    const { key, heredity } = world.field.layers[0];
    document.body.classList.toggle("keyed", !world.field.endless && (key.length > 0 || Boolean(heredity)));
    setText(byId("title"), world.title);
    setText(byId("about"), world.about);
    setText(byId("step"), world.step);
    setText(byId("state"), state);
    fill(byId("details"), world.details, (lines) => lines.map((line) => element("li", "", ...sentence(line))));
    const isNew = world.id !== field.world?.id;
    field.show(world, outlines);
    standings.show(field.standings, outlines, Boolean(result) || isNew);
    charts.show(world.graphs, world.standings.map(({ name }) => name));
  }
  stage.show(cards, (id) => {
    const look = world?.standings.find((s) => s.id === id)?.look;
    return look && icon(look, outlines);
  });
  fill(byId("joining"), joining, () => (joining ? drawJoining(joining) : []));
  fill(byId("invite"), invite, () => invite.split("\n").map((line) => line && element("p", "", ...sentence(line))));

  const contents = JSON.stringify([world?.id, world?.standings.length, round?.title, round?.label, running?.label, result?.title, saying, joining?.code]);
  if (contents !== arrangedFor) layout.reset();
  arrangedFor = contents;
  arrange();
}

function toggleFullScreen() {
  void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
}

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", toggleFullScreen);
document.addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() === "f" && !event.ctrlKey && !event.metaKey && document.fullscreenEnabled) toggleFullScreen();
  // Where the page scrolls, the arrows are the page's unless the world has the focus.
  if (!event.key.startsWith("Arrow") || document.documentElement.scrollHeight <= innerHeight) field.press(event);
});
new ResizeObserver(arrange).observe(byId("room"));
addEventListener("resize", () => {
  layout.reset();
  arrange();
});
// Pasting a new link over an old one changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());

byId("unable").hidden = true;
void follow(token, {
  clock: (serverTime) => void (stage.clockOffset = serverTime - Date.now()),
  frame(frame) {
    try {
      show(frame);
      byId("unable").hidden = true;
    } catch (error) {
      byId("unable").hidden = false;
      console.error(error);
    }
  },
  connection(trouble) {
    if (trouble === "gone") show({ stage: {}, state: "", invite: GONE, outlines: [] });
    setText(byId("connection"), trouble ? TROUBLES[trouble] : "");
  },
});
