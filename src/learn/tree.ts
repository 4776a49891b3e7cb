/** `cover` is the number of training rows that reached a node. */
export interface Leaf {
  value: number;
  cover: number;
}

/** Values up to and including the threshold, a float32, go left. */
export interface NumberRule {
  threshold: number;
  missingLeft: boolean;
}

/** These categories go left. Every other, and a missing one, goes right. */
export interface CategoryRule {
  categories: number[];
}

export type Rule = NumberRule | CategoryRule;

export interface Split {
  feature: number;
  rule: Rule;
  cover: number;
  left: Tree;
  right: Tree;
}

export type Tree = Leaf | Split;

export function isLeaf(tree: Tree): tree is Leaf {
  return "value" in tree;
}

export function goesLeft(rule: Rule, value: number): boolean {
  if ("categories" in rule) return rule.categories.includes(value);
  return Number.isNaN(value) ? rule.missingLeft : value <= rule.threshold;
}

/** A tree's mean value over its training rows, but following the features for which `known` has a value. */
export function expectedValue(tree: Tree, known: (feature: number) => number | undefined = () => undefined): number {
  if (isLeaf(tree)) return tree.value;
  const { feature, rule, left, right, cover } = tree;
  const value = known(feature);
  if (value !== undefined) return expectedValue(goesLeft(rule, value) ? left : right, known);
  return (left.cover * expectedValue(left, known) + right.cover * expectedValue(right, known)) / cover;
}

export function forEachSplit(tree: Tree, visit: (split: Split) => void): void {
  if (isLeaf(tree)) return;
  visit(tree);
  forEachSplit(tree.left, visit);
  forEachSplit(tree.right, visit);
}
