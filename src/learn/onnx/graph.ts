// The graph uses the regressor and plain operators, because ONNX Runtime has had faults in its classifier and in
// `post_transform`. They work in doubles, so that a small probability keeps its digits.
import type { Calibration } from "../calibration.js";
import type { CalibratedModel } from "../model.js";
import type { Tree } from "../tree.js";
import type { Ensemble } from "./ensemble.js";
import { ensembleOf, HEADER, matrix, SIGNING, signsOf, step, treesStep } from "./nodes.js";
import { AttributeType, DataType, type ModelProto, type TensorProto } from "./proto.js";

const { FLOAT, DOUBLE } = DataType;
const { INT } = AttributeType;

/** The regressor must have a tree. */
const NO_TREES: Tree[] = [{ value: 0, cover: 1 }];

export function storedTrees({ trees }: CalibratedModel): Tree[] {
  return trees.length > 0 ? trees : NO_TREES;
}

/** All of the file but its metadata. */
export function graphOf(model: CalibratedModel): ModelProto {
  const { slope, intercept } = model.calibration;
  return {
    ...HEADER,
    graph: {
      name: "annual_claim_probability",
      input: [matrix("features", FLOAT, model.features.length)],
      output: [matrix("probability", DOUBLE, 1), matrix("log_odds", DOUBLE, 1)],
      initializer: [scalar("slope", slope), scalar("intercept", intercept), scalar("one", 1), signsOf(model.features)],
      node: [
        SIGNING,
        treesStep(storedTrees(model), "leaves"),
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
export function partsOf({ graph }: ModelProto): { ensemble: Ensemble; calibration: Calibration } {
  const [slope, intercept] = graph!.initializer!.slice(0, 2).map(({ doubleData }) => doubleData![0]);
  return { ensemble: ensembleOf(graph!.node![1]), calibration: { slope, intercept } };
}

function scalar(name: string, value: number): TensorProto {
  return { name, dataType: DOUBLE, doubleData: [value] };
}
