import { uniform } from "../../src/learn/random.js";

/** Random choices that a seed repeats. */
export function chance(seed) {
  let draws = 0;
  const below = (limit) => Math.floor(uniform(seed, draws++) * limit);
  const shuffled = (items) =>
    items
      .map((item) => [below(2 ** 30), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  return { below, shuffled, pick: (items) => items[below(items.length)] };
}

export const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** A mutation's trips, of whole minutes, within some days of an instant. Many overlap if the days are few. */
export function randomTrips({ below, pick }, count, { vehicles = ["a"], from = "2024-03-28T00:00Z", days = 8 } = {}) {
  return Array.from({ length: count }, (_, index) => {
    const start = Date.parse(from) + below(days * 1440) * 60_000;
    const minutes = 1 + below(pick([30, 30, 300, 2000]));
    return {
      vehicleId: pick(vehicles),
      tripId: `t${index}`,
      startedAt: new Date(start),
      endedAt: new Date(start + minutes * 60_000),
      distanceKm: (minutes * (1 + below(20))) / 10,
      roadType: pick(["urban", "extraurban", "highway", "unknown"]),
      avgInstantSpeedKmh: pick([null, 30, 75]),
      speedLimitKmh: pick([null, 50]),
      speedingCount: below(4),
    };
  });
}
