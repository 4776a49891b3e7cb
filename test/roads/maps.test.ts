import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { UserError } from "../../src/common/errors.js";
import { PbfFile } from "../../src/roads/osm/pbf-file.js";
import { RoadReader } from "../../src/roads/osm/read-roads.js";
import { importMap, listMaps, removeMap } from "../../src/roads/stored-maps.js";
import { findOutdated, rematch } from "../../src/workflows/rematch.js";
import { asRows, useBook } from "../ingest/book.js";
import { track } from "../telemetry/tracks.js";
import { addMap, clearMaps, COUNTY, eventsIn, legsIn, way } from "./county.js";
import { blocksOf, fileOf, headerBlock, osmFile } from "./osm.js";

const book = useBook();
beforeEach(() => clearMaps(book));

const drive = (from) =>
  track(
    10,
    [
      [4.5, 80],
      [3, 120],
    ],
    { from, readings: true },
  );
const record = (points) => book.record("points", points, { timeZone: "UTC" });
const names = async () => (await listMaps(book.store)).map(({ name }) => name);
const LEGS = ["urban 2 50 1", "extraurban 4 - 0", "highway 6 130 0"];

test("a map that comes after the points leaves what it would have before them, until it is removed", async () => {
  const points = [...drive("2024-03-01T08:00Z"), ...drive("2024-04-01T08:00Z")];
  await record(points);
  const [unmatched, { dataVersion }] = [await book.contents(), await book.vehicle()];
  const map = await addMap(book, COUNTY);
  expect([map.urbanKm, map.extraurbanKm, map.highwayKm].map((km) => +km.toFixed(1))).toEqual([8.6, 4, 6]);
  expect(await rematch(book.store)).toEqual([{ id: "a", trips: 2 }]);
  expect([await findOutdated(book.store), await legsIn(book)]).toEqual([[], [...LEGS, ...LEGS]]);
  expect((await book.vehicle()).dataVersion).toBeGreaterThan(dataVersion);

  const [late, events] = [await book.contents(), await eventsIn(book)];
  await book.clear();
  await record(points);
  expect([await book.contents(), await eventsIn(book)]).toEqual([late, events]);

  await removeMap(book.store, "county");
  await rematch(book.store);
  expect([await book.contents(), await eventsIn(book)]).toEqual([unmatched, []]);
});

test("maps of neighbouring places join up, and a new one of the same place replaces the old", async () => {
  await addMap(book, COUNTY.slice(0, 3), "south");
  await addMap(book, [way({ highway: "primary", maxspeed: "100" }, 4, 6), COUNTY[3]], "north");
  await record(
    track(450, [
      [4.5, 80],
      [3, 120],
    ]),
  );
  expect(await legsIn(book)).toEqual(["urban 2 50 0", "extraurban 4 95 0", "highway 6 130 0"]);
  expect(await addMap(book, COUNTY.slice(0, 3), "again")).toMatchObject({ name: "south", isNew: false });
  expect(await addMap(book, COUNTY)).toMatchObject({ replaced: ["north", "south"] });
  expect(await names()).toEqual(["county"]);
  expect(await book.lines("SELECT count(DISTINCT map_id) FROM map_tiles")).toEqual(["1"]);
});

describe("trips whose points were dropped", () => {
  const STARTS = ["2024-03-01T08:00Z", "2024-03-01T23:59Z", "2024-03-02T02:00Z"];
  const wallClock = (points) => asRows(points).map((row) => ({ ...row, recordedAt: row.recordedAt.replace("Z", "") }));
  const oldTrips = async () => (await book.trips("to_jsonb(trips)::text")).slice(0, 2);

  async function afterRetention() {
    await addMap(book, COUNTY);
    await book.import("points", wallClock(STARTS.flatMap(drive)), { timeZone: "UTC" });
    await book.site.sql(`DELETE FROM point_days WHERE day < '2024-03-02'; UPDATE trips SET start_latitude = NULL,
      start_longitude = NULL, end_latitude = NULL, end_longitude = NULL WHERE started_at < '2024-03-02T00:00Z'`);
    return oldTrips();
  }

  test("keep their legs and events through a new map and late points", async () => {
    const before = await afterRetention();
    await addMap(book, [way({ highway: "primary", maxspeed: "130" }, 0, 12), ...COUNTY.slice(4)], "newer");
    expect(await rematch(book.store)).toEqual([{ id: "a", trips: 1 }]);
    for (const late of [drive(STARTS[0]).slice(0, 20), drive(STARTS[1])]) await record(late);
    expect(await oldTrips()).toEqual(before);
    expect((await legsIn(book)).slice(6)).toEqual(["extraurban 12 130 0"]);
    expect(await eventsIn(book)).toEqual(["speeding 03-01 08:00 80", "speeding 03-01 23:59 80"]);
    await book.verify();
  });

  test("stay as they are when the zone is corrected", async () => {
    const before = await afterRetention();
    await book.enrol("Atlantic/Azores");
    expect(await oldTrips()).toEqual(before);
    expect(await legsIn(book)).toEqual([...LEGS, ...LEGS, ...LEGS]);
    expect(await eventsIn(book)).toEqual(
      ["03-01 08:00", "03-01 23:59", "03-02 03:00"].map((at) => `speeding ${at} 80`),
    );
    await book.verify();
  });
});

test.each([
  ["an empty file", Buffer.alloc(0), "not an OpenStreetMap PBF file"],
  ["XML", Buffer.from("<?xml version='1.0'?><osm></osm>"), "not an OpenStreetMap PBF file"],
  ["half a download", osmFile(COUNTY).subarray(0, -20), "cut short"],
  ["a history", headerBlock(["HistoricalInformation"]), "with no history"],
  ["footpaths", osmFile(COUNTY.slice(-1)), "no roads for cars"],
  ["roads without their nodes", fileOf(blocksOf(COUNTY).slice(1)), "no roads for cars"],
  ["a map past the limit", osmFile(COUNTY), "over 10 points; import its regions", 10],
])("%s is refused, and nothing is stored", async (_, bytes, message, mostPoints = undefined) => {
  await expect(importMap(book.store, book.site.write("bad.osm.pbf", bytes), { mostPoints })).rejects.toThrow(message);
  expect([await names(), await book.lines("SELECT tile FROM map_tiles")]).toEqual([[], []]);
});

test("a file with any bytes changed is read or refused", async () => {
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const spoil = (bytes, edits) =>
    edits.reduce((spoilt, [at, byte]) => spoilt.with(at % bytes.length, byte), Uint8Array.from(bytes));
  async function read(edits, layer) {
    const blocks = blocksOf(COUNTY).map((block, index) => (index === layer ? spoil(block, edits) : block));
    const file = await PbfFile.open(
      book.site.write("fuzz.pbf", layer === 2 ? spoil(fileOf(blocks), edits) : fileOf(blocks)),
    );
    try {
      for await (const part of new RoadReader(file, () => undefined).parts()) expect(part).toBeInstanceOf(Array);
    } finally {
      await file.close();
    }
  }
  const check = (edits, layer) => read(edits, layer).catch((error) => void expect(error).toBeInstanceOf(UserError));
  await fc.assert(fc.asyncProperty(changes, fc.nat(2), check), { seed: 1, numRuns: 100 });
});
