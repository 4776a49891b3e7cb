// How a column of a crash file becomes a factor's states.
import { groupBy } from "../common/collections.js";
import type { Coding } from "./model-file.js";

export const UNKNOWN = "unknown";
export const OTHER = "other";

/** Up to this many different numbers are codes, and keep their names. More are put in bands. */
const MOST_CODES = 32;
const BANDS = 8;
const MOST_NAMED_STATES = 60;

export interface CodedColumn extends Coding {
  states: string[];
  column: Uint8Array;
}

export function numberIn(text: string): number | undefined {
  return /^\s*[-+]?\d+([.,]\d+)?\s*$/.test(text) ? Number(text.replace(",", ".")) : undefined;
}

export function bandOf(value: number, edges: readonly number[]): number {
  return edges.filter((edge) => edge <= value).length;
}

/** A blank is the state `unknown`, since that a thing was not recorded often says something. Letter case is ignored. */
export function codeColumn(texts: readonly (string | null)[]): CodedColumn {
  const keyOf = (text: string): string => String(numberIn(text) ?? text.toLowerCase());
  const spellings = groupBy(texts.keys(), (row) => texts[row] ?? UNKNOWN);
  const values = [...groupBy(spellings.keys(), keyOf).values()].map((same) => ({
    name: same.reduce((best, other) => (spellings.get(other)!.length > spellings.get(best)!.length ? other : best)),
    number: numberIn(same[0]),
    rows: same.flatMap((spelling) => spellings.get(spelling)!),
  }));

  const numbers = values.filter(({ number }) => number !== undefined);
  const edges =
    numbers.length > MOST_CODES ? edgesOf(numbers.flatMap(({ number, rows }) => rows.map(() => number!))) : null;
  const words = values
    .filter(({ number }) => !edges || number === undefined)
    .sort((a, b) => b.rows.length - a.rows.length);
  const isTooMany = words.length > MOST_NAMED_STATES;
  const named = words.filter(
    ({ name }, rank) => !isTooMany || (rank < MOST_NAMED_STATES && name.toLowerCase() !== OTHER),
  );
  named.sort(
    (a, b) => (a.number ?? Infinity) - (b.number ?? Infinity) || a.name.localeCompare(b.name, "en", { numeric: true }),
  );

  const states = [...(edges ? bandNames(edges) : []), ...named.map(({ name }) => name), ...(isTooMany ? [OTHER] : [])];
  const column = new Uint8Array(texts.length);
  const pooled: string[] = [];
  for (const { name, number, rows } of values) {
    let state = edges && number !== undefined ? bandOf(number, edges) : states.indexOf(name);
    if (state < 0) {
      state = states.length - 1;
      pooled.push(name.toLowerCase());
    }
    for (const row of rows) column[row] = state;
  }
  return { states, column, edges, pooled };
}

/** At the quantiles, so that the bands hold about as many crashes each. */
function edgesOf(numbers: number[]): number[] {
  const sorted = Float64Array.from(numbers).sort();
  const quantiles = Array.from(
    { length: BANDS - 1 },
    (_, band) => sorted[Math.floor(((band + 1) * sorted.length) / BANDS)],
  );
  // Where one value fills whole bands, the next one starts a band.
  const edges = quantiles.map((edge) => (edge === sorted[0] ? sorted.find((value) => value > edge)! : edge));
  return [...new Set(edges)];
}

function bandNames(edges: number[]): string[] {
  return [
    `under ${edges[0]}`,
    ...edges.slice(1).map((edge, band) => `${edges[band]} to under ${edge}`),
    `${edges.at(-1)} or more`,
  ];
}
