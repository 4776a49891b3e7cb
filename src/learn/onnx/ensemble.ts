// Trees to and from the parallel lists of ONNX's TreeEnsembleRegressor, in depth-first order. It has no test for a
// set, so a split on categories is a chain of equalities that all lead to the one left child.
//
// The regressor sees categories negated. Later versions of ONNX Runtime try to merge chains that test for 1 to 32,
// and in a deep tree that takes time exponential in the depth.
import { MOST_DEPTH } from "../boost/settings.js";
import { isLeaf, type Rule, type Tree } from "../tree.js";

export interface Ensemble {
  nodes_treeids: number[];
  nodes_nodeids: number[];
  nodes_featureids: number[];
  nodes_modes: string[];
  nodes_values: number[];
  nodes_truenodeids: number[];
  nodes_falsenodeids: number[];
  nodes_missing_value_tracks_true: number[];
  target_treeids: number[];
  target_nodeids: number[];
  target_ids: number[];
  target_weights: number[];
}

export function toEnsemble(trees: Tree[]): Ensemble {
  const lists: Ensemble = {
    ...{ nodes_treeids: [], nodes_nodeids: [], nodes_featureids: [], nodes_modes: [], nodes_values: [] },
    ...{ nodes_truenodeids: [], nodes_falsenodeids: [], nodes_missing_value_tracks_true: [] },
    ...{ target_treeids: [], target_nodeids: [], target_ids: [], target_weights: [] },
  };
  trees.forEach((tree, treeId) => addTree(lists, tree, treeId));
  return lists;
}

function addTree(lists: Ensemble, tree: Tree, treeId: number): void {
  const first = lists.nodes_modes.length;
  const nextId = (): number => lists.nodes_modes.length - first;

  function addNode(mode: string, feature = 0, value = 0, missingLeft = false): number {
    const id = nextId();
    lists.nodes_treeids.push(treeId);
    lists.nodes_nodeids.push(id);
    lists.nodes_featureids.push(feature);
    lists.nodes_modes.push(mode);
    lists.nodes_values.push(value);
    lists.nodes_truenodeids.push(0);
    lists.nodes_falsenodeids.push(mode === "LEAF" ? 0 : id + 1);
    lists.nodes_missing_value_tracks_true.push(+missingLeft);
    return id;
  }

  function add(node: Tree): void {
    if (isLeaf(node)) {
      lists.target_treeids.push(treeId);
      lists.target_nodeids.push(addNode("LEAF"));
      lists.target_ids.push(0);
      lists.target_weights.push(node.value);
      return;
    }
    const { feature, rule } = node;
    const tests =
      "categories" in rule
        ? rule.categories.map((category) => addNode("BRANCH_EQ", feature, -category))
        : [addNode("BRANCH_LEQ", feature, rule.threshold, rule.missingLeft)];
    for (const test of tests) lists.nodes_truenodeids[first + test] = nextId();
    add(node.left);
    lists.nodes_falsenodeids[first + tests.at(-1)!] = nextId();
    add(node.right);
  }
  add(tree);
}

/** The leaves' covers, in the order of `target_weights`. */
export function leafCovers(trees: Tree[]): number[] {
  const covers: number[] = [];
  const add = (node: Tree): unknown => (isLeaf(node) ? covers.push(node.cover) : [node.left, node.right].map(add));
  trees.forEach(add);
  return covers;
}

/** Goes by the nodes' order and never follows their links, so a damaged list cannot lead it in a circle. */
export function fromEnsemble(lists: Ensemble, covers: number[]): Tree[] {
  const { nodes_modes: modes, nodes_values: values, nodes_truenodeids: lefts } = lists;
  let [at, leaves] = [0, 0];

  function readRule(): Rule {
    const start = at++;
    if (modes[start] !== "BRANCH_EQ") {
      return { threshold: values[start], missingLeft: lists.nodes_missing_value_tracks_true[start] === 1 };
    }
    while (modes[at] === "BRANCH_EQ" && lefts[at] === lefts[start]) at++;
    return { categories: values.slice(start, at).map(Math.abs) };
  }

  function read(depth: number): Tree {
    if (at >= modes.length || depth > MOST_DEPTH) throw new RangeError("A tree does not end.");
    if (modes[at] === "LEAF") {
      at++;
      return { value: lists.target_weights[leaves], cover: covers[leaves++] };
    }
    const [feature, rule, left, right] = [lists.nodes_featureids[at], readRule(), read(depth + 1), read(depth + 1)];
    return { feature, rule, cover: left.cover + right.cover, left, right };
  }

  const trees: Tree[] = [];
  while (at < modes.length) trees.push(read(0));
  if (leaves !== covers.length) throw new RangeError("The covers are not those of the leaves.");
  return trees;
}
