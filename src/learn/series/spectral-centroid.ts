import { kernelMemory, loadKernel } from "../kernel.js";
import { LONGEST_SERIES, type SparseSeries } from "./sparse-series.js";
import { planSpectrum, TABLE_SIZES, type Shape } from "./spectrum-plan.js";

type SpectrumKernel = Record<"transformColumns" | "centroid", (...addressesAndSizes: number[]) => number>;

/** In doubles. The largest comes last, so that those in use lie together. */
const { waves, ...smallTables } = TABLE_SIZES;
const SIZES = {
  series: 2 * LONGEST_SERIES,
  work: 2 * LONGEST_SERIES,
  spectra: smallTables.twiddles,
  ...smallTables,
  waves,
};
const PAIR_BYTES = 32;

class Transform {
  private readonly kernel: SpectrumKernel;
  private readonly arrays = {} as Record<keyof typeof SIZES, Float64Array>;
  private readonly at = {} as Record<keyof typeof SIZES, number>;
  private shape: Shape = { rows: 0, columns: 0, pairs: 0 };

  constructor() {
    const memory = kernelMemory(8 * Object.values(SIZES).reduce((a, b) => a + b));
    this.kernel = loadKernel("spectrum", memory);
    let offset = 0;
    for (const [name, size] of Object.entries(SIZES) as [keyof typeof SIZES, number][]) {
      this.arrays[name] = new Float64Array(memory.buffer, (this.at[name] = offset), size);
      offset += 8 * size;
    }
  }

  centroid({ length, count, times, values }: SparseSeries): number {
    const { kernel, arrays, at } = this;
    if (length !== this.shape.rows * this.shape.columns) this.shape = planSpectrum(length, arrays);
    const { rows, columns, pairs } = this.shape;
    const { series } = arrays;
    for (let entry = 0; entry < count; entry++) series[times[entry]] = values[entry];
    kernel.transformColumns(at.series, rows, columns, at.waves, pairs * PAIR_BYTES, at.work, at.spectra);
    for (let entry = 0; entry < count; entry++) series[times[entry]] = 0;
    return kernel.centroid(at.spectra, columns, pairs * PAIR_BYTES, at.twiddles, at.turns, at.places, at.work);
  }
}

let transform: Transform | undefined;

/** The mean frequency of the one-sided spectrum, weighted by magnitude, in cycles a step. NaN for a series of zeros. */
export function spectralCentroid(series: SparseSeries): number {
  return series.count === 0 ? NaN : (transform ??= new Transform()).centroid(series);
}
