import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parseDay } from "../../src/common/calendar.js";
import { findVehicles } from "../../src/fleet/find-vehicles.js";
import { Allowance } from "../../src/ratings/driven/allowance.js";
import { starExposure } from "../../src/ratings/driven/star-exposure.js";
import { storeRoadsModel } from "../../src/ratings/roads-model.js";
import { drawSegments, starsByRule } from "../../src/simulate/roads.js";
import { Installation } from "../support/installation.js";
import { track } from "../telemetry/tracks.js";
import { codesOf } from "./support.js";

// The stars are simulated. Road 1 has none, no road has roadworks, and only cars and cyclists are rated.
const ROWS = drawSegments({ roads: 21, segmentsPerRoad: 40, seed: 1 }).map((row) => ({
  ...{ ...row, roadworks: 1, motorcycle_stars: 0, pedestrian_stars: 0 },
  ...(row.road === "sim-1-road-1" && { car_stars: 0, bicycle_stars: 0 }),
}));
const PROBLEM = "... on Problem { code message }";

let site, api, trained, beforeTraining;
const ofSegment = async (id, fields) =>
  (await api.data("pricing", `{ roadSegment(id: "${id}") { ${fields} } }`)).roadSegment;

beforeAll(async () => {
  site = await Installation.empty();
  site.write("roads.csv", ROWS);
  site.write("bare.csv", "segment_id,road,median_type\nbare,B,11\n");
  await site.json("import roads roads.csv bare.csv");
  api = await site.serve();
  beforeTraining = await api.data(
    "pricing",
    `{ roadRankings { ${PROBLEM} } roadSegment(id: "bare") { predictedStars { ${PROBLEM} } } }`,
  );
  trained = await site.json("train roads --promote");
}, 300_000);
afterAll(() => site.close());

test("the model says that it is simulated, and whom it leaves out", () => {
  expect(trained).toMatchObject({ kind: "roads", simulated: true, promoted: true, objections: [] });
  expect(trained.leftOut.map(({ roadUser }) => roadUser)).toEqual(["motorcycle", "pedestrian"]);
  expect([beforeTraining.roadRankings.code, beforeTraining.roadSegment.predictedStars.code]).toEqual([
    "NO_MODEL",
    "NO_MODEL",
  ]);
});

test("a road that was never rated gets about the stars of the rule", async () => {
  const { roadSegments } = await api.data(
    "underwriter",
    `{ roadSegments(road: "sim-1-road-1") { nodes { surveyedStars
      predictedStars { ... on PredictedStars { model { version simulated } predictions { roadUser stars } } } } } }`,
  );
  const errors = roadSegments.nodes.map(({ surveyedStars, predictedStars: { model, predictions } }, at) => {
    expect([surveyedStars, model]).toEqual([null, { version: trained.version, simulated: true }]);
    expect(predictions.map(({ roadUser }) => roadUser)).toEqual(["CAR", "BICYCLE"]);
    return Math.abs(predictions[1].stars - starsByRule("bicycle", codesOf(ROWS[at])));
  });
  expect(errors).toHaveLength(40);
  expect(errors.reduce((sum, error) => sum + error) / 40).toBeLessThan(0.5);
  expect((await ofSegment("bare", `predictedStars { ${PROBLEM} }`)).predictedStars.code).toBe("INSUFFICIENT_DATA");
});

describe("a what-if", () => {
  const { segment_id: id } = ROWS.find(({ median_type, car_stars }) => median_type === 11 && car_stars === 2);
  const ask = async (args) =>
    (
      await ofSegment(
        id,
        `whatIf(${args}) { ${PROBLEM} ... on RoadWhatIf { changes { attribute from to } effects { roadUser change } } }`,
      )
    ).whatIf;

  test("a median barrier adds stars for cars, and none for cyclists, as in the rule", async () => {
    const answer = await ask("treatments: [MEDIAN_BARRIER]");
    expect(answer.changes).toEqual([{ attribute: "median_type", from: "centre_line", to: "metal_barrier" }]);
    expect(answer.effects[0].change).toBeGreaterThan(0.7);
    expect(Math.abs(answer.effects[1].change)).toBeLessThan(0.2);
    expect(await ask('changes: [{ attribute: "Median type", value: "Metal barrier" }]')).toEqual(answer);
    expect(await ask('changes: [{ attribute: "median_type", code: 1 }]')).toEqual(answer);
  });

  test.each([
    ['attribute: "median_typo", code: 1', "UNKNOWN_FACTOR", /nearest is median_type/],
    ['attribute: "speed_limit", value: "40"', "UNKNOWN_STATE", /40_kmh/],
    ['attribute: "grade", code: 2', "UNKNOWN_STATE", /1, 4, 5/],
    ['attribute: "roadworks", value: "major"', "INSUFFICIENT_DATA", /no segment with roadworks major/],
    ['attribute: "speed_limit", value: "150_kmh"', "INSUFFICIENT_DATA", /speed_limit 150_kmh/],
  ])("%s is %s", async (change, code, message) => {
    expect(await ask(`changes: [{ ${change} }]`)).toEqual({ code, message: expect.stringMatching(message) });
  });
});

test("the rankings are served to staff only", async () => {
  const query = `{ roadRankings { ... on RoadRankings { overall { attribute points } users { roadUser methods { method attributes { points } } } } } }`;
  const { overall, users } = (await api.data("pricing", query)).roadRankings;
  expect(overall).toEqual(trained.ranking);
  expect(overall[0].attribute).toBe("speed_limit");
  expect(users[0].methods.map(({ attributes }) => attributes[0].points)).toEqual([30, 30, 30, 30, 30]);
  for (const asked of [query, "{ roadSegments { nodes { id } } }", '{ roadSegment(id: "bare") { id } }'])
    expect((await api.ask("customer:someone", asked)).errors[0].extensions.code).toBe("FORBIDDEN");
});

test("a model is reported on, exported and imported, and refused if it is damaged", async () => {
  await site.json(`models report ${trained.version} --out report.html`);
  const page = readFileSync(join(site.folder, "report.html"), "utf8");
  expect(page).toContain("Simulated data.");
  expect(page.match(/<svg/g)).toHaveLength(1 + 2 * 7);
  await site.json(`models export ${trained.version} --out model.zip`);
  expect(await site.json("models import model.zip")).toMatchObject({ version: trained.version });

  const files = unzipSync(readFileSync(join(site.folder, "model.zip")));
  const store = async (file) => storeRoadsModel(await site.store(), file);
  await expect(store(zipSync({ ...files, "car.onnx": files["bicycle.onnx"] }))).rejects.toThrow(
    "fails its own test vectors",
  );
  await expect(store(zipSync({ ...files, "car.onnx": files["car.onnx"].with(5_000, 255) }))).rejects.toThrow("damaged");
  await expect(store(zipSync({ "car.onnx": files["car.onnx"] }))).rejects.toThrow("model.json is missing");
  await expect(store(Buffer.from("no zip"))).rejects.toThrow("cannot be read as a zip");
});

describe("a vehicle's distance by stars", () => {
  const FIELDS = `${PROBLEM} ... on StarExposure { lowStarShare distanceKm ratedKm predictedKm simulated }`;
  const query = (id, days = 'to: "2024-03-10"') => `{ vehicle(id: "${id}") { starExposure(${days}) { ${FIELDS} } } }`;
  const exposureOf = async (id, who = "pricing") => (await api.data(who, query(id))).vehicle.starExposure;

  beforeAll(async () => {
    // 4 km north from 46° N with no ends given: 1 km each of 1, 2, 4 and 5 stars. A one-star road crosses it.
    const along = Array.from(
      { length: 41 },
      (_, at) => `north,${at / 10},${46 + at / 1111.9508},9,${[1, 2, 4, 5, 5][Math.floor(at / 10)]}`,
    );
    const across = [0, 1, 2].map((at) => `east,${at / 10},46.03,${8.9987 + 0.0013 * at},1`);
    site.write("placed.csv", ["road,distance_km,latitude,longitude,car_stars", ...along, ...across].join("\n"));
    const drive = (vehicle_id, seconds, minutes, start) =>
      track(seconds, [[minutes, 60]], start).map(({ recordedAt, latitude, longitude }) => {
        return { vehicle_id, recorded_at: recordedAt.toISOString(), latitude, longitude };
      });
    const surveyed = { latitude: 46, longitude: 9.0001 };
    site.write("points.csv", [
      ...[drive("dense", 1, 6, surveyed), drive("thin", 15, 6, surveyed), drive("sparse", 60, 6, surveyed)].flat(),
      ...[
        drive("beside", 1, 6, { latitude: 46, longitude: 9.001 }),
        drive("unrated", 1, 4),
        drive("sold", 1, 3, surveyed),
      ].flat(),
    ]);
    site.write(
      "owners.csv",
      "vehicle_id,time_zone,policyholder_id,enrolled_on\nsold,UTC,seller,2024-01-01\nsold,UTC,buyer,2024-03-05\n",
    );
    for (const command of ["roads placed.csv", "vehicles owners.csv", "points points.csv --time-zone UTC"])
      await site.json(`import ${command}`);
  }, 120_000);

  test.each(["dense", "thin"])("with %s points, half of the rated 4 km is on one- and two-star roads", async (id) => {
    expect(await exposureOf(id)).toEqual({
      ...{ lowStarShare: expect.closeTo(0.5, 1.7), ratedKm: expect.closeTo(4, 1), distanceKm: expect.closeTo(6, 1) },
      ...{ predictedKm: 0, simulated: false },
    });
  });

  test.each(["sparse", "beside"])("%s points are placed on no segment", async (id) => {
    expect((await exposureOf(id)).code).toBe("INSUFFICIENT_DATA");
  });

  test("segments with no stars get the model's", async () => {
    expect(await exposureOf("unrated")).toMatchObject({ predictedKm: expect.closeTo(4, 1), simulated: true });
  });

  test("a new holder sees no earlier driving", async () => {
    expect((await exposureOf("sold")).lowStarShare).toBeCloseTo(2 / 3, 1);
    expect((await exposureOf("sold", "customer:buyer")).code).toBe("INSUFFICIENT_DATA");
  });

  test("a request whose vehicles together take too much work is refused", async () => {
    const [store, allowance] = [await site.store(), new Allowance()];
    const vehicle = (await findVehicles(store, ["dense"])).get("dense");
    const days = { from: parseDay("2024-03-01"), until: parseDay("2024-03-02") };
    const ask = () => starExposure(store, { vehicle, days, roadUser: "car" }, async () => null, allowance);
    allowance.spend(995_000, "point");
    expect((await ask()).ratedKm).toBeCloseTo(4, 1);
    await expect(ask()).rejects.toThrow("ask for fewer days or vehicles");
  });

  test("a long span is refused", async () => {
    const { errors } = await api.ask("pricing", query("dense", 'from: "2024-01-01", to: "2024-12-31"'));
    expect(errors[0].message).toBe("That is 366 days; ask for 92 at most.");
  });
});
