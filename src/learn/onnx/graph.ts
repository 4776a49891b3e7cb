// The graph uses the regressor and plain operators, because ONNX Runtime has had faults in its classifier and in
// `post_transform`. They work in doubles, so that a small probability keeps its digits.
import type { Calibration } from "../calibration.js";
import type { CalibratedModel } from "../model.js";
import type { Tree } from "../tree.js";
import { toEnsemble, type Ensemble } from "./ensemble.js";
import { AttributeProto, TensorProto, type Onnx } from "./proto.js";

const { FLOAT, DOUBLE } = TensorProto.DataType;
const { INT, INTS, FLOATS, STRINGS } = AttributeProto.AttributeType;

/** The regressor must have a tree. */
const NO_TREES: Tree[] = [{ value: 0, cover: 1 }];

export function storedTrees({ trees }: CalibratedModel): Tree[] {
  return trees.length > 0 ? trees : NO_TREES;
}

/** All of the file but its metadata. */
export function graphOf(model: CalibratedModel): Onnx.IModelProto {
  const regressor = [{ name: "n_targets", type: INT, i: 1 }, ...attributesOf(toEnsemble(storedTrees(model)))];
  const { slope, intercept } = model.calibration;
  const signs = model.features.map(({ categories }) => (categories ? -1 : 1));
  return {
    irVersion: 8,
    producerName: "telerisk",
    opsetImport: [
      { domain: "", version: 17 },
      { domain: "ai.onnx.ml", version: 3 },
    ],
    graph: {
      name: "annual_claim_probability",
      input: [matrix("features", FLOAT, model.features.length)],
      output: [matrix("probability", DOUBLE, 1), matrix("log_odds", DOUBLE, 1)],
      initializer: [
        scalar("slope", slope),
        scalar("intercept", intercept),
        scalar("one", 1),
        { name: "signs", dataType: FLOAT, dims: [signs.length], floatData: signs },
      ],
      node: [
        step("Mul", ["features", "signs"], "signed"),
        { ...step("TreeEnsembleRegressor", ["signed"], "leaves"), domain: "ai.onnx.ml", attribute: regressor },
        { ...step("Cast", ["leaves"], "score"), attribute: [{ name: "to", type: INT, i: DOUBLE }] },
        step("Mul", ["score", "slope"], "scaled"),
        step("Add", ["scaled", "intercept"], "log_odds"),
        step("Neg", ["log_odds"], "log_odds_against"),
        step("Exp", ["log_odds_against"], "odds_against"),
        step("Add", ["odds_against", "one"], "one_in"),
        step("Div", ["one", "one_in"], "probability"),
      ],
    },
  };
}

/** Takes the parts from where `graphOf` puts them, and may throw on any other graph. */
export function partsOf({ graph }: Onnx.IModelProto): { ensemble: Ensemble; calibration: Calibration } {
  const [slope, intercept] = graph!.initializer!.map(({ doubleData }) => doubleData![0]);
  const lists = graph!.node![1].attribute!.map(({ name, type, ints, floats, strings }) => {
    if (type === STRINGS) return [name, strings!.map((bytes) => Buffer.from(bytes).toString())];
    return [name, type === FLOATS ? floats : ints!.map(lowWord)];
  });
  return { ensemble: Object.fromEntries(lists) as Ensemble, calibration: { slope, intercept } };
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

function step(opType: string, input: string[], output: string): Onnx.INodeProto {
  return { opType, name: output, input, output: [output] };
}

function scalar(name: string, value: number): Onnx.ITensorProto {
  return { name, dataType: DOUBLE, doubleData: [value] };
}

function matrix(name: string, elemType: number, width: number): Onnx.IValueInfoProto {
  return { name, type: { tensorType: { elemType, shape: { dim: [{ dimParam: "rows" }, { dimValue: width }] } } } };
}

/** The decoder gives a 64-bit integer as two words. */
function lowWord(integer: number | { low: number }): number {
  return typeof integer === "number" ? integer : integer.low;
}
