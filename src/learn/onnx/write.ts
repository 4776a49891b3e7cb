import type { CalibratedModel } from "../model.js";
import { leafCovers } from "./ensemble.js";
import { graphOf, storedTrees } from "./graph.js";
import { FORMAT, seal } from "./metadata.js";
import { modelProto } from "./proto.js";
import { testVectorsFor } from "./test-vectors.js";

/** The whole model in one file. `notes` is any JSON, and comes back as `Predictor.notes`. */
export function toOnnx(model: CalibratedModel, notes: unknown): Uint8Array {
  return seal(modelProto.encode(graphOf(model)), {
    telerisk_format: FORMAT,
    features: model.features,
    leaf_covers: leafCovers(storedTrees(model)),
    test_vectors: testVectorsFor(model),
    notes,
  });
}
