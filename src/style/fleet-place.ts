import { LRUCache } from "lru-cache";
import type { Day } from "../common/calendar.js";
import { Problem } from "../common/problem.js";
import { findVehicles } from "../fleet/find-vehicles.js";
import type { Vehicle } from "../fleet/vehicle.js";
import { columnsOf, dateFrom } from "../store/sql.js";
import type { Store, Transaction } from "../store/store.js";
import { drivingStyles, type DrivingStyle } from "./driving-style.js";

export interface FleetPlace {
  percentile: number;
  comparedWith: number;
}

/** A random sample of this many gives a percentile with a standard error of 1.6 at most, however large the fleet. */
const MOST_PEERS = 1_000;

/** For each store, styles under their vehicle, its data version and the day, so that none is ever stale. */
const caches = new WeakMap<Store, LRUCache<string, DrivingStyle | Problem>>();

/** The draw depends on the id alone, so the same fleet always gives the same sample. */
export async function enterInDraw({ sql }: Transaction, vehicles: readonly Vehicle[]): Promise<void> {
  await sql.query(
    `INSERT INTO obd_vehicles (vehicle_key, draw)
     SELECT key, hashtext(id) FROM unnest($1::int[], $2::text[]) AS vehicle (key, id) ON CONFLICT DO NOTHING`,
    columnsOf(vehicles, "key", "id"),
  );
}

/** The styles on a day of the vehicles that had logs by then, or of a random sample if they are many. */
export async function fleetStyles(store: Store, asOf: Day): Promise<DrivingStyle[]> {
  const cache = caches.get(store) ?? new LRUCache({ max: 20 * MOST_PEERS });
  caches.set(store, cache);
  const { rows: peers } = await store.sql.query<Pick<Vehicle, "key" | "id" | "dataVersion">>(
    `SELECT key, id, data_version AS "dataVersion" FROM obd_vehicles JOIN vehicles ON key = vehicle_key
     WHERE (SELECT day FROM obd_drives WHERE vehicle_key = key ORDER BY started_at LIMIT 1) < ${dateFrom("$1::int")}
     ORDER BY draw LIMIT $2`,
    [asOf, MOST_PEERS],
  );
  const nameOf = ({ key, dataVersion }: (typeof peers)[number]): string => `${key} ${dataVersion} ${asOf}`;
  const known = peers.map((peer) => cache.get(nameOf(peer)));
  const unknownIds = peers.filter((_, index) => !known[index]).map(({ id }) => id);
  const vehicles = unknownIds.length > 0 ? [...(await findVehicles(store, unknownIds)).values()] : [];
  const fresh = await drivingStyles(
    store,
    vehicles.map((vehicle) => ({ vehicle, asOf })),
  );
  vehicles.forEach((vehicle, index) => cache.set(nameOf(vehicle), fresh[index]));
  return [...known, ...fresh].flatMap((style) => (!style || style instanceof Problem ? [] : style));
}

/** Null if the vehicle, or every other, has no such index. */
export function placeAmong(
  fleet: readonly DrivingStyle[],
  style: DrivingStyle,
  index: "urbanAggressiveness" | "highwayAggressiveness",
): FleetPlace | null {
  const own = style[index];
  const others = fleet.filter((peer) => peer.scope.key !== style.scope.key && peer[index] !== null);
  if (own === null || others.length === 0) return null;
  const calmer = others.filter((peer) => peer[index]! < own).length;
  return { percentile: Math.floor((100 * calmer) / others.length), comparedWith: others.length };
}
