// Imports that strain memory: vehicles with very many rows, and few rows that reach across many stored ones.
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { DAY_MS } from "../../dist/common/calendar.js";

const START = Date.UTC(2015, 0, 1, 8);
const range = (until, from = 0) => Array.from({ length: until - from }, (_, index) => from + index);
const timeOf = (day, ms) => new Date(START + day * DAY_MS + ms).toISOString();

const LAYOUTS = {
  points: {
    header: "recorded_at,latitude,longitude,speed_kmh",
    cells: (day, second) => [timeOf(day, 1000 * second), (45 + second / 1e4).toFixed(4), 9.1, 40.5],
  },
  trips: {
    header: "trip_id,started_at,ended_at,distance_km,start_latitude,start_longitude,end_latitude,end_longitude",
    cells: (day, trip) => [
      `${day}-${trip}`,
      timeOf(day, 8e5 * trip),
      timeOf(day, 8e5 * trip + 6e5),
      4.5,
      45.1,
      9.1,
      45.12,
      9.13,
    ],
  },
  obd: {
    header: "recorded_at,speed_kmh,rpm,maf_gps,fuel_lp100km,fuel_lph,boost_kpa,manifold_kpa,power_kw,torque_nm",
    cells(day, tenth) {
      const kmh = 60 + 50 * Math.sin(tenth / 900);
      return [
        timeOf(day, 100 * tenth),
        ...[1, 30, 0.2, 0.1, 0.05, 0.5, 1.1, 0.4, 1.5].map((by) => (by * kmh).toFixed(2)),
      ];
    },
  },
};

export async function dense(site) {
  /** Each vehicle has these rows on each of these days. */
  async function store(kind, name, vehicles, days, rows) {
    const { header, cells } = LAYOUTS[kind];
    function* lines() {
      yield `vehicle_id,${header}\n`;
      for (const vehicle of range(vehicles))
        for (const day of days) yield rows.map((row) => `v${vehicle},${cells(day, row)}\n`).join("");
    }
    await pipeline(lines(), createWriteStream(join(site.folder, name)));
    const { rejected } = await site.telerisk(`import ${kind} ${name} --time-zone UTC`);
    if (rejected > 0) throw new Error(`${rejected} rows of ${name} were rejected.`);
  }

  await site.newDatabase();
  await store("points", "a-month-of-10.csv", 10, range(30), range(13_000));
  await store("points", "both-its-ends.csv", 10, [0, 29], [13_000]);
  await store("obd", "10-hz.csv", 10, range(12), range(18_000));
  await site.newDatabase();
  await store("points", "a-morning-of-1000.csv", 1_000, [0], range(5_000));
  await store("points", "ten-seconds-more.csv", 1_000, [0], range(5_010, 5_000));
  await site.newDatabase();
  await store("trips", "ten-years-of-8.csv", 8, range(3_900), range(100));
  await site.newDatabase();
  await store("trips", "two-years-of-1500.csv", 1_500, range(730), range(2));
  await store("trips", "both-their-ends.csv", 1_500, [0, 729], [2]);
}
