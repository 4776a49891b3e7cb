import { expect, test } from "vitest";
import { toOnnx } from "../../src/learn/onnx/write.js";
import { Predictor } from "../../src/learn/predictor.js";
import { fitFixed, trainModel } from "../../src/learn/train.js";
import { mixedPolicies, rowsFor } from "./simulate.js";

test("a trained model serves from its file", async () => {
  const data = mixedPolicies(20_000);
  for (const { model } of [
    await trainModel(data, { recipe: "pricing", seed: 1, baselineFeature: "mileage" }),
    await fitFixed(data, { depth: 6, trees: 50, rate: 0.1, seed: 1 }),
  ]) {
    const predictor = await Predictor.load(toOnnx(model, { a: 1 }));
    const rows = rowsFor(predictor, data);
    expect(await predictor.predict(rows, 100)).toHaveLength(100);
    expect(await predictor.explainInThreads(rows, 5000)).toEqual(predictor.explain(rows, 5000));
  }
});
