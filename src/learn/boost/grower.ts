import { hash } from "../random.js";
import type { Tree } from "../tree.js";
import { CutSearch, type NodeTotals } from "./cut-search.js";
import { markLeft, ruleOf, type Cut } from "./cut.js";
import { Histograms, type Histogram } from "./histograms.js";
import type { Objective } from "./objective.js";
import type { NodeRows, Rows } from "./rows.js";
import type { FitTask } from "./task.js";
import type { Team } from "./team.js";

interface Node extends NodeTotals {
  rows: NodeRows;
  value: number;
  split: { cut: Cut; left: Node; right: Node } | null;
}

/** A node that may still be split. */
interface Bud {
  node: Node;
  histogram: Histogram;
}

/** Leaves are multiples of this, so a float32 sum of them below 64 is exact, in any order and in any runtime. */
const LEAF_UNIT = 2 ** -18;

/** Grows trees level by level, and adds each to the rows' scores. */
export class Grower {
  readonly gains: Float64Array;
  private readonly histograms: Histograms;
  private readonly search: CutSearch;

  constructor(
    private readonly task: FitTask,
    private readonly objective: Objective,
    private readonly rows: Rows,
    private readonly team: Team,
  ) {
    this.gains = new Float64Array(task.columns.length);
    this.histograms = new Histograms(task, rows, team.ownColumns(task.columns.length));
    this.search = new CutSearch(task, objective, this.histograms.slots);
  }

  grow(seed: number): Tree {
    const { depth, leastCurvature } = this.task.settings;
    const { largestStep } = this.objective;
    const rows = this.rows.draw(seed);
    const scale = this.rows.differentiate(rows.drawn);
    this.search.beginTree(scale);
    const histogram = this.histograms.of(rows.drawn);
    const { gradient, curvature } = this.histograms.totalsOf(histogram);
    const root: Node = { rows, gradient, curvature, value: 0, lower: -largestStep, upper: largestStep, split: null };

    let buds: Bud[] = [{ node: root, histogram }];
    for (let level = 1; buds.length > 0; level++) {
      const proposals = this.task.symmetric
        ? this.search.findShared(buds, hash(seed, level))
        : buds.map((bud, at) => this.search.find(bud.node, bud.histogram, hash(seed, 2 ** level + at)));
      const cuts = this.team.agree(proposals);
      const leastToSplit = level < depth ? 2 * leastCurvature * scale : Infinity;
      buds = buds.flatMap((bud, at) => {
        const cut = cuts[at];
        // A node that gains nothing by its level's cut may still gain by the next.
        if (!cut && this.task.symmetric && level < depth) return [bud];
        if (cut) this.gains[cut.column] += cut.gain / (2 * scale);
        return this.handDown(bud.histogram, cut ? this.split(bud.node, cut) : [], leastToSplit);
      });
    }
    return this.finish(root);
  }

  private split(node: Node, cut: Cut): Node[] {
    const column = this.task.columns[cut.column];
    markLeft(cut, column, this.rows.goesLeft);
    const [leftRows, rightRows] = this.rows.divide(node.rows, cut.column);
    const child = (rows: NodeRows, gradient: number, curvature: number, value: number): Node => {
      return { rows, gradient, curvature, value, lower: node.lower, upper: node.upper, split: null };
    };
    const left = child(leftRows, cut.leftGradient, cut.leftCurvature, cut.leftValue);
    const right = child(rightRows, node.gradient - left.gradient, node.curvature - left.curvature, cut.rightValue);
    if (this.task.settings.monotone && column.monotone) {
      // No leaf on the lower side may pass any leaf on the higher.
      const [low, high] = column.monotone > 0 ? [left, right] : [right, left];
      low.upper = high.lower = (left.value + right.value) / 2;
    }
    node.split = { cut, left, right };
    return [left, right];
  }

  /** Only the smaller child's rows are summed. The larger child's histogram is what remains of the parent's. */
  private handDown(parent: Histogram, children: Node[], leastToSplit: number): Bud[] {
    if (!children.some((child) => child.curvature >= leastToSplit)) {
      this.histograms.release(parent);
      return [];
    }
    const [small, large] = children[0].rows.drawn.count <= children[1].rows.drawn.count ? children : children.reverse();
    const histogram = this.histograms.of(small.rows.drawn);
    const buds = [
      { node: small, histogram },
      { node: large, histogram: this.histograms.subtract(parent, histogram) },
    ];
    for (const bud of buds) if (bud.node.curvature < leastToSplit) this.histograms.release(bud.histogram);
    return buds.filter((bud) => bud.node.curvature >= leastToSplit);
  }

  private finish({ split, rows, value: step }: Node): Tree {
    if (!split) {
      // Adding zero turns -0, which JSON cannot hold, into 0.
      const value = Math.fround(Math.round((step * this.task.settings.rate) / LEAF_UNIT) * LEAF_UNIT) + 0;
      this.rows.addToScores(rows, value);
      return { value, cover: this.rows.countTraining(rows) };
    }
    const [left, right] = [this.finish(split.left), this.finish(split.right)];
    const feature = split.cut.column;
    const rule = ruleOf(split.cut, this.task.columns[feature]);
    return { feature, rule, cover: left.cover + right.cover, left, right };
  }
}
