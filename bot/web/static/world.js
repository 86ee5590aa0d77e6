// The world, with the ways in which this person may change it.

/** @import {Cell} from "../screen/field.js" */
/** @import {Button, Frame, Standing} from "../screen/frame.js" */
import { Charts } from "../screen/chart.js";
import { button, byId, element, fill, icon, isolated, setText } from "../screen/dom.js";
import { Field } from "../screen/field.js";
import { Standings } from "../screen/standings.js";
import { fetchCloseUp } from "../screen/stream.js";
import { latest, newID, on } from "./api.js";
import { action } from "./form.js";
import { isBoard } from "./message.js";
import { act, isOnStage, isRefusal } from "./outlet.js";
import { Pen } from "./pen.js";

const charts = new Charts(byId("charts"));
const standings = new Standings(byId("standings"), (species) => field.light(species));
const field = new Field(byId("field"), {
  fetchCloseUp: (part, step) => fetchCloseUp(encodeURIComponent(latest.room?.screen ?? ""), part, step),
  key: byId("key"),
  restyled: (rows, paths) => standings.show(rows, paths, true),
  tapped: (cell, meant) => (pen.isDown ? pen.dragged(cell, cell) : showSpot(meant)),
  dragged: (from, to) => pen.dragged(from, to),
});
const pen = new Pen(byId("field"), (text) => act({ text }, isRefusal));

/** @type {string[]} */
let outlines = [];

/** @param {Frame} frame */
export function showWorld({ world, state, outlines: paths }) {
  document.body.classList.toggle("no-world", !world);
  if (!world) return;
  outlines = paths;
  setText(byId("title"), world.title);
  setText(byId("about"), world.about);
  setText(byId("step"), world.step);
  setText(byId("state"), state);
  const isNew = world.id !== field.world?.id;
  if (isNew) byId("spot").replaceChildren();
  field.show(world, outlines);
  standings.show(field.standings, outlines, isNew);
  charts.show(world.graphs, world.standings.map(({ name }) => name));
  const mine = world.standings.find(({ id }) => id === latest.me?.species);
  fill(byId("mine"), mine, () => (mine ? [icon(mine.look, outlines), element("span", "", "Yours: ", ...describe(mine))] : []));
}

/** @param {Standing} species */
const describe = ({ name, count, place }) => [element("b", "", isolated(name)), ` · ${count} alive`, place !== undefined && ` · place ${place}`];

/** @param {Cell} cell */
function showSpot({ row, col, species, genotypes }) {
  const found = field.world?.standings.find(({ index }) => index === species);
  const { things, cells } = latest.world ?? {};
  const edit = (/** @type {string} */ what) => act({ text: `${what} at ${row} ${col}` }, isRefusal);
  const thing = element("select", "", ...(things ?? []).map((name) => new Option(name)));
  thing.setAttribute("aria-label", "What to add");
  byId("spot").replaceChildren(
    element("p", "",
      found && icon(found.look, outlines),
      element("span", "", ...(found ? describe(found) : []), found?.owner && " · by ", found?.owner && isolated(found.owner), element("span", "small where", [...genotypes, `Row ${row}, column ${col}`].join(" · "))),
      button("plain", "×", () => byId("spot").replaceChildren(), "Close")),
    latest.me?.mayChange
      ? element("div", "row",
        found && action("Remove it", () => edit(cells ? "remove cell" : `remove ${found.name} 1`)),
        thing, action("Add here", () => edit(`add ${thing.value}`)))
      : "");
}

/** The bot keeps thirty presses on one board to one step, and this is the page's own board. */
const board = newID();
/** @type {Button[]} */
let buttons = [];

/** @param {Button[]} [fresh] */
function showTools(fresh = buttons) {
  buttons = fresh;
  const { walls, cells } = latest.world ?? {};
  const mayChange = Boolean(latest.me?.mayChange);
  const labels = buttons.filter(({ id }) => latest.me?.host || hasAChance(id)).map(({ label }) => label);
  pen.offer(mayChange && (cells ? "cells" : walls && "walls"));
  // A button outlasts the changes of its id, so that a world which plays takes no tap or focus away.
  const focused = [...byId("tools").children].indexOf(/** @type {Element} */ (document.activeElement));
  fill(byId("tools"), [labels, mayChange], () => [
    ...labels.map((label) => action(label, () => press(label), /^(Play|Pause)$/.test(label) ? "main" : "")),
    mayChange && action("Undo", () => act({ text: "undo" })),
    pen.toggle,
  ]);
  /** @type {HTMLElement | undefined} */ (byId("tools").children[focused])?.focus();
}

/** @param {string} id a board's button's, which a member is offered only if it could work for them */
function hasAChance(id) {
  const { mayChange, mayPlay, mayPropose } = latest.me ?? {};
  const rights = { step: mayChange, design: mayChange, vote: mayPropose, play: mayPlay, pause: mayPlay, slower: mayPlay, faster: mayPlay };
  return new Map(Object.entries(rights)).get(id.split("/")[0]) ?? true;
}

/** @param {string} label */
function press(label) {
  return act({ button: buttons.find((b) => b.label === label)?.id, message: board }, (reply) => {
    if (reply.id === board && isBoard(reply)) showTools(reply.buttons);
    return !isOnStage(reply);
  });
}

on("world", (world) => showTools(world.buttons ?? []));
on("me", () => showTools());
on("room", () => showTools());
