import type { CalibratedModel } from "../model.js";
import { forEachSplit, isLeaf, type Split, type Tree } from "../tree.js";
import { gaussLegendre } from "./quadrature.js";

export const SPLIT_BYTES = 64;
export const SLOT_BYTES = 80;

/** A model as kernels/shap.ts reads it, with the calibration's slope already in the leaves. */
export interface PackedModel {
  width: number;
  /** For each tree that is more than a leaf. */
  splitCounts: number[];
  /** In memory that threads share. */
  splits: Uint8Array;
  sets: Uint8Array;
  points: Float64Array;
}

export function pack({ features, trees, calibration }: CalibratedModel): PackedModel {
  const roots = trees.filter((tree): tree is Split => !isLeaf(tree));
  const splitCounts = roots.map(countSplits);
  const view = new DataView(new SharedArrayBuffer(SPLIT_BYTES * splitCounts.reduce((a, b) => a + b, 0)));
  const sets = new CategorySets();
  const lastOnFeature = features.map(() => ({ slot: 0, share: 1 }));
  let [written, nextSlot, mostFeatures] = [0, 0, 1];

  function write(split: Tree, slot: number, featuresAbove: number): void {
    if (isLeaf(split)) return;
    const { feature, rule, cover, left, right } = split;
    const earlier = lastOnFeature[feature];
    const featuresHere = featuresAbove + (earlier.slot === 0 ? 1 : 0);
    mostFeatures = Math.max(mostFeatures, featuresHere);
    const [toLeft, toRight] = [left, right].map((child) => ({
      slot: SLOT_BYTES * ++nextSlot,
      share: (earlier.share * child.cover) / cover,
    }));
    const values = [left, right].map((child) => (isLeaf(child) ? calibration.slope * child.value : 0));

    const at = SPLIT_BYTES * written++;
    view.setUint32(at, feature, true);
    if ("categories" in rule) {
      view.setUint32(at + 12, sets.add(rule.categories), true);
    } else {
      view.setFloat32(at + 4, rule.threshold, true);
      view.setUint32(at + 8, +rule.missingLeft, true);
    }
    [slot, toLeft.slot, toRight.slot, earlier.slot].forEach((one, i) => view.setUint32(at + 16 + 4 * i, one, true));
    [earlier.share, toLeft.share, ...values].forEach((one, i) => view.setFloat64(at + 32 + 8 * i, one, true));

    lastOnFeature[feature] = toLeft;
    write(left, toLeft.slot, featuresHere);
    lastOnFeature[feature] = toRight;
    write(right, toRight.slot, featuresHere);
    lastOnFeature[feature] = earlier;
  }
  for (const root of roots) {
    nextSlot = 0;
    write(root, 0, 0);
  }
  const splits = new Uint8Array(view.buffer);
  return { width: features.length, splitCounts, splits, sets: sets.bytes(), points: pointsFor(mostFeatures) };
}

function countSplits(tree: Tree): number {
  let count = 0;
  forEachSplit(tree, () => count++);
  return count;
}

/** A pair of points is exact for paths with up to four features. */
function pointsFor(featuresOnPath: number): Float64Array {
  const rule = gaussLegendre(2 * Math.ceil(featuresOnPath / 4));
  return Float64Array.from(
    rule.flatMap((one, at) => (at % 2 ? [rule[at - 1].point, one.point, rule[at - 1].weight, one.weight] : [])),
  );
}

class CategorySets {
  /** The first is a filler, since offset 0 stands for no set. */
  private readonly numbers = [0];

  add(categories: number[]): number {
    const offset = 4 * this.numbers.length;
    this.numbers.push(categories.length, ...Float32Array.from(categories).sort());
    return offset;
  }

  bytes(): Uint8Array {
    const shared = new SharedArrayBuffer(4 * this.numbers.length);
    new Float32Array(shared).set(this.numbers);
    return new Uint8Array(shared);
  }
}
