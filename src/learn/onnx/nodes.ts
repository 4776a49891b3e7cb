// The pieces of a graph that runs trees.
import type { Feature } from "../dataset.js";
import type { Tree } from "../tree.js";
import { toEnsemble, type Ensemble } from "./ensemble.js";
import { AttributeProto, TensorProto, type Onnx } from "./proto.js";

const { FLOAT } = TensorProto.DataType;
const { INT, INTS, FLOATS, STRINGS } = AttributeProto.AttributeType;

export const HEADER: Onnx.IModelProto = {
  irVersion: 8,
  producerName: "telerisk",
  opsetImport: [
    { domain: "", version: 17 },
    { domain: "ai.onnx.ml", version: 3 },
  ],
};

/** Negates the categories, for the reason in ensemble.ts. It needs `signsOf` among the initializers. */
export const SIGNING = step("Mul", ["features", "signs"], "signed");

export function signsOf(features: Feature[]): Onnx.ITensorProto {
  const signs = features.map(({ categories }) => (categories ? -1 : 1));
  return { name: "signs", dataType: FLOAT, dims: [signs.length], floatData: signs };
}

/** The sum of each row's leaves. It comes after `SIGNING`. */
export function treesStep(trees: Tree[], output: string): Onnx.INodeProto {
  const attribute = [{ name: "n_targets", type: INT, i: 1 }, ...attributesOf(toEnsemble(trees))];
  return { ...step("TreeEnsembleRegressor", ["signed"], output), domain: "ai.onnx.ml", attribute };
}

/** The lists of a `treesStep`. It may throw on any other node. */
export function ensembleOf({ attribute }: Onnx.INodeProto): Ensemble {
  const lists = attribute!.map(({ name, type, ints, floats, strings }) => {
    if (type === STRINGS) return [name, strings!.map((bytes) => Buffer.from(bytes).toString())];
    return [name, type === FLOATS ? floats : ints!.map(lowWord)];
  });
  return Object.fromEntries(lists) as Ensemble;
}

export function step(opType: string, input: string[], output: string): Onnx.INodeProto {
  return { opType, name: output, input, output: [output] };
}

export function matrix(name: string, elemType: number, width: number): Onnx.IValueInfoProto {
  return { name, type: { tensorType: { elemType, shape: { dim: [{ dimParam: "rows" }, { dimValue: width }] } } } };
}

function attributesOf({ nodes_modes, nodes_values, target_weights, ...integers }: Ensemble): Onnx.IAttributeProto[] {
  const encoded = new Map([...new Set(nodes_modes)].map((mode) => [mode, Buffer.from(mode)]));
  return [
    { name: "nodes_modes", type: STRINGS, strings: nodes_modes.map((mode) => encoded.get(mode)!) },
    { name: "nodes_values", type: FLOATS, floats: nodes_values },
    { name: "target_weights", type: FLOATS, floats: target_weights },
    ...Object.entries(integers).map(([name, ints]) => ({ name, type: INTS, ints })),
  ];
}

/** The decoder gives a 64-bit integer as two words. */
function lowWord(integer: number | { low: number }): number {
  return typeof integer === "number" ? integer : integer.low;
}
