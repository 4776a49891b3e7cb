import { poissonOfOne } from "../random.js";
import { arena, rowKernel } from "./kernels.js";
import type { Objective } from "./objective.js";
import type { FitTask } from "./task.js";

/** A stretch of the list of rows, by its address. */
export interface Span {
  address: number;
  count: number;
}

/** A node's rows: those that the tree learns from, and those that it only scores. */
export interface NodeRows {
  drawn: Span;
  passed: Span;
}

const ALWAYS_DRAWN = 2 ** 16;

/** The rows of one fit in the kernels' memory, numbered afresh: first the training rows, then the test rows. */
export class Rows {
  /** Each column's bins. */
  readonly bins: Uint8Array[];
  readonly scores: Float32Array;
  readonly gradients: Int32Array;
  /** For each bin, whether `divide` sends it left. */
  readonly goesLeft = arena.allocate(Uint8Array, 256);
  private readonly list: Int32Array;
  private readonly spare: Int32Array;
  /** The scores that a tree corrects. In a forest they stay 0. */
  private readonly corrected: Float32Array;
  private readonly given: Float32Array;
  private readonly weights: Float32Array;
  private readonly groups: Int32Array;
  private readonly drawLimits: Int32Array;

  constructor(
    private readonly task: FitTask,
    private readonly objective: Objective,
  ) {
    const { train, test, columns, outcomes, bagged } = task;
    const count = train.length + test.length;
    const floats = (): Float32Array => arena.allocate(Float32Array, count);
    const integers = (): Int32Array => arena.allocate(Int32Array, count);
    [this.scores, this.given, this.weights] = [floats(), floats(), floats()];
    this.corrected = bagged ? floats() : this.scores;
    [this.list, this.groups, this.drawLimits] = [integers(), integers(), integers()];
    this.spare = arena.allocate(Int32Array, 2 * count);
    this.gradients = arena.allocate(Int32Array, 2 * count);
    this.bins = columns.map(({ bins }) => gather(bins, task, arena.allocate(Uint8Array, count)));

    train.forEach((row, at) => {
      this.given[at] = objective.given[row];
      this.groups[at] = outcomes.group[row];
      this.weights[at] = objective.weightOf(row);
      this.drawLimits[at] = Math.round(ALWAYS_DRAWN * objective.drawShareOf(row));
    });
  }

  /** Brings some rows' derivatives up to date with the scores, and returns the factor by which they are scaled. */
  differentiate({ address, count }: Span): number {
    return this.objective.differentiate(
      address,
      count,
      this.task.base,
      this.corrected.byteOffset,
      this.given.byteOffset,
      this.weights.byteOffset,
      this.spare.byteOffset,
      this.gradients.byteOffset,
    );
  }

  /** The rows of a new tree's root. */
  draw(seed: number): NodeRows {
    const all = { address: this.list.byteOffset, count: this.list.length };
    const [drawn, passed] = cut(all, this.listDrawnFirst(all, seed));
    return { drawn, passed };
  }

  divide(rows: NodeRows, column: number): [NodeRows, NodeRows] {
    const [drawn, passed] = [this.partition(rows.drawn, column), this.partition(rows.passed, column)];
    return [
      { drawn: drawn[0], passed: passed[0] },
      { drawn: drawn[1], passed: passed[1] },
    ];
  }

  addToScores({ drawn, passed }: NodeRows, value: number): void {
    rowKernel.addToScores(drawn.address, drawn.count, this.scores.byteOffset, value);
    rowKernel.addToScores(passed.address, passed.count, this.scores.byteOffset, value);
  }

  /** Test rows stand last in a span, and leave no mark on a model. */
  countTraining({ drawn, passed }: NodeRows): number {
    const start = (passed.address - this.list.byteOffset) / 4;
    let [low, high] = [0, passed.count];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.list[start + middle] < this.task.train.length) low = middle + 1;
      else high = middle;
    }
    return drawn.count + low;
  }

  private listDrawnFirst({ address, count }: Span, seed: number): number {
    const { bagged, settings, train } = this.task;
    if (bagged) this.bootstrap(seed);
    else if (settings.rowShare === 1) {
      rowKernel.listAll(address, count);
      return train.length;
    }
    const { groups, drawLimits, spare } = this;
    return rowKernel.sample(address, count, groups.byteOffset, drawLimits.byteOffset, seed, spare.byteOffset);
  }

  /** How often a sample with replacement draws a row is all but Poisson, and becomes the row's weight. */
  private bootstrap(seed: number): void {
    for (let at = 0; at < this.task.train.length; at++) {
      this.weights[at] = poissonOfOne(~seed, at);
      this.drawLimits[at] = this.weights[at] > 0 ? ALWAYS_DRAWN : 0;
    }
  }

  private partition(span: Span, column: number): [Span, Span] {
    const { bins, goesLeft, spare } = this;
    const { address, count } = span;
    return cut(
      span,
      rowKernel.partition(address, count, bins[column].byteOffset, goesLeft.byteOffset, spare.byteOffset),
    );
  }
}

function cut({ address, count }: Span, first: number): [Span, Span] {
  return [
    { address, count: first },
    { address: address + 4 * first, count: count - first },
  ];
}

function gather(bins: Uint8Array, { train, test }: FitTask, out: Uint8Array): Uint8Array {
  for (let at = 0; at < train.length; at++) out[at] = bins[train[at]];
  for (let at = 0; at < test.length; at++) out[train.length + at] = bins[test[at]];
  return out;
}
