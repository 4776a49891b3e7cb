import { kernelMemory, loadKernel } from "../kernel.js";
import { LONGEST_SERIES } from "./sparse-series.js";
import { planSpectrum, TABLE_SIZES, type Shape } from "./spectrum-plan.js";

type Kernel<Names extends string> = Record<Names, (...addressesAndSizes: number[]) => number>;

/** In doubles. The largest comes last, so that those in use lie together. */
const { waves, ...smallTables } = TABLE_SIZES;
const SIZES = {
  zeros: 2,
  series: 2 * LONGEST_SERIES,
  work: 2 * LONGEST_SERIES,
  spectra: smallTables.twiddles,
  ...smallTables,
  waves,
};
const PAIR_BYTES = 32;

/** One series, in the memory of the kernels that measure it. */
export class Workbench {
  /** Whoever fills it leaves it all zero again. */
  readonly series: Float64Array;
  private readonly memory = kernelMemory(8 * Object.values(SIZES).reduce((a, b) => a + b));
  private readonly sums = loadKernel<Kernel<"moments">>("moments", this.memory);
  private readonly spectrum = loadKernel<Kernel<"transformColumns" | "centroid">>("spectrum", this.memory);
  private readonly arrays = {} as Record<keyof typeof SIZES, Float64Array>;
  private readonly at = {} as Record<keyof typeof SIZES, number>;
  private shape: Shape = { rows: 0, columns: 0, pairs: 0 };

  constructor() {
    let offset = 0;
    for (const [name, size] of Object.entries(SIZES) as [keyof typeof SIZES, number][]) {
      this.arrays[name] = new Float64Array(this.memory.buffer, (this.at[name] = offset), size);
      offset += 8 * size;
    }
    this.series = this.arrays.series;
  }

  /** Those of kernels/moments.ts. They are valid until the next call of either method. */
  moments(length: number, mean: number, margin: number): Float64Array {
    this.sums.moments(this.at.series, length, mean, margin, this.at.work);
    return this.arrays.work;
  }

  /** The mean frequency of the one-sided spectrum, weighted by magnitude, in cycles a step. */
  spectralCentroid(length: number): number {
    const { spectrum, at } = this;
    if (length !== this.shape.rows * this.shape.columns) this.shape = planSpectrum(length, this.arrays);
    const { rows, columns, pairs } = this.shape;
    spectrum.transformColumns(at.series, rows, columns, at.waves, pairs * PAIR_BYTES, at.work, at.spectra);
    return spectrum.centroid(at.spectra, columns, pairs * PAIR_BYTES, at.twiddles, at.turns, at.places, at.work);
  }
}
