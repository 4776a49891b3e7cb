import { setImmediate as breathe } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { groupBy } from "../common/collections.js";
import type { Database } from "../store/store.js";
import { unpackLines, type Line } from "./tile-lines.js";
import { Tile } from "./tile.js";

/** About 250 MB. */
const CACHED_SEGMENTS = 1_000_000;
/** What a tile takes besides its segments. */
const OVERHEAD_SEGMENTS = 12;

/** The tiles of some maps, loaded on demand. Those that were used longest ago are forgotten. */
export class TileCache {
  private readonly tiles: LRUCache<number, Tile>;

  /** `maps` are ids, newest first. */
  constructor(
    readonly maps: readonly string[],
    maxSize = CACHED_SEGMENTS,
  ) {
    this.tiles = new LRUCache({ maxSize, sizeCalculation: ({ size }) => size + OVERHEAD_SEGMENTS });
  }

  get(number: number): Tile | undefined {
    return this.tiles.get(number);
  }

  async load({ sql }: Database, numbers: readonly number[]): Promise<Tile[]> {
    const { rows } = await sql.query<{ tile: number; map: string; lines: Buffer }>({
      name: "map-tiles",
      text: `SELECT tile, map_id AS map, lines FROM map_tiles WHERE tile = ANY($1) AND map_id = ANY($2::uuid[])
        ORDER BY array_position($2, map_id), part`,
      values: [numbers, this.maps],
    });
    const parts = groupBy(rows, ({ tile }) => tile);
    const tiles: Tile[] = [];
    for (const number of numbers) {
      const ofMaps = [...groupBy(parts.get(number) ?? [], ({ map }) => map).values()];
      const linesOf = (ofMap: typeof rows): Line[] => ofMap.flatMap(({ lines }) => unpackLines(lines));
      const tile = this.tiles.get(number) ?? new Tile(number, overlay(ofMaps.map(linesOf)));
      this.tiles.set(number, tile);
      tiles.push(tile);
      if (tile.size > 0) await breathe();
    }
    return tiles;
  }
}

/** The lines of several maps, newest first. Where two have the same segment, the newer one describes it. */
function overlay(maps: Line[][]): Line[] {
  if (maps.length < 2) return maps[0] ?? [];
  const seen = new Set<string>();
  return maps.flat().flatMap(({ points, ...roads }) => {
    const segments: Line[] = [];
    for (let at = 0; at < points.length - 2; at += 2) {
      const ends = [`${points[at]} ${points[at + 1]}`, `${points[at + 2]} ${points[at + 3]}`].sort().join();
      if (!seen.has(ends)) segments.push({ ...roads, points: points.slice(at, at + 4) });
      seen.add(ends);
    }
    return segments;
  });
}
