import { setImmediate } from "node:timers/promises";
import type { InferenceSession, TensorConstructor } from "onnxruntime-node";

/** The trees that may be walked while the event loop is held, a few milliseconds' worth. */
const TREES_AT_ONCE = 150_000;

/** ONNX Runtime, on a graph whose input is `features` and whose outputs have one number for each row. */
export class Session {
  private constructor(
    private readonly session: InferenceSession,
    private readonly Tensor: TensorConstructor,
    private readonly width: number,
    private readonly sliceRows: number,
  ) {}

  /** On the main thread only: in a worker, ONNX Runtime corrupts the heap. */
  static async open(onnx: Uint8Array, width: number, treeCount: number): Promise<Session> {
    const { InferenceSession, Tensor } = (await import("onnxruntime-node")).default;
    // The optimiser has nothing to gain here, and its time grows with the square of a forest's size.
    const options = { intraOpNumThreads: 1, logSeverityLevel: 4, graphOptimizationLevel: "disabled" } as const;
    const session = await InferenceSession.create(onnx, options);
    return new Session(session, Tensor, width, Math.ceil(TREES_AT_ONCE / treeCount));
  }

  /** For each of the outputs, every row's answer. */
  async run(rows: Float32Array, count: number, outputs: readonly string[]): Promise<Float64Array[]> {
    const { width, sliceRows } = this;
    const answers = outputs.map(() => new Float64Array(count));
    for (let start = 0; start < count; start += sliceRows) {
      if (start > 0) await setImmediate();
      const size = Math.min(sliceRows, count - start);
      const features = new this.Tensor("float32", rows.slice(start * width, (start + size) * width), [size, width]);
      const given = await this.session.run({ features });
      outputs.forEach((output, at) => answers[at].set(given[output].data as Float64Array, start));
    }
    return answers;
  }
}
