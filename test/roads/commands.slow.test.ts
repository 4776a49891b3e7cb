import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Book } from "../ingest/book.js";
import { Installation } from "../support/installation.js";
import { track } from "../telemetry/tracks.js";
import { COUNTY, eventsIn, legsIn, place } from "./county.js";
import { osmFile } from "./osm.js";

const book = new Book();
const VEHICLES = ["a", "b", "c", "d"];
const LEGS = ["urban 2 50 1", "extraurban 4 - 0", "highway 6 130 0"];

beforeAll(async () => {
  await book.open(await Installation.empty());
  await book.record(
    "vehicles",
    VEHICLES.map((id) => ({ vehicleId: id, timeZone: "UTC", policyholderId: `holder-${id}` })),
  );
  const points = track(
    5,
    [
      [4.5, 80],
      [3, 120],
    ],
    { readings: true },
  );
  await book.record(
    "points",
    VEHICLES.flatMap((vehicleId) => points.map((point) => ({ ...point, vehicleId }))),
  );
  book.site.write("county.osm.pbf", osmFile(COUNTY));
});
afterAll(() => book.site.close());

test("an import of a map that is killed while it matches trips is finished by running it again", async () => {
  // It gets as far as the last vehicle, which is locked.
  await book.store.transaction(async ({ sql }) => {
    await sql.query("SELECT FROM vehicles WHERE id = 'd' FOR UPDATE");
    const run = book.site.start("import map county.osm.pbf");
    while (run.child.exitCode === null && (await eventsIn(book)).length < 3) await sleep(20);
    run.child.kill("SIGKILL");
    await run.ended;
  });
  await book.verify();
  expect((await book.site.run("maps list")).stdout).toMatch(/^county: 9 km urban, .*\n1 trip must still be matched/);
  expect(await book.site.json("import map county.osm.pbf")).toMatchObject({
    maps: [{ isNew: false }],
    rematchedTrips: 1,
  });
  expect(await legsIn(book)).toEqual(VEHICLES.flatMap(() => LEGS));
});

test("a trip gives its legs and quality to an underwriter, and its path only to its holder", async () => {
  const api = await book.site.serve();
  const query = (fields) => `{ vehicle(id: "a") { trips { nodes { ${fields} } } } }`;
  const tripFor = async (who, fields) => (await api.data(who, query(fields))).vehicle.trips.nodes;
  const summary = { startedAt: new Date("2024-03-01T06:00Z"), endedAt: new Date("2024-03-01T07:00Z"), distanceKm: 9 };
  await book.record("trips", [{ vehicleId: "a", roadType: "urban", ...summary }]);

  const legs = [
    ["URBAN", 1],
    ["EXTRAURBAN", 0],
    ["HIGHWAY", 0],
  ].map(([roadType, speedingCount]) => ({ roadType, speedingCount }));
  expect(await tripFor("underwriter", "legs { roadType speedingCount } quality { grade points matchedKm }")).toEqual([
    { legs, quality: { grade: "GOOD", points: 91, matchedKm: 12 } },
    { legs: [{ roadType: "URBAN", speedingCount: null }], quality: null },
  ]);
  const ends = [0, 12].map((km) => ({ latitude: expect.closeTo(place(km).latitude, 5), longitude: 9 }));
  expect(await tripFor("customer:holder-a", "path { latitude longitude }")).toEqual([{ path: ends }, { path: null }]);
  expect((await api.ask("underwriter", query("path { latitude }"))).errors[0].extensions.code).toBe("FORBIDDEN");
  expect((await api.data("customer:holder-b", query("path { latitude }"))).vehicle).toBeNull();

  // The server that is running learns of the change.
  expect(await book.site.json("maps remove county")).toEqual({ rematchedTrips: 4 });
  const points = track(60, [[5, 60]], { from: "2024-03-02T08:00Z" });
  await api.data(
    "ingest",
    "mutation ($points: [PointInput!]!) { recordPoints(input: { points: $points }) { stored } }",
    { points },
  );
  expect((await tripFor("admin", "roadType")).map(({ roadType }) => roadType)).toEqual(["UNKNOWN", "UNKNOWN", "URBAN"]);
});
