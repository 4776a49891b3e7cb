import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { formatDay } from "../../src/common/calendar.js";
import { findVehicles } from "../../src/fleet/find-vehicles.js";
import { importClaims } from "../../src/ingest/import-claims.js";
import { importFiles } from "../../src/ingest/import-files.js";
import { points } from "../../src/ingest/kinds/points.js";
import { trips } from "../../src/ingest/kinds/trips.js";
import { vehicles } from "../../src/ingest/kinds/vehicles.js";
import { recordClaims, recordList } from "../../src/ingest/record-list.js";
import { loadBlocks } from "../../src/telemetry/days/block-table.js";
import { forEachCell, partOf } from "../../src/telemetry/days/cells.js";
import { verify } from "../../src/workflows/verify.js";
import { Installation } from "../support/installation.js";

const KINDS = { vehicles, trips, points };

export const TRIP = "vehicle_id,started_at,ended_at,distance_km";
export const OWNER = "vehicle_id,time_zone,policyholder_id,enrolled_on";
export const CLAIM = "claim_id,vehicle_id,occurred_on";

/** An installation whose pipeline is called in this process, and whose tables read as lines of text. */
export class Book {
  site;
  store;

  async open(site) {
    this.site = site;
    this.store = await site.store();
    return this;
  }

  async clear() {
    await this.site.sql(`DELETE FROM vehicles; DELETE FROM trips; DELETE FROM day_blocks; DELETE FROM point_days;
      DELETE FROM claim_extracts; DELETE FROM events`);
  }

  importFile(kind, path, options = {}) {
    return kind === "claims"
      ? importClaims(this.store, [path], options)
      : importFiles(this.store, KINDS[kind], [path], options);
  }

  /** Imports a file of these lines, or of these objects. */
  import(kind, rows, options = {}) {
    return this.importFile(
      kind,
      this.site.write("in.csv", typeof rows[0] === "string" ? rows.join("\n") : rows),
      options,
    );
  }

  /** What a mutation does. */
  record(kind, items, options = {}) {
    return kind === "claims" ? recordClaims(this.store, items) : recordList(this.store, KINDS[kind], items, options);
  }

  enrol(timeZone, ids = ["a"]) {
    return this.record(
      "vehicles",
      ids.map((vehicleId) => ({ vehicleId, timeZone })),
    );
  }

  async vehicle(id = "a") {
    return (await findVehicles(this.store, [id])).get(id);
  }

  /** A line for each row, with "-" for null. */
  async lines(select) {
    const { rows } = await this.store.sql.query({ text: select, rowMode: "array" });
    return rows.map((row) => row.map((value) => value ?? "-").join(" "));
  }

  trips(fields = "distance_km, status") {
    return this.lines(`SELECT ${fields} FROM trips ORDER BY vehicle_key, started_at, trip_id`);
  }

  days() {
    return this.lines(
      "SELECT date::text, round(distance_km::numeric, 3)::float8 FROM daily_totals ORDER BY vehicle_id, date",
    );
  }

  owners() {
    return this.lines("SELECT policyholder_id, enrolled_on::text FROM enrolments ORDER BY vehicle_key, ordinal");
  }

  /** The sums of each cell, under "day slot road". */
  async cells(id = "a") {
    const [blocks] = await loadBlocks(this.store, [{ key: (await this.vehicle(id)).key, from: 0, until: 40_000 }]);
    const cells = {};
    for (const block of blocks) {
      forEachCell(block, (day, cell, sums) => {
        cells[[formatDay(day), ...Object.values(partOf(cell))].join(" ")] = [...sums];
      });
    }
    return cells;
  }

  async verify() {
    expect((await verify(this.store)).differing).toEqual([]);
  }

  /** All that is stored of the driving, whatever keys the vehicles got. It must pass `verify`. */
  async contents() {
    await this.verify();
    const tables = ["enrolments", "trips", "point_days", "day_blocks"].map(
      (table) =>
        `SELECT id, (to_jsonb(${table}) - 'vehicle_key')::text FROM ${table} JOIN vehicles ON key = vehicle_key`,
    );
    return this.lines(`${tables.join(" UNION ALL ")} ORDER BY 1, 2`);
  }
}

/** A book that is empty at the start of each test of the file. */
export function useBook() {
  const book = new Book();
  beforeAll(async () => void (await book.open(await Installation.empty())));
  beforeEach(() => book.clear());
  afterAll(() => book.site.close());
  return book;
}

export function counts({ stored, unchanged, skipped, rejected }) {
  return Object.fromEntries(Object.entries({ stored, unchanged, skipped, rejected }).filter(([, count]) => count));
}

/** A mutation's items as a file's rows. */
export const asRows = (items) => JSON.parse(JSON.stringify(items));

/** Property and crash tests run this many times as long, for a soak. */
export const ROUNDS = Number(process.env.TELERISK_TEST_ROUNDS ?? 1);
