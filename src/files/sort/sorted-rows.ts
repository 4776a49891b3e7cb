import { closeSync, openSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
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

/** The rows that a `RowSorter` has written. It holds no file open between batches, so any number can exist at once. */
export class SortedRows {
  constructor(
    private readonly path: string,
    private readonly width: number,
    private readonly runs: RunPlace[],
    private readonly plans: BatchPlan[],
  ) {}

  async *batches(): AsyncGenerator<PackedBatch> {
    for (const plan of this.plans) {
      // A batch's many small reads are far cheaper when made at once, so other work gets its turn here.
      await setImmediate();
      const { numbers, text } = this.read(plan);
      yield { numbers, texts: text.toString().split("\0"), places: this.placesOf(plan, numbers) };
    }
  }

  private read({ rowCount, slices }: BatchPlan): { numbers: Float64Array; text: Buffer } {
    const rowBytes = this.width * Float64Array.BYTES_PER_ELEMENT;
    const numbers = Buffer.allocUnsafeSlow(rowCount * rowBytes);
    const text = Buffer.allocUnsafe(slices.reduce((sum, { textStart, textEnd }) => sum + textEnd - textStart, 0));
    let [numbersRead, textRead] = [0, 0];
    const file = openSync(this.path, "r");
    try {
      for (const { run, rowStart, rowEnd, textStart, textEnd } of slices) {
        const { numbersAt, textAt } = this.runs[run];
        numbersRead += readSync(
          file,
          numbers,
          numbersRead,
          (rowEnd - rowStart) * rowBytes,
          numbersAt + rowStart * rowBytes,
        );
        textRead += readSync(file, text, textRead, textEnd - textStart, textAt + textStart);
      }
    } finally {
      closeSync(file);
    }
    if (numbersRead < numbers.length || textRead < text.length) throw new Error(`${this.path} was cut short.`);
    return { numbers: new Float64Array(numbers.buffer), text };
  }

  private placesOf(plan: BatchPlan, numbers: Float64Array): Int32Array {
    const next = new Map(plan.codes.map((code, index) => [code, { place: plan.places[index] }]));
    const places = new Int32Array(plan.rowCount);
    for (let row = 0; row < places.length;) {
      const code = numbers[row * this.width];
      const vehicle = next.get(code)!;
      while (row < places.length && numbers[row * this.width] === code) places[row++] = vehicle.place++;
    }
    return places;
  }
}
