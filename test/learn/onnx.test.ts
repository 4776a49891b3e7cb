import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "../../src/common/errors.js";
import { sigmoid } from "../../src/learn/exposure.js";
import { logOddsOf } from "../../src/learn/model.js";
import { parseMetadata, seal } from "../../src/learn/onnx/metadata.js";
import { modelProto } from "../../src/learn/onnx/proto.js";
import { fromOnnx } from "../../src/learn/onnx/read.js";
import { toOnnx } from "../../src/learn/onnx/write.js";
import { Predictor } from "../../src/learn/predictor.js";
import { anyModel, anyRow, SEEDED, serve } from "./support.js";

// Written by the first release, from simulated policies. It must load for ever.
const saved = readFileSync(new URL("format-1.onnx", import.meta.url));

/** The saved file, changed and given a fresh checksum. */
function resealed(change) {
  const file = modelProto.decode(Buffer.from(saved));
  const metadata = parseMetadata(file.metadataProps);
  change({
    graph: file.graph,
    metadata,
    list: (name) => file.graph.node[1].attribute.find((one) => one.name === name),
  });
  const graph = modelProto.encode({ ...file, metadataProps: [] });
  return seal(graph, metadata);
}

test("the file holds the whole model, and ONNX Runtime computes what its trees do", async () => {
  const survives = async (model, rows) => {
    const file = toOnnx(model, { version: "é" });
    expect(fromOnnx(file)).toMatchObject({ model, notes: { version: "é" } });
    const cells = Float32Array.from(rows.flatMap((row) => [...row]));
    const served = await (await Predictor.load(file)).predict(cells, rows.length);
    expect([...served]).toEqual(rows.map((row) => expect.closeTo(sigmoid(logOddsOf(model, row)), 14)));
  };
  await fc.assert(fc.asyncProperty(anyModel, fc.array(anyRow), survives), SEEDED);
});

test("a flat model serves its rate and attributes nothing", async () => {
  const predictor = await serve({ features: [{ name: "x" }], trees: [], calibration: { slope: 0, intercept: -3 } });
  expect([...(await predictor.predict(Float32Array.of(NaN), 1))]).toEqual([expect.closeTo(sigmoid(-3), 14)]);
  expect([predictor.baseLogOdds, ...predictor.explain(Float32Array.of(5), 1)]).toEqual([-3, 0]);
});

test("a saved model gives the answers that it gives in Python, over more rows than one slice", async () => {
  const predictor = await Predictor.load(saved);
  const row = [1.5, 0.5, NaN, 3, 0, 0, 0, 0];
  const rows = Float32Array.from({ length: 60_000 * 8 }, (_, cell) => row[cell % 8]);
  // onnxruntime 1.24.2: InferenceSession(file).run(["probability"], {"features": [row]}).
  expect([...new Set(await predictor.predict(rows, 60_000))]).toEqual([expect.closeTo(0.32510358960185726, 12)]);
  expect(() => predictor.explain(rows, 60_001)).toThrow("too few");
});

test("a changed byte or a lost end is always noticed", () => {
  const isRefused = (at, bits) => {
    const flipped = Uint8Array.from(saved).with(at, saved[at] ^ bits);
    for (const bytes of [flipped, saved.subarray(0, at)]) expect(() => fromOnnx(bytes)).toThrow(UserError);
  };
  fc.assert(fc.property(fc.nat(saved.length - 1), fc.integer({ min: 1, max: 255 }), isRefused), {
    ...SEEDED,
    numRuns: 300,
  });
});

test.each([
  ["its graph computes something other", ({ graph }) => (graph.node[3].opType = "Add")],
  ["its graph computes something other", ({ list }) => (list("nodes_truenodeids").ints[0] = 0)],
  ["impossible values", ({ list }) => (list("nodes_featureids").ints[0] = 99)],
  ["impossible values", ({ graph }) => (graph.initializer[0].doubleData = [-1])],
  ["its trees cannot be read", ({ metadata }) => metadata.leaf_covers.pop()],
  ["its metadata is malformed", ({ metadata }) => (metadata.leaf_covers[0] = 0)],
  ["fails its own test vectors", ({ graph }) => (graph.initializer[1].doubleData[0] += 0.001)],
  ["a later version of telerisk", ({ metadata }) => (metadata.telerisk_format = 2)],
])("a right checksum does not save a wrong model: %s", async (message, change) => {
  await expect(Predictor.load(resealed(change))).rejects.toThrow(message);
});

test("another program's ONNX file is named as such", async () => {
  const foreign = modelProto.encode({ ...modelProto.decode(saved), metadataProps: [] });
  await expect(Predictor.load(foreign)).rejects.toThrow("This is not a telerisk model");
});
