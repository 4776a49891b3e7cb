import type { BinnedColumn } from "../boost/bins.js";
import type { CalibratedModel } from "../model.js";
import type { MainEffect } from "../report.js";
import { goesLeft, isLeaf, type Tree } from "../tree.js";

const MOST_POINTS = 21;

/** Partial dependence, with the other features averaged by the trees' covers. */
export function mainEffects({ features, trees, calibration }: CalibratedModel, columns: BinnedColumn[]): MainEffect[] {
  const grids = columns.map(gridOf);
  const effects = grids.map((grid) => grid.map(() => 0));
  // For each feature, the grid's points that reach the node being visited, and the rows' share that its splits let by.
  const paths = grids.map((grid) => ({ points: [...grid.keys()], share: 1 }));

  /** Returns the node's mean. Each split credits its feature with the step from that mean to a child's. */
  function visit(node: Tree, allRows: number): number {
    if (isLeaf(node)) return node.value;
    const { feature, rule, cover } = node;
    const path = paths[feature];
    const sides = [node.left, node.right].map((child, side) => {
      const points = path.points.filter((point) => goesLeft(rule, grids[feature][point]) === (side === 0));
      paths[feature] = { points, share: (path.share * child.cover) / cover };
      return { points, mean: visit(child, allRows) };
    });
    paths[feature] = path;
    const mean = (node.left.cover * sides[0].mean + node.right.cover * sides[1].mean) / cover;
    const weight = (calibration.slope * cover) / allRows / path.share;
    for (const side of sides) for (const point of side.points) effects[feature][point] += weight * (side.mean - mean);
    return mean;
  }
  for (const tree of trees) visit(tree, tree.cover);

  return features.map(({ name, categories }, feature) => ({
    feature: name,
    points: grids[feature].map((value, point) => ({
      value: Number.isNaN(value) ? null : (categories?.[value] ?? value),
      logOdds: effects[feature][point],
    })),
  }));
}

/** Evenly spaced quantiles or the commonest categories, and missing if any row is. */
function gridOf({ bins, values, edges }: BinnedColumn): number[] {
  const present = values.slice(1);
  const count = Math.min(MOST_POINTS, present.length);
  const step = edges && count > 1 ? (present.length - 1) / (count - 1) : 1;
  const grid = Array.from({ length: count }, (_, point) => present[Math.round(point * step)]);
  return bins.includes(0) ? [...grid, NaN] : grid;
}
