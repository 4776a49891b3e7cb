import { lengthOf, nearestShare } from "./geometry.js";
import { METRES_A_UNIT, metresAcross, southOf, TILE, unitsEast, westOf } from "./grid.js";
import { unpackRoad, type Road } from "./road.js";
import { SegmentIndex } from "./segment-index.js";
import type { Line } from "./tile-lines.js";

/** A junction, the end of a road, or where it leaves its tile. */
export interface Vertex {
  x: number;
  y: number;
  edges: Edge[];
  /** The next tile has a vertex at the same place. */
  isOnBorder: boolean;
  /** The last search that came here, and the least that it cost. */
  search: number;
  cost: number;
}

export interface Edge {
  from: Vertex;
  to: Vertex;
  metres: number;
  forward: Road;
  backward: Road;
}

/** The spot of an edge that is nearest to a fix. */
export interface Spot {
  tile: Tile;
  edge: Edge;
  alongM: number;
  awayM: number;
}

/** An edge has one spot for a fix, so the two sides of a hairpin must be different edges. */
const LONGEST_EDGE_M = 120;

const keyOf = (x: number, y: number): number => x * (TILE + 1) + y;

/** The road graph of one tile. Lines meet wherever they share a point, so those of separate maps join up. */
export class Tile {
  private readonly west: number;
  private readonly south: number;
  private readonly across: number;
  private readonly vertices = new Map<number, Vertex>();
  /** For each segment: the x and y of its start, those of its end, and how far along its edge it starts. */
  private readonly segments: Float32Array;
  private readonly edgeOfSegment: Edge[] = [];
  private readonly index: SegmentIndex;

  constructor(
    readonly number: number,
    lines: readonly Line[],
  ) {
    [this.west, this.south] = [westOf(number), southOf(number)];
    this.across = metresAcross(this.south + TILE / 2);
    const uses = new Map<number, number>();
    for (const { points } of lines) {
      for (let at = 0; at < points.length; at += 2) {
        const key = keyOf(points[at], points[at + 1]);
        uses.set(key, (uses.get(key) ?? 0) + 1);
      }
    }
    const segments: number[] = [];
    for (const line of lines) this.addEdges(line, uses, segments);
    this.segments = Float32Array.from(segments);
    this.index = new SegmentIndex(this.segments, 5);
  }

  /** In segments. */
  get size(): number {
    return this.edgeOfSegment.length;
  }

  vertexAt(x: number, y: number): Vertex | undefined {
    return this.vertices.get(keyOf(unitsEast(this.west, x), y - this.south));
  }

  /** Adds to `spots` one for each edge that comes within reach of a point. */
  findSpots(worldX: number, worldY: number, reachM: number, spots: Spot[]): void {
    if (this.size === 0) return;
    const { segments, across } = this;
    const x = unitsEast(this.west, worldX);
    const y = worldY - this.south;
    this.index.forEachNear(x, y, reachM / across, reachM / METRES_A_UNIT, (segment) => {
      const at = 5 * segment;
      const east = (segments[at + 2] - segments[at]) * across;
      const north = (segments[at + 3] - segments[at + 1]) * METRES_A_UNIT;
      const pointEast = (x - segments[at]) * across;
      const pointNorth = (y - segments[at + 1]) * METRES_A_UNIT;
      const share = nearestShare(east, north, pointEast, pointNorth);
      const awayM = lengthOf(pointEast - share * east, pointNorth - share * north);
      if (awayM > reachM) return;
      const edge = this.edgeOfSegment[segment];
      let slot = 0;
      while (slot < spots.length && spots[slot].edge !== edge) slot++;
      if (slot < spots.length && spots[slot].awayM <= awayM) return;
      const alongM = Math.min(segments[at + 4] + share * lengthOf(east, north), edge.metres);
      spots[slot] = { tile: this, edge, alongM, awayM };
    });
  }

  private addEdges({ points, forward, backward }: Line, uses: Map<number, number>, segments: number[]): void {
    const edgeFrom = (from: Vertex): Edge => ({
      from,
      to: from,
      metres: 0,
      forward: unpackRoad(forward),
      backward: unpackRoad(backward),
    });
    let edge = edgeFrom(this.addVertex(points[0], points[1]));
    for (let at = 2; at < points.length; at += 2) {
      const x = points[at];
      const y = points[at + 1];
      segments.push(points[at - 2], points[at - 1], x, y, edge.metres);
      this.edgeOfSegment.push(edge);
      edge.metres += lengthOf((x - points[at - 2]) * this.across, (y - points[at - 1]) * METRES_A_UNIT);
      const isLast = at === points.length - 2;
      if (!isLast && uses.get(keyOf(x, y)) === 1 && !isOnBorder(x, y) && edge.metres < LONGEST_EDGE_M) continue;
      edge.to = this.addVertex(x, y);
      edge.from.edges.push(edge);
      edge.to.edges.push(edge);
      edge = edgeFrom(edge.to);
    }
  }

  private addVertex(x: number, y: number): Vertex {
    let vertex = this.vertices.get(keyOf(x, y));
    if (!vertex) {
      vertex = { x: this.west + x, y: this.south + y, edges: [], isOnBorder: isOnBorder(x, y), search: 0, cost: NaN };
      this.vertices.set(keyOf(x, y), vertex);
    }
    return vertex;
  }
}

function isOnBorder(x: number, y: number): boolean {
  return x % TILE === 0 || y % TILE === 0;
}
