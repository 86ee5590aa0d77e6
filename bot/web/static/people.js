// Who is in the class and how others join it, and a teacher's other classes.

import { byId, element, fill, isolated, setText } from "../screen/dom.js";
import { latest, on, post } from "./api.js";
import { action } from "./form.js";
import { act, isRefusal } from "./outlet.js";

/** @param {string} text */
const quietly = (text) => act({ text }, isRefusal);

const [code, count, classes, projector] = [element("div", "code-bar"), element("span", "count"), element("span", ""), element("a", "button", "Projector ↗")];
projector.target = "_blank";
const mode = element("select", "", new Option("Students may change the world", "open"), new Option("Students change it by ballot", "vote"), new Option("Students only answer", "host"));
mode.setAttribute("aria-label", "What students may do");
mode.addEventListener("change", () => void quietly(`room mode ${mode.value}`));
on("room", (room) => void (mode.value = room.mode));
byId("host-bar").append(classes, count, code, mode, projector);

const [list, devices] = [element("ul", "people"), element("div", "row")];
export const people = element("div", "",
  element("div", "row",
    action("Link and QR code", () => act({ text: "room invite" })),
    action("New code", () => quietly("room invite new")),
    action("Sign everybody out", () => confirm("Sign every student out? They keep their work, and can join again with a new code.") && quietly("room invite off"))),
  list, devices);

function showCode() {
  const { invitation, room } = latest;
  const isLive = invitation?.code && Date.parse(invitation.expires) > Date.now() && room?.screen;
  projector.hidden = !room?.screen;
  projector.href = `../../screen/#${room?.screen}`;
  fill(code, [invitation, isLive], () => {
    if (!isLive) return [action("Invite", () => quietly("room invite"), "main")];
    if (invitation.locked) return [element("span", "", "Joining is locked"), action("Unlock", () => quietly("room invite"))];
    return [
      element("span", "", "Join at ", element("b", "", invitation.server.replace(/^https?:\/\//, "")), " with ", element("code", "", invitation.code)),
      action("Lock", () => quietly("room invite lock")),
    ];
  });
}
on("invitation", showCode);
on("room", showCode);

/** @type {Map<string, HTMLElement>} */
let rows = new Map();

on("people", (all) => {
  setText(count, `${all.length.toLocaleString("en")} joined`);
  const before = rows;
  const byName = [...all].sort((a, b) => a.name.localeCompare(b.name));
  rows = new Map(byName.map((person) => [JSON.stringify(person), before.get(JSON.stringify(person)) ?? drawPerson(person)]));
  for (const [key, row] of before) if (!rows.has(key)) row.remove();
  [...rows.values()].forEach((row, i) => list.children[i] === row || list.insertBefore(row, list.children[i] ?? null));
});

/** @param {{name: string, host?: boolean, points?: number}} person */
function drawPerson({ name, host, points }) {
  const rename = () => {
    const to = prompt(`A new name for ${name}`, name);
    return to && quietly(`room people rename @${name} to ${to}`);
  };
  return element("li", "", element("details", "",
    element("summary", "", isolated(name), element("span", "small", host && " host", points !== undefined && ` ${points} points`)),
    element("div", "row",
      action("Rename", rename),
      action("New device", () => act({ text: `room people return @${name}` })),
      action("Remove", () => confirm(`Remove ${name} from the class?`) && quietly(`room people remove @${name}`)))));
}

/** @param {boolean} isNew */
async function nameClass(isNew) {
  const name = prompt(isNew ? "A name for the new class, such as 9B" : "A new name for this class", isNew ? "" : latest.room?.name);
  if (!name) return;
  const { status, text } = await post("classes", new URLSearchParams(isNew ? { name, new: "" } : { name }));
  if (status !== 200) alert(text);
  else if (isNew) location.assign(`../${JSON.parse(text)}/`);
}

on("school", (school) => {
  byId("class-name").hidden = true;
  fill(classes, school.classes, () => [element("details", "menu",
    element("summary", "", isolated(school.classes.find(({ id }) => location.pathname.endsWith(`/${id}/`))?.name ?? "")),
    element("div", "",
      ...school.classes.map(({ id, name }) => Object.assign(element("a", "", isolated(name)), { href: `../${id}/` })),
      action("New class", () => nameClass(true)), action("Rename this class", () => nameClass(false))))]);
  fill(devices, school.devices, (n) => [
    element("p", "small", `You are signed in as the teacher on ${n} ${n === 1 ? "device" : "devices"}.`),
    action("Sign out the others, and end my link", () => post("sign-out-others", new URLSearchParams())),
  ]);
});
