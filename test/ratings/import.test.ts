import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import Papa from "papaparse";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { Outcome } from "../../src/ingest/pipeline.js";
import { ATTRIBUTES, faultOf } from "../../src/ratings/attributes/catalogue.js";
import { rankingsOf } from "../../src/ratings/rankings.js";
import { importSegments } from "../../src/ratings/segments/import-segments.js";
import { screen } from "../../src/ratings/segments/screen.js";
import { trainRoads } from "../../src/ratings/training/train-roads.js";
import { dataset, describeRealData } from "../support/datasets.js";
import { Installation } from "../support/installation.js";

let site, store;
beforeAll(async () => {
  site = await Installation.empty();
  store = await site.store();
});
beforeEach(() => site.sql("TRUNCATE road_segments"));
afterAll(() => site.close());

const load = (text, options = {}) => importSegments(store, [site.write("roads.csv", text)], options);
const stored = () => site.sql("SELECT attributes, car_stars, bicycle_stars FROM road_segments ORDER BY key");

const SURVEY = `Road name,Section,Distance,Carriageway,Median type,Vehicle Star Rating Raw,Bicycle Star Rating Policy Target
A1,north,0.1,1,11,2,3
A1,north,0.1,2,2,0,3
`;

test("iRAP's headings are read, a policy target is no rating, and the same rows again change nothing", async () => {
  expect(await load(SURVEY, { dryRun: true })).toMatchObject({ stored: 2 });
  expect(await stored()).toEqual([]);
  expect(await load(SURVEY)).toMatchObject({ read: 2, stored: 2, unchanged: 0 });
  expect(await load(SURVEY)).toMatchObject({ read: 2, stored: 0, unchanged: 2 });
  expect(await stored()).toEqual([
    { attributes: { carriageway: 1, median_type: 11 }, car_stars: 2, bicycle_stars: null },
    { attributes: { carriageway: 2, median_type: 2 }, car_stars: null, bicycle_stars: null },
  ]);
  await expect(trainRoads(store)).rejects.toThrow("for car, it takes 100 rated segments, not 1;");
});

test("a later row corrects a segment: an empty cell empties, and an absent column changes nothing", async () => {
  await load(SURVEY);
  expect(await load("road,section,distance_m,median_type,bicycle_stars\na1,NORTH,100,,4\n")).toMatchObject({
    stored: 1,
  });
  expect((await stored())[0]).toEqual({ attributes: { carriageway: 1 }, car_stars: 2, bicycle_stars: 4 });
});

test("bad rows are listed with their lines, and too many of them stop the import", async () => {
  const text = `road,distance_km,latitude,longitude,end_latitude,end_longitude,speed_limit,car_stars
A,0,,,,,5,3
A,0,,,,,7,3
A,1,,,,,50,3
A,2,,,,,5,2.5
A,3,95,9,,,5,3
A,4,45,9,46,9,5,3
A,,0,0,,,5,3
A,5,,,,,fast,3
`;
  await expect(load(text)).rejects.toThrow(/Nothing was stored, as 7 of the 8 rows/);
  expect(await stored()).toEqual([]);
  await load(text, { maxRejected: 1, rejects: join(site.folder, "rejects.csv") });
  const rejects = site.read("rejects.csv");
  expect(rejects.map(({ line, reason }) => `${line} ${reason}`).join()).toBe(
    "3 BAD_VALUE,4 BAD_VALUE,5 BAD_VALUE,6 OFF_THE_GLOBE,7 IMPOSSIBLE_DISTANCE,8 MISSING_VALUE,9 BAD_NUMBER",
  );
  expect(rejects[0].message).toMatch(/^Line 2 is the same segment/);
  expect(rejects[1].message).toMatch(/speed_limit is 50, .* 5 is 50 km\/h/);
  expect(await stored()).toHaveLength(1);
});

test("any row is either accepted or rejected", () => {
  const cell = fc.oneof(fc.constant(null), fc.nat(5), fc.double({ noNaN: true, noDefaultInfinity: true }));
  const names = ["distanceKm", "startLatitude", "startLongitude", "endLatitude", "endLongitude", "carStars", "grade"];
  const row = fc.record(
    { road: fc.string(), ...Object.fromEntries(names.map((name) => [name, cell])) },
    { requiredKeys: ["road"] },
  );
  fc.assert(
    fc.property(fc.array(row), (rows) => {
      const outcome = new Outcome(rows.length);
      const accepted = screen(rows, outcome);
      expect(accepted.length + outcome.rejections.length).toBe(rows.length);
      for (const { carStars } of accepted) expect([undefined, null, 1, 2, 3, 4, 5]).toContain(carStars);
    }),
    { seed: 1 },
  );
});

describeRealData("ThaiRAP's segments", () => {
  const rowsOf = (name) => Papa.parse(readFileSync(dataset(name), "utf8"), { header: true, skipEmptyLines: true }).data;

  test("they import as they are, and training is refused for want of stars", async () => {
    const command = ["import", "roads", dataset("roads/thairap-segments.csv")];
    expect(await site.json(command)).toMatchObject({ read: 519, stored: 519, rejected: 0 });
    expect(await site.json(command)).toMatchObject({ stored: 0, unchanged: 519 });
    expect(new Set((await stored()).map(({ attributes }) => Object.keys(attributes).length))).toEqual(new Set([61]));
    const { status, stderr } = await site.run("train roads");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/no star ratings .* none of the 519 road segments/)]);
  });

  test("every code in iRAP's list is known", () => {
    const byHeading = new Map(ATTRIBUTES.map((one) => [one.heading, one]));
    const faults = rowsOf("roads/irap-codes.csv").map(({ attribute, code }) =>
      faultOf(byHeading.get(attribute), +code),
    );
    expect(new Set(faults)).toEqual(new Set([undefined]));
  });

  test("given simulated stars from a rule, the ranking finds the rule's attributes", async () => {
    const rated = rowsOf("roads/thairap-segments.csv").map((row) => {
      const hazards = [
        row["Roadside severity - passenger-side object"] >= 8,
        row["Paved shoulder - passenger-side"] >= 3,
        row["Street lighting"] === "1",
      ];
      return { ...row, car_stars: 5 - hazards.filter(Boolean).length, simulated: "yes" };
    });
    await load(rated);
    const { card } = await trainRoads(store);
    expect(card).toMatchObject({ simulated: true, objections: [], users: [{ foldedBy: "stretch" }] });
    const foremost = rankingsOf(card).overall.slice(0, 3);
    expect(foremost.map(({ attribute }) => attribute).sort()).toEqual([
      "paved_shoulder_passenger_side",
      "roadside_object_passenger_side",
      "street_lighting",
    ]);
  }, 120_000);
});
