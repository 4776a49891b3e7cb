import { appendFileSync } from "node:fs";
import { MEGABYTE } from "../limits.js";
import { asScratchError } from "../scratch-folder.js";
import { planBatches, type BatchPlan } from "./plan-batches.js";
import { type Chunk, type RunIndex, sortRun } from "./sort-run.js";
import type { RunPlace, SortedFile } from "./sorted-rows.js";

const RUN_ROWS = 200_000;
const RUN_TEXT_BYTES = 64 * MEGABYTE;

export interface Sorted {
  file: SortedFile;
  plans: BatchPlan[];
}

/**
 * Sorts any number of rows by vehicle in bounded memory: in runs, which go to a scratch file and are merged as they are
 * read. Counting rows by vehicle takes a fraction of the time of a general sort.
 */
export class RowSorter {
  private waiting = { chunks: [] as Chunk[], rows: 0, textBytes: 0 };
  private readonly indexes: RunIndex[] = [];
  private readonly places: RunPlace[] = [];
  /** Codes in the order of their vehicles' ids. */
  private readonly order: number[] = [];
  private room = new Float64Array(0);
  private fileSize = 0;
  private width = 0;

  /** `vehicles` has the ids by code, and grows as chunks are made. `onRun` is shown each run by itself. */
  constructor(
    private readonly path: string,
    private readonly vehicles: string[],
    private readonly onRun: (run: Sorted) => void,
  ) {}

  add(chunk: Chunk): void {
    const { waiting } = this;
    if (chunk.numbers[0].length === 0) return;
    this.width = chunk.numbers.length;
    waiting.chunks.push(chunk);
    waiting.rows += chunk.numbers[0].length;
    for (const { bytes } of chunk.texts) waiting.textBytes += bytes.length;
    if (waiting.rows >= RUN_ROWS || waiting.textBytes >= RUN_TEXT_BYTES) this.writeRun();
  }

  finish(): Sorted {
    if (this.waiting.rows > 0) this.writeRun();
    return this.runsFrom(0);
  }

  private runsFrom(first: number): Sorted {
    return {
      file: { path: this.path, width: this.width, runs: this.places.slice(first) },
      plans: planBatches(this.indexes.slice(first), this.order),
    };
  }

  private writeRun(): void {
    const { order, vehicles, waiting } = this;
    if (order.length < vehicles.length) {
      while (order.length < vehicles.length) order.push(order.length);
      order.sort((a, b) => (vehicles[a] < vehicles[b] ? -1 : 1));
    }
    if (this.room.length < waiting.rows * this.width) this.room = new Float64Array(waiting.rows * this.width);
    const { numbers, text, index } = sortRun(waiting.chunks, order, this.room);
    this.indexes.push(index);
    this.places.push({ numbersAt: this.append(numbers), textAt: this.append(text) });
    this.waiting = { chunks: [], rows: 0, textBytes: 0 };
    this.onRun(this.runsFrom(this.places.length - 1));
  }

  /** Gives the place in the file. */
  private append({ buffer, byteOffset, byteLength }: Float64Array | Uint8Array): number {
    try {
      appendFileSync(this.path, new Uint8Array(buffer, byteOffset, byteLength));
    } catch (error) {
      throw asScratchError(error);
    }
    this.fileSize += byteLength;
    return this.fileSize - byteLength;
  }
}
