import type { Database } from "../../store/store.js";
import { forTilesNear, METRES_A_UNIT, metresAcross, southOf, TILE, westOf } from "../grid.js";
import type { TileCache } from "../tile-cache.js";
import type { Spot, Tile, Vertex } from "../tile.js";

const MOST_HELD_TILES = 1000;

/**
 * The tiles that one match has used, held so that the cache cannot change the graph under it. Looking things up never
 * waits: a tile that is not at hand is noted, and the caller does its step again after `loadMissing`.
 */
export class Region {
  private readonly held = new Map<number, Tile>();
  private readonly missing = new Set<number>();

  constructor(
    private readonly database: Database,
    private readonly cache: TileCache,
  ) {}

  get isIncomplete(): boolean {
    return this.missing.size > 0;
  }

  /** With their neighbours, which would most likely be missed next. */
  async loadMissing(): Promise<void> {
    for (const tile of [...this.missing]) {
      forTilesNear(westOf(tile), southOf(tile), TILE, TILE, (neighbour) => this.tile(neighbour));
    }
    for (const tile of await this.cache.load(this.database, [...this.missing])) this.held.set(tile.number, tile);
    this.missing.clear();
  }

  /** Lets go of what a long trip has left behind. */
  moveOnFrom(states: readonly { spot: Spot | null }[]): void {
    if (this.held.size <= MOST_HELD_TILES) return;
    this.held.clear();
    for (const { spot } of states) if (spot) this.held.set(spot.tile.number, spot.tile);
  }

  /** One for each edge within reach, in no order. */
  spotsNear(x: number, y: number, reachM: number): Spot[] {
    const spots: Spot[] = [];
    forTilesNear(x, y, reachM / metresAcross(y), reachM / METRES_A_UNIT, (tile) =>
      this.tile(tile)?.findSpots(x, y, reachM, spots),
    );
    return spots;
  }

  /** The vertices that other tiles have at the same place as one on a border. */
  forEachTwin(vertex: Vertex, visit: (twin: Vertex) => void): void {
    forTilesNear(vertex.x, vertex.y, 0.5, 0.5, (tile) => {
      const twin = this.tile(tile)?.vertexAt(vertex.x, vertex.y);
      if (twin && twin !== vertex) visit(twin);
    });
  }

  private tile(number: number): Tile | undefined {
    let tile = this.held.get(number);
    if (tile) return tile;
    tile = this.cache.get(number);
    if (tile) this.held.set(number, tile);
    else this.missing.add(number);
    return tile;
  }
}
