// The types of what the server sends. The Go types of the same names say what each field means.

/**
 * @typedef {object} Frame
 * @property {World} [world]
 * @property {Cards} stage
 * @property {string} state
 * @property {string} invite
 * @property {Joining} [joining]
 * @property {string[]} outlines SVG paths in the unit square, which stream.js adds
 *
 * @typedef {object} World
 * @property {number} id
 * @property {string} title
 * @property {string} about
 * @property {string[]} details
 * @property {string} step
 * @property {Standing[]} standings
 * @property {Graph[]} graphs
 * @property {{endless: boolean, focus: Box, layers: Layer[]}} field
 *
 * @typedef {object} Standing
 * @property {number} index
 * @property {number} id
 * @property {string} name
 * @property {string} owner
 * @property {Paint[]} look
 * @property {string} count
 * @property {string} note
 * @property {number} [place]
 * @property {string} [score]
 * @property {number} [share]
 */

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{color: string, dark: string}} Colors
 * @typedef {Colors & {outline: number}} Paint
 * @typedef {{shapes: Paint[], dot: Colors, species: number}} CellLook
 * @typedef {{name: string, look: Paint[]}} KeyEntry
 * @typedef {{box: Box, rows: number, cols: number, ground: Colors, looks: CellLook[], cells: string, key: KeyEntry[], note: string, heredity?: Heredity}} Layer
 * @typedef {{genomes: string, genes: Gene[]}} Heredity
 * @typedef {{name: string, species: number, locus: number, swatches: Layer, icons: Paint[][]}} Gene
 * @typedef {{layer: Layer, outlines: string[]}} Sheet a layer, with the outlines that it refers to
 */

/**
 * @typedef {{round?: Round, running?: Running, result?: Result, saying?: Saying}} Cards
 * @typedef {View & {label: string, deadline: string}} Round
 * @typedef {{label: string, asked: View, winner?: string, done: number, steps: number}} Running
 * @typedef {{label: string, asked: View, title: string, winner?: string, lead?: string, parts?: Part[], notes?: string[], buttons?: Button[], leaders?: Place[]}} Result
 * @typedef {{heading: string, lines: string[]}} Saying
 * @typedef {{title: string, choices?: Choice[], counted?: boolean, parts?: Part[], answered: string, instruction: string, buttons?: Button[]}} View
 * @typedef {{label: string, id: string, hosts?: boolean}} Button
 * @typedef {{server: string, code: string, link: string, qr: string[]}} Joining
 * @typedef {{text?: string, bars?: Choice[], podium?: Place[], ranking?: Place[], graph?: Graph}} Part
 * @typedef {{text: string, count?: number}} Choice
 * @typedef {{place: number, name: string, entry?: string, detail: string, note?: string, points?: number, species?: number}} Place
 */

/**
 * @typedef {object} Graph
 * @property {string} title
 * @property {Axis} x
 * @property {Axis} y
 * @property {Trace[]} [lines]
 * @property {Trace[]} [points]
 * @property {Trace[]} [bars]
 * @property {number} [barWidth]
 * @property {Mark[]} [marks]
 * @property {Mark[]} [levels]
 * @property {string} [note]
 *
 * @typedef {{name: string, min: number, max: number, ticks?: Tick[]}} Axis
 * @typedef {{value: number, label: string}} Tick
 * @typedef {{label: string, at: number, to?: number}} Mark
 * @typedef {Colors & {name: string, dashed?: boolean, thin?: boolean, highlight?: boolean}} Style
 * @typedef {Style & {x: number[], y: number[], low?: number[], high?: number[], fills?: string[]}} Trace
 */

/** The character of a layer's cells that stands for its first look. */
const FIRST_LOOK = "]".charCodeAt(0);

/**
 * Reads a layer's cells, or its genomes.
 * @type {(characters: string, index: number) => number}
 */
export const numberAt = (characters, index) => characters.charCodeAt(index) - FIRST_LOOK;

/**
 * Returns the index of a cell's look, which is 0 if the cell is empty.
 * @type {(layer: Layer, row: number, col: number) => number}
 */
export const lookAt = (layer, row, col) => numberAt(layer.cells, row * layer.cols + col);
