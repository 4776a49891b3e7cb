import { Arena } from "../arena.js";
import { loadKernel } from "../kernel.js";
import { SLOT_BYTES, SPLIT_BYTES, type PackedModel } from "./pack.js";

interface ShapKernel {
  explainTree(
    first: number,
    splitCount: number,
    sets: number,
    slots: number,
    points: number,
    pairs: number,
    rows: number,
    count: number,
    width: number,
    out: number,
  ): void;
}

/** Few enough that they stay in the cache while every tree passes over them. */
const BLOCK_ROWS = 64;

/** Exact path-dependent TreeSHAP values, in calibrated log-odds, on this thread. */
export class Explainer {
  private readonly kernel: ShapKernel;
  private readonly addresses: Record<"splits" | "sets" | "points" | "slots", number>;
  private readonly rows: Float32Array;
  private readonly values: Float64Array;

  constructor(private readonly model: PackedModel) {
    const arena = new Arena();
    const copy = ({ buffer, byteLength }: Uint8Array | Float64Array): number => {
      const bytes = arena.allocate(Uint8Array, byteLength);
      bytes.set(new Uint8Array(buffer));
      return bytes.byteOffset;
    };
    const mostNodes = 2 * model.splitCounts.reduce((a, b) => Math.max(a, b), 0) + 1;
    const slots = arena.allocate(Uint8Array, mostNodes * SLOT_BYTES).byteOffset;
    this.addresses = { splits: copy(model.splits), sets: copy(model.sets), points: copy(model.points), slots };
    this.rows = arena.allocate(Float32Array, BLOCK_ROWS * model.width);
    this.values = arena.allocate(Float64Array, BLOCK_ROWS * model.width);
    this.kernel = loadKernel("shap", arena.memory);
  }

  explain(rows: Float32Array, count: number): Float64Array {
    const { width } = this.model;
    const values = new Float64Array(count * width);
    for (let start = 0; start < count; start += BLOCK_ROWS) {
      const size = Math.min(BLOCK_ROWS, count - start);
      this.rows.set(rows.subarray(start * width, (start + size) * width));
      values.set(this.explainBlock(size), start * width);
    }
    return values;
  }

  private explainBlock(count: number): Float64Array {
    const { width, splitCounts } = this.model;
    const { splits, sets, points, slots } = this.addresses;
    const pairs = this.model.points.length / 4;
    const values = this.values.subarray(0, count * width).fill(0);
    const [rows, out] = [this.rows.byteOffset, values.byteOffset];
    let first = splits;
    for (const splitCount of splitCounts) {
      this.kernel.explainTree(first, splitCount, sets, slots, points, pairs, rows, count, width, out);
      first += splitCount * SPLIT_BYTES;
    }
    return values;
  }
}
