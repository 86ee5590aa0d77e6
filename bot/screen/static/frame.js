// The types of what the server sends. frame.go, field.go and chart.go say what each field means.

/**
 * @typedef {object} Frame
 * @property {World} [world]
 * @property {string} state
 * @property {Round} [round]
 * @property {string} result
 * @property {string} invite
 *
 * @typedef {object} World
 * @property {string} title
 * @property {string} about
 * @property {string} step
 * @property {Standing[]} standings
 * @property {boolean} ranked
 * @property {string} others
 * @property {Chart} chart
 * @property {Field} field
 *
 * @typedef {{name: string, note: string, count: string, extinct: boolean, look: Shape[]}} Standing
 * @typedef {{path: string, color: string}} Shape
 * @typedef {{title: string, choices?: string[], counts?: number[], answered: string, deadline: number}} Round
 * @typedef {{from: string, steps: number[], lines: number[][], marks: number[]}} Chart
 * @typedef {{endless: boolean, ground: string, focus: Box, paths: string[], layers: Layer[]}} Field
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{box: Box, rows: number, cols: number, looks: {path: number, color: string}[][], cells: string}} Layer
 */

/**
 * A layer that is ready to draw.
 * @typedef {{box: Box, rows: number, cols: number, looks: Shape[][], cells: Uint16Array}} Grid
 */

/**
 * Unpacks a field's layers.
 * @param {Field} field
 * @returns {Promise<Grid[]>}
 */
export function unpack(field) {
  return Promise.all(field.layers.map(async (layer) => {
    const packed = Uint8Array.from(atob(layer.cells), (c) => c.charCodeAt(0));
    const inflated = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
    return {
      ...layer,
      looks: layer.looks.map((look) => look.map(({ path, color }) => ({ path: field.paths[path], color }))),
      cells: new Uint16Array(await new Response(inflated).arrayBuffer()),
    };
  }));
}
