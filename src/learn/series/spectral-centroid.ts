import { kernelMemory, loadKernel } from "../kernel.js";
import { LONGEST_SERIES, type SparseSeries } from "./sparse-series.js";

interface SpectrumKernel {
  magnitudes(
    times: number,
    values: number,
    count: number,
    rows: number,
    columns: number,
    roots: number,
    partial: number,
    out: number,
  ): void;
}

/** Each of the kernel's arrays gets this many bytes, enough for the largest: twice the length in complex numbers. */
const ARRAY_BYTES = 32 * (LONGEST_SERIES + 3);
const [TIMES, VALUES, ROOTS, PARTIAL, OUT] = [0, 1, 2, 3, 4].map((index) => index * ARRAY_BYTES);

class Transform {
  private readonly memory = kernelMemory(5 * ARRAY_BYTES);
  private readonly kernel = loadKernel<SpectrumKernel>("spectrum", this.memory);
  private readonly times = new Int32Array(this.memory.buffer, TIMES);
  private readonly values = new Float64Array(this.memory.buffer, VALUES);
  private readonly roots = new Float64Array(this.memory.buffer, ROOTS);
  private readonly out = new Float64Array(this.memory.buffer, OUT);
  private length = 0;
  private divisors: number[] = [];

  /** Valid until the next call. */
  magnitudes({ length, count, times, values }: SparseSeries): Float64Array {
    if (length !== this.length) this.prepare(length);
    for (let entry = 0; entry < count; entry++) {
      this.times[entry] = times[entry];
      this.values[entry] = values[entry];
    }
    // The first step costs count / columns for each frequency, and the second about one for each column.
    let columns = 1;
    for (const divisor of this.divisors) if (count / divisor + divisor < count / columns + columns) columns = divisor;
    this.kernel.magnitudes(TIMES, VALUES, count, length / columns, columns, ROOTS, PARTIAL, OUT);
    return this.out;
  }

  private prepare(length: number): void {
    this.length = length;
    this.divisors = [];
    for (let n = 0; n < length; n++) {
      this.roots[2 * n] = Math.cos((2 * Math.PI * n) / length);
      this.roots[2 * n + 1] = -Math.sin((2 * Math.PI * n) / length);
      if (length % (n + 1) === 0) this.divisors.push(n + 1);
    }
    this.roots.copyWithin(2 * length, 0, 2 * length);
  }
}

let transform: Transform | undefined;

/** The mean frequency of the one-sided spectrum, weighted by magnitude, in cycles a step. NaN for a series of zeros. */
export function spectralCentroid(series: SparseSeries): number {
  if (series.count === 0) return NaN;
  const magnitudes = (transform ??= new Transform()).magnitudes(series);
  let weighted = 0;
  let total = 0;
  for (let frequency = 0; frequency <= series.length >> 1; frequency++) {
    weighted += frequency * magnitudes[frequency];
    total += magnitudes[frequency];
  }
  return weighted / total / series.length;
}
