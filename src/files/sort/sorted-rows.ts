import { closeSync, openSync, readSync } from "node:fs";
import type { BatchPlan } from "./plan-batches.js";

/** Where a run's two parts start in the scratch file. */
export interface RunPlace {
  numbersAt: number;
  textAt: number;
}

/** A batch's rows, packed as in a run. They are in the order of the runs, and `places` says where each belongs. */
export interface PackedBatch {
  numbers: Float64Array;
  texts: string[];
  places: Int32Array;
}

/** The scratch file that a `RowSorter` has written. */
export interface SortedFile {
  path: string;
  /** The numbers in a row. */
  width: number;
  runs: RunPlace[];
}

/** It holds no file open between batches, so any number can be read at once. */
export function readBatch(file: SortedFile, plan: BatchPlan): PackedBatch {
  const { numbers, text } = readSlices(file, plan);
  return { numbers, texts: text.toString().split("\0"), places: placesOf(plan, numbers, file.width) };
}

function readSlices(
  { path, width, runs }: SortedFile,
  { rowCount, slices }: BatchPlan,
): { numbers: Float64Array; text: Buffer } {
  const rowBytes = width * Float64Array.BYTES_PER_ELEMENT;
  const numbers = Buffer.allocUnsafeSlow(rowCount * rowBytes);
  const text = Buffer.allocUnsafe(slices.reduce((sum, { textStart, textEnd }) => sum + textEnd - textStart, 0));
  let [numbersRead, textRead] = [0, 0];
  const file = openSync(path, "r");
  try {
    for (const { run, rowStart, rowEnd, textStart, textEnd } of slices) {
      const { numbersAt, textAt } = runs[run];
      const bytes = (rowEnd - rowStart) * rowBytes;
      numbersRead += readSync(file, numbers, numbersRead, bytes, numbersAt + rowStart * rowBytes);
      textRead += readSync(file, text, textRead, textEnd - textStart, textAt + textStart);
    }
  } finally {
    closeSync(file);
  }
  if (numbersRead < numbers.length || textRead < text.length) throw new Error(`${path} was cut short.`);
  return { numbers: new Float64Array(numbers.buffer), text };
}

function placesOf(plan: BatchPlan, numbers: Float64Array, width: number): Int32Array {
  const next = new Map(plan.codes.map((code, index) => [code, { place: plan.places[index] }]));
  const places = new Int32Array(plan.rowCount);
  for (let row = 0; row < places.length;) {
    const code = numbers[row * width];
    const vehicle = next.get(code)!;
    while (row < places.length && numbers[row * width] === code) places[row++] = vehicle.place++;
  }
  return places;
}
