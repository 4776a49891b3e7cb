import { Decimal } from "decimal.js";
import { mapPair, type Pair } from "../../learn/validation/head-to-head.js";
import type { Adjustment } from "../../pricing/adjustment.js";
import { MovementTally, type Movement } from "../compare/movement.js";

export interface PremiumTotals {
  vehicles: number;
  basePremium: string;
  /** Under the plan that it would replace. */
  before: string;
  after: string;
}

/** What a plan does to the enrolled vehicles, with no cap at renewal. */
export interface Impact {
  payMore: number;
  payLess: number;
  paySame: number;
  atLargestDiscount: number;
  atLargestSurcharge: number;
  movement: Movement;
  /** The rated vehicles in each step of 0.025 that holds any, from its lower end. */
  factors: { from: number; to: number; before: number; after: number }[];
  /** Of those that have a base premium. */
  rated: PremiumTotals;
  all: PremiumTotals;
}

const STEPS_IN_ONE = 40;

class Totals {
  private vehicles = 0;
  private sums = [new Decimal(0), new Decimal(0), new Decimal(0)];

  add({ candidate, incumbent }: Pair<Adjustment>): void {
    if (candidate.basePremium === null) return;
    const amounts = [candidate.basePremium, incumbent.premium!, candidate.premium!];
    this.sums = this.sums.map((sum, index) => sum.plus(amounts[index]));
    this.vehicles++;
  }

  read(): PremiumTotals {
    const [basePremium, before, after] = this.sums.map((sum) => sum.toFixed(2));
    return { vehicles: this.vehicles, basePremium, before, after };
  }
}

export class ImpactTally {
  private readonly counts = { payMore: 0, payLess: 0, paySame: 0, atLargestDiscount: 0, atLargestSurcharge: 0 };
  private readonly movement = new MovementTally();
  private readonly steps = new Map<number, { before: number; after: number }>();
  private readonly rated = new Totals();
  private readonly all = new Totals();

  add(vehicleId: string, adjustments: Pair<Adjustment>): void {
    const factors = mapPair(adjustments, ({ factor }) => Number(factor));
    const change = factors.candidate - factors.incumbent;
    this.counts[change > 0 ? "payMore" : change < 0 ? "payLess" : "paySame"]++;
    this.movement.add(vehicleId, factors);
    this.all.add(adjustments);

    const { notRated, caps } = adjustments.candidate;
    if (notRated) return;
    this.rated.add(adjustments);
    if (caps[0]) this.counts[caps[0].kind === "largest-discount" ? "atLargestDiscount" : "atLargestSurcharge"]++;
    this.stepOf(factors.incumbent).before++;
    this.stepOf(factors.candidate).after++;
  }

  read(): Impact {
    const factors = [...this.steps]
      .sort(([a], [b]) => a - b)
      .map(([step, counts]) => ({ from: step / STEPS_IN_ONE, to: (step + 1) / STEPS_IN_ONE, ...counts }));
    return {
      ...this.counts,
      movement: this.movement.movement,
      factors,
      rated: this.rated.read(),
      all: this.all.read(),
    };
  }

  private stepOf(factor: number): { before: number; after: number } {
    const step = Math.floor(factor * STEPS_IN_ONE + 1e-9);
    if (!this.steps.has(step)) this.steps.set(step, { before: 0, after: 0 });
    return this.steps.get(step)!;
  }
}
