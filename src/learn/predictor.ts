import { sum } from "./arithmetic.js";
import type { Feature } from "./dataset.js";
import { sigmoid } from "./exposure.js";
import { expectedLogOdds } from "./model.js";
import { damagedModel, fromOnnx, type ModelFile } from "./onnx/read.js";
import { Session } from "./onnx/session.js";
import type { TestVector } from "./onnx/test-vectors.js";
import { Explainer } from "./shap/explainer.js";
import { pack, type PackedModel } from "./shap/pack.js";
import { explainInThreads } from "./shap/threads.js";

/** The work that may hold the event loop, a few milliseconds' worth. */
const SPLITS_AT_ONCE = 500_000;
const TOLERANCE = 1e-5;

let modelsLoaded = 0;

/** A model file, ready to serve. Rows lie one after another, each with a value for every one of `features`. */
export class Predictor {
  readonly features: Feature[];
  readonly notes: unknown;
  /** The mean annual log-odds of the training rows, from which attributions count. */
  readonly baseLogOdds: number;
  private readonly id = ++modelsLoaded;
  private readonly packed: PackedModel;
  private readonly explainer: Explainer;

  private constructor(
    { model, notes }: ModelFile,
    private readonly session: Session,
  ) {
    this.features = model.features;
    this.notes = notes;
    this.baseLogOdds = expectedLogOdds(model);
    this.packed = pack(model);
    this.explainer = new Explainer(this.packed);
  }

  /** On the main thread only, as `Session` is. */
  static async load(onnx: Uint8Array): Promise<Predictor> {
    const file = fromOnnx(onnx);
    const predictor = new Predictor(
      file,
      await Session.open(onnx, file.model.features.length, file.model.trees.length),
    );
    if (!(await predictor.reproduces(file.testVectors))) throw damagedModel("it fails its own test vectors");
    return predictor;
  }

  /** Each row's annual probability. ONNX Runtime's own exponential differs in its last bit by a row's place in the batch. */
  async predict(rows: Float32Array, count: number): Promise<Float64Array> {
    return (await this.logOddsOf(rows, count)).map(sigmoid);
  }

  /** For each row and feature, its SHAP value. A row's values and `baseLogOdds` add up to its annual log-odds. */
  explain(rows: Float32Array, count: number): Float64Array {
    this.checkSize(rows, count);
    return this.explainer.explain(rows, count);
  }

  /** The same as `explain`, without holding the event loop for long. */
  async explainInThreads(rows: Float32Array, count: number): Promise<Float64Array> {
    if (count * sum(this.packed.splitCounts) <= SPLITS_AT_ONCE) return this.explain(rows, count);
    this.checkSize(rows, count);
    return explainInThreads({ id: this.id, model: this.packed, rows, count });
  }

  private async logOddsOf(rows: Float32Array, count: number): Promise<Float64Array> {
    this.checkSize(rows, count);
    return (await this.session.run(rows, count, ["log_odds"]))[0];
  }

  /** Whether ONNX Runtime and the attributions both give the recorded answers. */
  private async reproduces(vectors: TestVector[]): Promise<boolean> {
    const width = this.features.length;
    if (vectors.some(({ features }) => features.length !== width)) return false;
    const rows = Float32Array.from(vectors.flatMap(({ features }) => features.map((value) => value ?? NaN)));
    const logOdds = await this.logOddsOf(rows, vectors.length);
    const attributions = this.explain(rows, vectors.length);
    return vectors.every(({ log_odds: recorded }, row) => {
      const explained = this.baseLogOdds + sum(attributions.subarray(row * width, (row + 1) * width));
      return Math.abs(logOdds[row] - recorded) <= TOLERANCE && Math.abs(explained - recorded) <= TOLERANCE;
    });
  }

  private checkSize(rows: Float32Array, count: number): void {
    if (rows.length < count * this.features.length) {
      throw new RangeError(`${rows.length} values are too few for ${count} rows of ${this.features.length} features.`);
    }
  }
}
