import FlatQueue from "flatqueue";
import { lengthOf } from "../geometry.js";
import { METRES_A_UNIT, metresAcross, unitsEast } from "../grid.js";
import type { Road } from "../road.js";
import type { Spot, Vertex } from "../tile.js";
import type { Hop } from "./hops.js";
import { BEAM, CLOSE_M, costOfSpot, LONGEST_HOP_M, REACH_M, SPARSE_REACH_M, Travel, USUAL_REACH_M } from "./model.js";
import type { Region } from "./region.js";

/** A link in the likeliest way to somewhere. One with no vertex ends a hop, and is a state of the model. */
export interface Step {
  previous: Step | null;
  /** Null off the map. */
  road: Road | null;
  metres: number;
  /** Since the start of the hop. */
  hopM: number;
  /** Of the whole way. */
  cost: number;
  vertex: Vertex | null;
  spot: Spot | null;
  /** Of a state: every spot near its fix. */
  rivals: readonly Spot[];
}

const MOST_SPOTS = 10;
const NO_SPOTS: readonly Spot[] = [];

const queue = new FlatQueue<Step>();
let searches = 0;

/**
 * One step of Viterbi's algorithm: from the states before a hop, best first, to those after it. The costs of a way add
 * up along it, so one A* search from all the old states at once finds the best way to each new one.
 */
export function advance(states: readonly Step[], hop: Hop, region: Region): Step[] {
  const travel = new Travel(hop);
  const previous = states[0] ?? null;
  const cost = previous ? previous.cost + travel.offTheMap : 0;
  const rivals = spotsOf(hop, region);
  const offTheMap = (spot: Spot | null): Step => ({
    previous,
    road: null,
    metres: 0,
    hopM: 0,
    cost,
    vertex: null,
    spot,
    rivals,
  });

  const arrivals = rivals.map(offTheMap);
  if (arrivals.length === 0) return [offTheMap(null)];
  if (hop.metres <= LONGEST_HOP_M) new Search(hop, travel, arrivals).run(states, region);
  for (const arrival of arrivals) arrival.cost += costOfSpot(arrival.spot!, hop);
  keepBest(arrivals, (arrival) => arrival.cost, BEAM);
  return arrivals;
}

function spotsOf(hop: Hop, region: Region): Spot[] {
  let spots = region.spotsNear(hop.x, hop.y, USUAL_REACH_M);
  if (!spots.some(({ awayM }) => awayM <= CLOSE_M)) spots = region.spotsNear(hop.x, hop.y, REACH_M);
  if (spots.length === 0 && (!hop.isDense || hop.last === 0)) spots = region.spotsNear(hop.x, hop.y, SPARSE_REACH_M);
  keepBest(spots, (spot) => spot.awayM, REACH_M);
  return spots;
}

/** Sorts by insertion, which for so few is much faster than `sort`, and drops those far behind the first. */
function keepBest<Item>(items: Item[], costOf: (item: Item) => number, margin: number): void {
  for (let next = 1; next < items.length; next++) {
    const item = items[next];
    let slot = next;
    for (; slot > 0 && costOf(items[slot - 1]) > costOf(item); slot--) items[slot] = items[slot - 1];
    items[slot] = item;
  }
  while (items.length > MOST_SPOTS || (items.length > 1 && costOf(items.at(-1)!) > costOf(items[0]) + margin)) {
    items.pop();
  }
}

function hopAfter(previous: Step, metres: number): number {
  return previous.vertex ? previous.hopM + metres : metres;
}

/** Lowers the cost of each arrival to that of the best way by road. */
class Search {
  private readonly number = (searches = (searches % 2 ** 30) + 1);
  private readonly across: number;
  private readonly furthestSpotM: number;
  /** No way that costs more than this can matter. */
  private bound: number;

  constructor(
    private readonly hop: Hop,
    private readonly travel: Travel,
    private readonly arrivals: readonly Step[],
  ) {
    this.across = metresAcross(hop.y);
    this.furthestSpotM = arrivals[arrivals.length - 1].spot!.awayM;
    this.bound = arrivals[0].cost;
  }

  run(states: readonly Step[], region: Region): void {
    for (const state of states) if (state.spot) this.leave(state, state.spot);
    while (queue.length > 0 && queue.peekValue()! < this.bound) {
      const step = queue.pop()!;
      const vertex = step.vertex!;
      if (step.cost > vertex.cost) continue;
      for (const arrival of this.arrivals) {
        const { edge, alongM } = arrival.spot!;
        if (edge.from === vertex) this.arrive(arrival, step, edge.forward, alongM);
        if (edge.to === vertex) this.arrive(arrival, step, edge.backward, edge.metres - alongM);
      }
      for (const edge of vertex.edges) {
        if (edge.from === vertex) this.reach(edge.to, step, edge.forward, edge.metres);
        else this.reach(edge.from, step, edge.backward, edge.metres);
      }
      if (vertex.isOnBorder) region.forEachTwin(vertex, (twin) => this.reach(twin, step, step.road!, 0));
    }
    queue.clear();
  }

  private leave(state: Step, { edge, alongM }: Spot): void {
    this.reach(edge.to, state, edge.forward, edge.metres - alongM);
    this.reach(edge.from, state, edge.backward, alongM);
    for (const arrival of this.arrivals) {
      if (arrival.spot!.edge !== edge) continue;
      const metres = arrival.spot!.alongM - alongM;
      this.arrive(arrival, state, metres >= 0 ? edge.forward : edge.backward, Math.abs(metres));
    }
  }

  private reach(vertex: Vertex, previous: Step, road: Road, metres: number): void {
    const cost = previous.cost + this.travel.along(road, metres);
    if (vertex.search === this.number && vertex.cost <= cost) return;
    const { x, y } = this.hop;
    const toGoM = lengthOf(unitsEast(vertex.x, x) * this.across, (y - vertex.y) * METRES_A_UNIT) - this.furthestSpotM;
    const least = cost + Math.max(toGoM, 0) * this.travel.perMetre;
    if (least >= this.bound) return;
    vertex.search = this.number;
    vertex.cost = cost;
    queue.push(
      { previous, road, metres, hopM: hopAfter(previous, metres), cost, vertex, spot: null, rivals: NO_SPOTS },
      least,
    );
  }

  private arrive(arrival: Step, previous: Step, road: Road, metres: number): void {
    const hopM = hopAfter(previous, metres);
    const cost = previous.cost + this.travel.along(road, metres) + this.travel.shortfall(hopM);
    if (cost >= arrival.cost) return;
    arrival.hopM = hopM;
    arrival.previous = previous;
    arrival.road = road;
    arrival.metres = metres;
    arrival.cost = cost;
    let dearest = 0;
    for (const other of this.arrivals) dearest = Math.max(dearest, other.cost);
    this.bound = Math.min(this.bound, dearest, cost + costOfSpot(arrival.spot!, this.hop) + BEAM);
  }
}
