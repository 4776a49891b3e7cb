import { createHash } from "node:crypto";
import type { Database, Transaction } from "../store/store.js";
import type { Fix } from "./geometry.js";
import { matchTrack } from "./matching/match-track.js";
import { Region } from "./matching/region.js";
import { odometerOf } from "./odometer.js";
import { Route } from "./route.js";
import { TileCache } from "./tile-cache.js";

let cache = new TileCache([]);

/** All the stored maps as one. With none, every road is unknown. */
export class RoadMap {
  constructor(
    private readonly database: Database,
    private readonly tiles: TileCache,
    /** The same whenever the same files are in use. Null with no map. */
    readonly edition: string | null,
  ) {}

  static async current(database: Database): Promise<RoadMap> {
    const { rows } = await database.sql.query<{ id: string; digest: string }>(
      "SELECT id, digest FROM maps ORDER BY imported_at DESC, id",
    );
    const ids = rows.map(({ id }) => id);
    if (ids.join() !== cache.maps.join()) cache = new TileCache(ids);
    const digests = createHash("sha256").update(rows.map(({ digest }) => digest).join());
    return new RoadMap(database, cache, ids.length > 0 ? digests.digest("hex").slice(0, 12) : null);
  }

  /** For one who stores what is matched: the maps cannot change until the transaction ends. */
  static async held(transaction: Transaction): Promise<RoadMap> {
    await transaction.sql.query("LOCK TABLE maps IN ROW SHARE MODE");
    return RoadMap.current(transaction);
  }

  /** The likeliest way that a track took. */
  async match(track: readonly Fix[]): Promise<Route> {
    const odometer = odometerOf(track);
    if (this.edition === null || track.length < 2) return Route.unknown(odometer);
    return matchTrack(track, odometer, new Region(this.database, this.tiles));
  }
}
