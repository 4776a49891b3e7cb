import type { Pair } from "../../learn/validation/head-to-head.js";
import { signed } from "../format.js";

/** A change is the candidate's figure over the incumbent's, less 1. */
export interface Mover extends Pair<number> {
  vehicleId: string;
  change: number;
}

/** How one figure changes over the book. */
export interface Movement {
  vehicles: number;
  /** Of the changes' sizes, whatever their signs. Null with no vehicles. */
  meanSize: number | null;
  /** A change on an edge is in the band further from 0. Null is an open end. */
  bands: { from: number | null; to: number | null; vehicles: number }[];
  /** Largest first. */
  largestRises: Mover[];
  largestFalls: Mover[];
}

const SIZES = [0.02, 0.05, 0.1, 0.2];
const EDGES = [...SIZES.map((size) => -size).reverse(), ...SIZES];
const MOVERS = 10;
/** 0.9 / 1 - 1 falls just short of 10% in binary. */
const ROUNDING = 1e-12;

/** Gathers a movement a vehicle at a time, so that nothing has to sort the book. */
export class MovementTally {
  private vehicles = 0;
  private totalSize = 0;
  private readonly counts = new Array<number>(EDGES.length + 1).fill(0);
  private readonly rises: Mover[] = [];
  private readonly falls: Mover[] = [];

  add(vehicleId: string, figures: Pair<number>): void {
    const change = figures.candidate / figures.incumbent - 1;
    const size = Math.abs(change);
    this.vehicles++;
    this.totalSize += size;
    this.counts[SIZES.length + Math.sign(change) * SIZES.filter((edge) => size + ROUNDING >= edge).length]++;

    const largest = change > 0 ? this.rises : this.falls;
    if (size <= Math.abs(largest.at(MOVERS - 1)?.change ?? 0)) return;
    largest.push({ vehicleId, ...figures, change });
    largest.sort((a, b) => Math.abs(b.change) - Math.abs(a.change)).splice(MOVERS);
  }

  get movement(): Movement {
    return {
      vehicles: this.vehicles,
      meanSize: this.vehicles > 0 ? this.totalSize / this.vehicles : null,
      bands: this.counts.map((vehicles, band) => ({
        from: EDGES[band - 1] ?? null,
        to: EDGES[band] ?? null,
        vehicles,
      })),
      largestRises: this.rises,
      largestFalls: this.falls,
    };
  }
}

export function nameOfBand({ from, to }: Movement["bands"][number]): string {
  const [low, high] = [from, to].map((edge) => edge && `${signed(100 * edge)}%`);
  return low && high ? `${low} to ${high}` : low ? `${low} or more` : `${high} or less`;
}
