// The pieces of a graph that runs trees.
import type { Feature } from "../dataset.js";
import type { Tree } from "../tree.js";
import { toEnsemble, type Ensemble } from "./ensemble.js";
import {
  AttributeType,
  DataType,
  type AttributeProto,
  type ModelProto,
  type NodeProto,
  type TensorProto,
  type ValueInfoProto,
} from "./proto.js";

const { FLOAT } = DataType;
const { INT, INTS, FLOATS, STRINGS } = AttributeType;

export const HEADER: ModelProto = {
  irVersion: 8,
  producerName: "telerisk",
  opsetImport: [
    { domain: "", version: 17 },
    { domain: "ai.onnx.ml", version: 3 },
  ],
};

/** Negates the categories, for the reason in ensemble.ts. It needs `signsOf` among the initializers. */
export const SIGNING = step("Mul", ["features", "signs"], "signed");

export function signsOf(features: Feature[]): TensorProto {
  const signs = features.map(({ categories }) => (categories ? -1 : 1));
  return { name: "signs", dataType: FLOAT, dims: [signs.length], floatData: signs };
}

/** The sum of each row's leaves. It comes after `SIGNING`. */
export function treesStep(trees: Tree[], output: string): NodeProto {
  const attribute = [{ name: "n_targets", type: INT, i: 1 }, ...attributesOf(toEnsemble(trees))];
  return { ...step("TreeEnsembleRegressor", ["signed"], output), domain: "ai.onnx.ml", attribute };
}

/** The lists of a `treesStep`. It may throw on any other node. */
export function ensembleOf({ attribute }: NodeProto): Ensemble {
  const lists = attribute!.map(({ name, ints, floats, strings }) => [name, ints ?? floats ?? strings]);
  return Object.fromEntries(lists) as Ensemble;
}

export function step(opType: string, input: string[], output: string): NodeProto {
  return { opType, name: output, input, output: [output] };
}

export function matrix(name: string, elemType: number, width: number): ValueInfoProto {
  return { name, type: { tensorType: { elemType, shape: { dim: [{ dimParam: "rows" }, { dimValue: width }] } } } };
}

function attributesOf({ nodes_modes, nodes_values, target_weights, ...integers }: Ensemble): AttributeProto[] {
  return [
    { name: "nodes_modes", type: STRINGS, strings: nodes_modes },
    { name: "nodes_values", type: FLOATS, floats: nodes_values },
    { name: "target_weights", type: FLOATS, floats: target_weights },
    ...Object.entries(integers).map(([name, ints]) => ({ name, type: INTS, ints })),
  ];
}
