// A blend of regressors as one file, whose outputs are the blend's prediction and each regressor's own.
import type { Feature } from "../dataset.js";
import type { Blend } from "../regression/blend.js";
import { REGRESSORS } from "../regression/settings.js";
import { fromEnsemble } from "./ensemble.js";
import { FORMAT, seal } from "./metadata.js";
import { ensembleOf, HEADER, matrix, SIGNING, signsOf, step, treesStep } from "./nodes.js";
import { DataType, modelProto, type GraphProto, type ModelProto, type NodeProto } from "./proto.js";
import { attempt, checkGraph, damagedModel, isSoundTree, unseal } from "./read.js";

const { FLOAT } = DataType;

export const BLEND_OUTPUTS = ["ensemble", ...REGRESSORS] as const;

export function blendToOnnx(blend: Blend, features: Feature[]): Uint8Array {
  const metadata = { telerisk_format: FORMAT, features, leaf_covers: null, test_vectors: null, notes: null };
  return seal(modelProto.encode(graphOf(blend, features)), metadata);
}

/** Accepts only a file whose graph is exactly the one that its trees and weights would be written as. */
export function checkBlendFile(bytes: Uint8Array, features: Feature[]): void {
  const { file, graph } = unseal(bytes);
  const blend = attempt("its trees cannot be read", () => blendOf(file.graph!));
  const isSound =
    Object.values(constantsOf(blend)).every(Number.isFinite) &&
    blend.members.every(({ trees }) => trees.every((tree) => isSoundTree(tree, features)));
  if (!isSound) throw damagedModel("its trees or weights hold impossible values");
  checkGraph(graph, graphOf(blend, features));
}

function graphOf(blend: Blend, features: Feature[]): ModelProto {
  const constants = Object.entries(constantsOf(blend));
  const finish = (scores: string[], output: string): NodeProto[] => [
    step("Sum", ["base", ...scores], `${output}_unbounded`),
    step("Clip", [`${output}_unbounded`, "lowest", "highest"], output),
  ];
  const members = REGRESSORS.flatMap((name, at) => [
    treesStep(blend.members[at].trees, `${name}_score`),
    ...finish([`${name}_score`], name),
    step("Mul", [`${name}_score`, `${name}_weight`], `${name}_share`),
  ]);
  const shares = REGRESSORS.map((name) => `${name}_share`);
  return {
    ...HEADER,
    graph: {
      name: "blended_regressors",
      input: [matrix("features", FLOAT, features.length)],
      output: BLEND_OUTPUTS.map((output) => matrix(output, FLOAT, 1)),
      initializer: [
        signsOf(features),
        ...constants.map(([name, value]) => ({ name, dataType: FLOAT, floatData: [value] })),
      ],
      node: [SIGNING, ...members, ...finish(shares, "ensemble")],
    },
  };
}

function constantsOf({ base, range: [lowest, highest], members }: Blend): Record<string, number> {
  const weights = Object.fromEntries(REGRESSORS.map((name, at) => [`${name}_weight`, members[at].weight]));
  return { base, lowest, highest, ...weights };
}

/** The file keeps no covers, so every leaf gets 1. */
function blendOf({ initializer, node }: GraphProto): Blend {
  const constant = (name: string): number => initializer!.find((one) => one.name === name)!.floatData![0];
  const members = REGRESSORS.map((name) => {
    const lists = ensembleOf(node!.find((one) => one.name === `${name}_score`)!);
    const covers = lists.target_weights.map(() => 1);
    return { weight: constant(`${name}_weight`), trees: fromEnsemble(lists, covers) };
  });
  return { base: constant("base"), range: [constant("lowest"), constant("highest")], members };
}
