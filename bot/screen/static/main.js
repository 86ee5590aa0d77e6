// The live screen. It only shows: nothing that a viewer does here changes the world.

import { showChart } from "./chart.js";
import { listenForControls } from "./controls.js";
import { fill, sentence } from "./dom.js";
import { showField } from "./field.js";
import { unpack } from "./frame.js";
import { setClock, showCountdown, showPanel } from "./panel.js";
import { follow } from "./stream.js";

const TROUBLES = {
  lost: "The connection is lost. This page will catch up by itself.",
  full: "This screen has as many viewers as it can take. You will be let in when one leaves.",
};
const GONE = "This link has ended, or was not copied whole.\nType `/eco show screen` in the channel for a new one.";

listenForControls();
setInterval(showCountdown, 250);
// Pasting a new link over an old one changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());

await follow(encodeURIComponent(location.hash.slice(1)), {
  clock: setClock,
  async frame(frame) {
    if (frame.world) {
      showField(frame.world.field, await unpack(frame.world.field));
      showChart(frame.world);
    }
    showPanel(frame);
  },
  connection(trouble) {
    if (trouble === "gone") showPanel({ state: "", result: "", invite: GONE });
    fill("connection", trouble && trouble !== "gone" ? TROUBLES[trouble] : "", (text) => (text ? sentence(text) : []));
  },
});
