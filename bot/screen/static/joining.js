// How to join from a browser: where to go, the code, and a picture to scan.

/** @import {Joining} from "./frame.js" */
import { element, svg } from "./dom.js";

/** @param {Joining} joining */
export function drawJoining({ server, code, link, qr }) {
  const squares = qr.flatMap((row, y) => [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`));
  return [
    svg("svg", { "class": "qr", "viewBox": `0 0 ${qr.length} ${qr.length}`, "role": "img", "aria-label": `A QR code for ${link}` }, svg("path", { d: squares.join("") })),
    element("div", "",
      element("p", "", "Scan, or go to ", element("b", "", server.replace(/^https?:\/\//, "")), " and type"),
      element("p", "code", code)),
  ];
}
