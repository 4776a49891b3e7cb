import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { dailyTrips, daysAfter, rating, RISK, sum, tripOn } from "../support/driving.js";
import { FLEET_AS_OF as AS_OF, Installation } from "../support/installation.js";

let site, api, scores;

beforeAll(async () => {
  site = await Installation.trained();
  const ids = [
    "29-days",
    "30-days",
    "99-km",
    "short",
    "long",
    "unplugged",
    "reckless",
    "careful",
    "left",
    "growing",
    "roadless",
  ];
  site.write(
    "vehicles.csv",
    ids.map((id) => ({
      vehicle_id: id,
      time_zone: "UTC",
      enrolled_on: "2025-01-01",
      withdrawn_on: id === "left" ? "2025-06-30" : "",
    })),
  );
  const lastDays = (id, count, ...rest) => dailyTrips(id, daysAfter(AS_OF, -count), count, ...rest);
  site.write("trips.csv", [
    ...lastDays("29-days", 29),
    ...lastDays("30-days", 30),
    ...lastDays("99-km", 33, 3),
    ...lastDays("short", 60),
    ...lastDays("long", 300),
    ...[...dailyTrips("unplugged", "2025-08-01", 60), ...lastDays("unplugged", 40)],
    ...Object.entries({ "03": "urban", "07": "extraurban", "13": "urban", "21": "highway" }).flatMap(
      ([hour, road_type]) =>
        lastDays("reckless", 90, 60, { road_type, speeding_count: 5 }).map((trip) => ({
          ...trip,
          started_at: trip.started_at.replace("T10:00", `T${hour}:00`),
          ended_at: trip.ended_at.replace("T11:00", `T${hour}:50`),
        })),
    ),
    ...lastDays("careful", 90, 3),
    ...dailyTrips("left", "2025-03-01", 90),
    ...lastDays("growing", 60, 5),
    ...lastDays("roadless", 60, 30, { road_type: "" }),
  ]);
  await site.json("import vehicles vehicles.csv");
  await site.json("import trips trips.csv");
  await site.json(`score --as-of ${AS_OF} --out scores.csv`);
  scores = site.read("scores.csv");
  api = await site.serve("serve --no-worker");
});
afterAll(() => site.close());

const logit = (probability) => Math.log(probability / (1 - probability));
const valuesOf = ({ attributions }, pattern) =>
  Object.fromEntries(
    attributions.filter(({ feature }) => pattern.test(feature)).map(({ feature, value }) => [feature, value]),
  );

describe("one answer everywhere", () => {
  let vehicles;
  beforeAll(async () => {
    const query = `query ($ids: [ID!]!, $asOf: Date) { vehiclesByIds(ids: $ids) {
      risk(asOf: $asOf) { ${RISK} ... on RiskAssessment { percentile themes { logOdds } } } premiumAdjustment(asOf: $asOf) { factor premium } } }`;
    vehicles = (await api.data("pricing", query, { ids: scores.map((row) => row.vehicle_id), asOf: AS_OF }))
      .vehiclesByIds;
  });

  test("score and GraphQL agree on every vehicle", () => {
    const asRow = ({ risk, premiumAdjustment: { factor, premium } }) => [
      risk.code ?? "RATED",
      risk.probability ?? 0,
      factor,
      premium ?? "",
    ];
    expect(vehicles.map(asRow)).toEqual(
      scores.map(({ status, probability, factor, premium }) => [
        status,
        expect.closeTo(+probability, 12),
        factor,
        premium,
      ]),
    );
    expect(scores.filter(({ status }) => status === "RATED").length).toBeGreaterThan(300);
  });

  test("attributions and themes add up to the log-odds, largest first", () => {
    for (const { risk } of vehicles.filter(({ risk }) => !risk.code)) {
      const sizes = risk.attributions.map(({ logOdds }) => Math.abs(logOdds));
      expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
      for (const parts of [risk.attributions, risk.themes]) {
        expect(risk.baseLogOdds + sum(parts.map(({ logOdds }) => logOdds))).toBeCloseTo(logit(risk.probability), 6);
      }
    }
  });

  test("a percentile is the share of the book that is safer", () => {
    const book = vehicles
      .filter(({ risk }, row) => !risk.code && scores[row].vehicle_id.startsWith("sim"))
      .map(({ risk }) => risk);
    for (const { probability, percentile } of book) {
      const safer = (100 * book.filter((other) => other.probability < probability).length) / book.length;
      expect(Math.abs(percentile - safer)).toBeLessThan(1.5);
    }
  });

  test("the rated vehicles' premiums sum to their base premiums", async () => {
    const stored = await site.sql(
      "SELECT id, base_premium FROM enrolments JOIN vehicles ON key = vehicle_key WHERE base_premium > 0",
    );
    const base = new Map(stored.map((row) => [row.id, row.base_premium]));
    const rated = scores.filter(({ status, vehicle_id }) => status === "RATED" && base.has(vehicle_id));
    expect(
      sum(rated.map(({ premium }) => premium)) / sum(rated.map(({ vehicle_id }) => base.get(vehicle_id))),
    ).toBeCloseTo(1, 4);
  });
});

describe("what is not rated", () => {
  test.for([
    ["29-days", AS_OF, "INSUFFICIENT_DATA"],
    ["30-days", AS_OF, undefined],
    ["99-km", AS_OF, "INSUFFICIENT_DATA"],
    ["long", daysAfter(AS_OF, 44), undefined],
    ["long", daysAfter(AS_OF, 45), "STALE_DATA"],
    ["long", "2024-12-31", "NOT_ENROLLED"],
    ["left", "2025-06-30", undefined],
    ["left", "2025-07-01", "NOT_ENROLLED"],
  ])("%s on %s: %s", async ([id, asOf, code]) => {
    const answer = await rating(api, id, asOf);
    expect([answer.code, answer.notRated?.code]).toEqual([code, code]);
  });

  test("a vehicle that is not rated pays its base premium", async () => {
    const { vehicle } = await api.data(
      "pricing",
      `{ vehicle(id: "29-days") { premiumAdjustment(basePremium: "512.345") { factor premium } } }`,
    );
    expect(vehicle.premiumAdjustment).toEqual({ factor: "1.0000", premium: "512.35" });
  });

  test("going silent keeps a surcharge, however long, and loses a discount", async () => {
    const [reckless, careful] = [await rating(api, "reckless", AS_OF), await rating(api, "careful", AS_OF)];
    expect([reckless.factor > 1, careful.factor < 1]).toEqual([true, true]);
    for (const days of [45, 2_000]) {
      expect(await rating(api, "reckless", daysAfter(AS_OF, days))).toMatchObject({
        code: "STALE_DATA",
        factor: reckless.factor,
      });
      expect(await rating(api, "careful", daysAfter(AS_OF, days))).toMatchObject({
        code: "STALE_DATA",
        factor: "1.0000",
      });
    }
  });
});

test("the same habits have the same rates in a short history, a long one and one with a long silence", async () => {
  const [short, ...others] = await Promise.all(["short", "long", "unplugged"].map((id) => rating(api, id, AS_OF)));
  expect(Object.values(valuesOf(short, /^(?!.*__)/)).some((value) => value > 0)).toBe(true);
  for (const other of others) expect(valuesOf(other, /^(?!.*__)/)).toEqual(valuesOf(short, /^(?!.*__)/));
});

test("a device that cannot tell roads apart has those features missing, not zero", async () => {
  expect(new Set(Object.values(valuesOf(await rating(api, "roadless", AS_OF), /urban|highway/)))).toEqual(
    new Set([null]),
  );
});

test("a running server sees a new trip at once, unless it is on or after asOf", async () => {
  const record = (date) => {
    const trip = {
      vehicleId: "growing",
      startedAt: `${date}T00:00:00Z`,
      endedAt: `${date}T09:00:00Z`,
      distanceKm: 900,
      roadType: "Urban",
      speedingCount: 400,
    };
    return api.data("ingest", "mutation ($trips: [TripInput!]!) { recordTrips(input: { trips: $trips }) { stored } }", {
      trips: [trip],
    });
  };
  const before = await rating(api, "growing", AS_OF);
  expect(await record(AS_OF)).toEqual({ recordTrips: { stored: 1 } });
  expect(await rating(api, "growing", AS_OF)).toEqual(before);
  await record(daysAfter(AS_OF, -1));
  expect((await rating(api, "growing", AS_OF)).probability).toBeGreaterThan(before.probability);
});

test("a history is the risk on each of its days", async () => {
  const { vehicle } = await api.data(
    "pricing",
    `{ vehicle(id: "short") { riskHistory(from: "2025-11-01", to: "${AS_OF}", everyDays: 25) { asOf risk { ${RISK} } } } }`,
  );
  expect(vehicle.riskHistory.map(({ asOf, risk }) => [asOf, risk.code])).toEqual([
    ["2025-11-12", "INSUFFICIENT_DATA"],
    ["2025-12-07", undefined],
    [AS_OF, undefined],
  ]);
  expect(await rating(api, "short", "2025-12-07")).toMatchObject(vehicle.riskHistory[1].risk);
});

test("a what-if is the risk of a vehicle that really drove so", async () => {
  const night = (id, date, minutes, km, speeding_count) =>
    tripOn(id, date, km, { started_at: `${date}T21:00:00Z`, ended_at: `${date}T21:${minutes}:00Z`, speeding_count });
  const days = Array.from({ length: 60 }, (_, day) => daysAfter(AS_OF, day - 60));
  // Two like trips in a night against one, so that halving keeps every sum exact.
  site.write(
    "twins.csv",
    days.flatMap((date, day) => [
      ...["owl", "half-owl"].flatMap((id) => [tripOn(id, date, 10 + (day % 7)), night(id, date, 30, 20, 2)]),
      { ...night("owl", date, 30, 20, 2), started_at: `${date}T22:00:00Z`, ended_at: `${date}T22:30:00Z` },
    ]),
  );
  await site.json("import trips twins.csv --time-zone UTC");
  const { vehicle } = await api.data(
    "pricing",
    `{ vehicle(id: "owl") {
    whatIf(asOf: "${AS_OF}", changes: [{ slot: NIGHT, driving: 0.5 }]) { risk { ${RISK} } premiumAdjustment { factor } } } }`,
  );
  expect(await rating(api, "half-owl", AS_OF)).toMatchObject({
    ...vehicle.whatIf.risk,
    ...vehicle.whatIf.premiumAdjustment,
  });
  expect((await rating(api, "owl", AS_OF)).probability).toBeGreaterThan(vehicle.whatIf.risk.probability);
});

test.for([
  [`premiumAdjustment(basePremium: "0") { factor }`, /basePremium must be/],
  [`premiumAdjustment(basePremium: "-5") { factor }`, /basePremium must be/],
  [`premiumAdjustment(basePremium: "1e3") { factor }`, /plain digits/],
  [`risk(asOf: "2025-02-30") { __typename }`, /real day/],
  [`whatIf(changes: [{ driving: -1 }]) { note }`, /from 0 to 10/],
  [`riskHistory(from: "2000-01-01", to: "2025-01-01", everyDays: 1) { asOf }`, /366 steps/],
  [`trips(first: 1001) { totalCount }`, /from 0 to 1000/],
  [`trips(after: "nonsense") { totalCount }`, /not a cursor/],
])("%s is refused with its cause", async ([field, message]) => {
  expect((await api.ask("admin", `{ vehicle(id: "long") { ${field} } }`)).errors[0].message).toMatch(message);
});
