import { z } from "zod";
import { UserError } from "../../common/errors.js";
import type { Feature } from "../dataset.js";
import type { CalibratedModel } from "../model.js";
import { isLeaf, type Tree } from "../tree.js";
import { fromEnsemble } from "./ensemble.js";
import { graphOf, partsOf } from "./graph.js";
import { FORMAT, parseMetadata, sealedGraphOf, textOf } from "./metadata.js";
import { modelProto, type EntryProto, type ModelProto } from "./proto.js";
import type { TestVector } from "./test-vectors.js";

export interface ModelFile {
  model: CalibratedModel;
  notes: unknown;
  testVectors: TestVector[];
}

const feature = z.object({
  name: z.string(),
  categories: z.array(z.string()).optional(),
  monotone: z.literal([1, -1]).optional(),
});

const metadataSchema = z.object({
  features: z.array(feature),
  leaf_covers: z.array(z.number().positive()),
  test_vectors: z.array(z.object({ features: z.array(z.number().nullable()), log_odds: z.number() })).min(1),
  notes: z.unknown(),
});

export function damagedModel(how: string, cause?: unknown): UserError {
  return new UserError(`The model file is damaged (${how}); export or train the model again.`, { cause });
}

/** Any of our ONNX files, once its checksum is seen to be right. `graph` is the bytes before the metadata. */
export function unseal(bytes: Uint8Array): { file: ModelProto; graph: Uint8Array } {
  const file = attempt("it cannot be read as ONNX", () => modelProto.decode(bytes));
  checkFormat(file.metadataProps ?? []);
  const graph = sealedGraphOf(bytes, file.metadataProps!);
  if (!graph) throw damagedModel("its checksum is wrong");
  return { file, graph };
}

/** Accepts only a file whose graph is exactly the one that its trees and calibration would be written as. */
export function fromOnnx(bytes: Uint8Array): ModelFile {
  const { file, graph } = unseal(bytes);
  const metadata = attempt("its metadata is malformed", () => metadataSchema.parse(parseMetadata(file.metadataProps!)));
  const model = attempt("its trees cannot be read", () => {
    const { ensemble, calibration } = partsOf(file);
    return { features: metadata.features, trees: fromEnsemble(ensemble, metadata.leaf_covers), calibration };
  });
  if (!isSound(model)) throw damagedModel("its trees or calibration hold impossible values");
  checkGraph(graph, graphOf(model));
  return { model, notes: metadata.notes, testVectors: metadata.test_vectors };
}

export function checkGraph(graph: Uint8Array, expected: ModelProto): void {
  if (Buffer.compare(graph, modelProto.encode(expected)) !== 0) {
    throw damagedModel("its graph computes something other than its trees");
  }
}

export function attempt<Result>(failure: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw damagedModel(failure, error);
  }
}

function checkFormat(entries: EntryProto[]): void {
  const format = textOf(entries, "telerisk_format");
  if (format === undefined) {
    throw new UserError("This is not a telerisk model; give a model file that telerisk trained or exported.");
  }
  if (Number(format) > FORMAT)
    throw new UserError("This model is from a later version of telerisk; upgrade to use it.");
}

function isSound({ features, trees, calibration: { slope, intercept } }: CalibratedModel): boolean {
  return slope >= 0 && Number.isFinite(slope + intercept) && trees.every((tree) => isSoundTree(tree, features));
}

export function isSoundTree(tree: Tree, features: Feature[]): boolean {
  if (isLeaf(tree)) return Number.isFinite(tree.value);
  const { rule, left, right } = tree;
  if (!(tree.feature in features)) return false;
  const { categories } = features[tree.feature];
  const isKnown =
    "categories" in rule
      ? rule.categories.every((one) => one in (categories ?? []))
      : !categories && isFinite(rule.threshold);
  return isKnown && isSoundTree(left, features) && isSoundTree(right, features);
}
