import { logOddsOf, type CalibratedModel } from "../model.js";
import { hash } from "../random.js";
import { forEachSplit } from "../tree.js";

export interface TestVector {
  /** Null is missing. */
  features: (number | null)[];
  log_odds: number;
}

const COUNT = 24;

/** Rows made where runtimes are likeliest to differ: on the trees' thresholds, on their categories, and missing. */
export function testVectorsFor(model: CalibratedModel): TestVector[] {
  const boundaries = model.features.map(() => new Set([0]));
  for (const tree of model.trees) {
    forEachSplit(tree, ({ feature, rule }) => {
      for (const value of "categories" in rule ? rule.categories : [rule.threshold]) boundaries[feature].add(value);
    });
  }
  const choices = boundaries.map((values) => [...values]);
  return Array.from({ length: COUNT }, (_, vector) => {
    const row = choices.map((values, feature) => {
      const luck = hash(vector, feature);
      return luck % 8 === 0 ? NaN : values[(luck >>> 3) % values.length];
    });
    return { features: row.map((value) => (Number.isNaN(value) ? null : value)), log_odds: logOddsOf(model, row) };
  });
}
