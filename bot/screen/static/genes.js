// Reads genotypes out of a layer.

/** @import {Gene, Layer} from "./frame.js" */
import { numberAt } from "./frame.js";

const GENOTYPES = ["AA", "Aa", "aa"];

/** @type {(genomes: string, cell: number, gene: Gene) => number} */
const genotypeAt = (genomes, cell, gene) => (numberAt(genomes, cell) >> (2 * gene.locus)) & 3;

/**
 * Names each gene of the animal in a cell with its genotype, as in "Colour Aa".
 * @param {Layer} layer
 * @param {number} cell counted row by row
 * @returns {string[]}
 */
export function genotypesAt({ heredity, looks, cells }, cell) {
  if (!heredity) return [];
  const { species } = looks[numberAt(cells, cell)];
  return heredity.genes.filter((gene) => gene.species === species)
    .map((gene) => `${gene.name} ${GENOTYPES[genotypeAt(heredity.genomes, cell, gene)]}`);
}

/** @type {WeakMap<Gene, Layer>} */
const redrawn = new WeakMap();

/**
 * Returns a layer with a gene's animals drawn as their genotypes, or as it is if it has no such gene.
 * @param {Layer} layer
 * @param {string | null} name
 * @returns {Layer}
 */
export function byGenotype(layer, name) {
  const { heredity, box, rows, cols, note, cells } = layer;
  const gene = heredity?.genes.find((g) => g.name === name);
  if (!heredity || !gene) return layer;
  let made = redrawn.get(gene);
  if (!made) {
    const { swatches } = gene;
    const swatchAt = (/** @type {number} */ i) => swatches.cells[numberAt(cells, i) * swatches.cols + genotypeAt(heredity.genomes, i, gene)];
    made = { ...swatches, heredity, box, rows, cols, note, cells: Array.from(cells, (_, i) => swatchAt(i)).join("") };
    redrawn.set(gene, made);
  }
  return made;
}
