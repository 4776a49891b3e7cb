import { Explainer } from "./explainer.js";
import type { PackedModel } from "./pack.js";

export interface ExplainTask {
  /** Tells one model from another, so that a thread sets each up only once. */
  id: number;
  model: PackedModel;
  rows: Float32Array;
  count: number;
}

let latest: { id: number; explainer: Explainer } | undefined;

export default function explain({ id, model, rows, count }: ExplainTask): Float64Array {
  if (latest?.id !== id) latest = { id, explainer: new Explainer(model) };
  return latest.explainer.explain(rows, count);
}
