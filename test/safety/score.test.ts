import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { importFiles } from "../../src/ingest/import-files.js";
import { events } from "../../src/ingest/kinds/events.js";
import { points } from "../../src/ingest/kinds/points.js";
import { trips } from "../../src/ingest/kinds/trips.js";
import { vehicles } from "../../src/ingest/kinds/vehicles.js";
import { recordList } from "../../src/ingest/record-list.js";
import { requireModel } from "../../src/models/registry.js";
import { writeReport } from "../../src/report/write-report.js";
import { trainSafety } from "../../src/safety/train-safety.js";
import { exportModel, importModel } from "../../src/workflows/model-files.js";
import { daysAfter, sum } from "../support/driving.js";
import { Installation } from "../support/installation.js";

const [FROM, AS_OF, DRIVERS] = ["2025-03-01", "2025-03-11", 60];
const time = (day, minute) => new Date(Date.parse(`${daysAfter(FROM, day)}T10:00Z`) + minute * 60_000);

/** 100 km a day. */
const tripsOf = (vehicleId, days = 10, first = 0) =>
  Array.from({ length: days }, (_, day) => ({
    ...{ vehicleId, distanceKm: 100 },
    ...{ startedAt: time(first + day, 0), endedAt: time(first + day, 120) },
  }));
const eventsOf = (vehicleId, type, count) =>
  Array.from({ length: count }, (_, at) => ({ vehicleId, type, occurredAt: time(at % 10, 1 + Math.floor(at / 10)) }));
/** The driver's quantile of an exponential. */
const countOf = (driver, mean) => Math.round(-mean * Math.log(1 - (driver + 0.5) / DRIVERS));

const SCORE = `... on Problem { code message } ... on SafetyScore { score distanceKm segment { drivers } model { version }
  behaviours { type events per100Km percentile weight pointsLost share } bestChange { type targetPer100Km gain } }`;

let site, store, api, trained, beforeTraining;

async function safety(id, asOf = AS_OF, who = "pricing") {
  const { vehicle } = await api.data(who, `{ vehicle(id: "${id}") { safetyScore(asOf: "${asOf}") { ${SCORE} } } }`);
  return vehicle.safetyScore;
}

async function enrol(vehicleId, counts = {}, details = {}, days = 10) {
  const usual = { timeZone: "UTC", policyholderId: vehicleId, country: "IT", deviceType: "box", enrolledOn: 20_000 };
  await recordList(store, vehicles, [{ vehicleId, ...usual, ...details }]);
  await recordList(store, trips, tripsOf(vehicleId, days));
  await recordList(
    store,
    events,
    Object.entries(counts).flatMap(([type, count]) => eventsOf(vehicleId, type, count)),
  );
}

beforeAll(async () => {
  site = await Installation.empty();
  store = await site.store();
  const fleet = ["IT", "FR", "plain"].flatMap((group) =>
    Array.from({ length: DRIVERS }, (_, driver) => ({ vehicleId: `${group}-${driver}`, group, driver })),
  );
  const detailsOf = ({ vehicleId, group }) =>
    group === "plain" ? { vehicleId, deviceType: "plain" } : { vehicleId, country: group, deviceType: "box" };
  const drawn = ({ vehicleId, group, driver }) =>
    ({
      IT: [
        ...eventsOf(vehicleId, "Harsh Braking", countOf(driver, 20)),
        ...eventsOf(vehicleId, "Harsh Turn", countOf((7 * driver) % DRIVERS, 10)),
      ],
      // Two populations, which no one curve fits.
      FR: eventsOf(vehicleId, "Harsh Braking", (driver % 2) * 60 + 1 + (driver % 3)),
    })[group] ?? [];
  await recordList(
    store,
    vehicles,
    fleet.map((one) => ({ ...detailsOf(one), timeZone: "UTC" })),
  );
  await recordList(
    store,
    trips,
    fleet.flatMap(({ vehicleId }) => tripsOf(vehicleId)),
  );
  await recordList(store, events, fleet.flatMap(drawn));
  await enrol("lonely", { braking: 5 }, { country: "MT" });
  api = await site.serve("serve --no-worker");
  beforeTraining = await safety("IT-1");
  trained = await site.json("train safety --min-drivers 50 --weights braking=3,cornering=1,acceleration=1 --promote");
});
afterAll(() => site.close());

describe("a score", () => {
  test("is 100 less the weighted percentiles, which are near the driver's true ranks", async () => {
    await enrol("typical", { braking: 14, cornering: 23 }, { country: "it" });
    const { score, behaviours, bestChange, distanceKm, segment, model } = await safety("typical");
    expect([distanceKm, segment.drivers, model.version]).toEqual([1000, DRIVERS, trained.version]);
    // No device reports acceleration, so its weight is shared out. 1 - exp(-14 / 20) is 0.50, and 1 - exp(-23 / 10) 0.90.
    expect(behaviours).toMatchObject([
      { type: "HARSH_BRAKING", events: 14, per100Km: expect.closeTo(1.4), weight: 0.75 },
      { type: "HARSH_CORNERING", events: 23, weight: 0.25 },
    ]);
    behaviours.forEach(({ percentile }, index) => expect(Math.abs(percentile - [50, 90][index])).toBeLessThan(2));
    expect(score).toBeCloseTo(100 - 0.75 * behaviours[0].percentile - 0.25 * behaviours[1].percentile, 9);
    expect(sum(behaviours.map(({ share }) => share))).toBeCloseTo(1, 9);

    expect(bestChange).toMatchObject({ type: "HARSH_BRAKING", targetPer100Km: expect.closeTo(0.7) });
    await enrol("advised", { braking: 7, cornering: 23 });
    expect((await safety("advised")).score).toBeCloseTo(score + bestChange.gain, 9);
  });

  test("is the best for a driver with no events", async () => {
    await enrol("gentle");
    expect(await safety("gentle")).toMatchObject({ score: 100, bestChange: null });
  });

  test("is not given to a plain tracker that shares its device type with boxes that report", async () => {
    await enrol("tracker", {}, {}, 0);
    const pings = Array.from({ length: 50 }, (_, at) => ({
      ...{ vehicleId: "tracker", recordedAt: time(Math.floor(at / 5), 15 * (at % 5)) },
      ...{ latitude: 45 + (at % 5) / 10, longitude: 9 },
    }));
    await recordList(store, points, pings);
    expect(await safety("tracker")).toMatchObject({ message: expect.stringContaining("reports no events of its own") });
    await recordList(store, events, eventsOf("tracker", "braking", 1));
    expect((await safety("tracker")).score).toBeGreaterThan(80);
  });

  test("is withheld with the reason", async () => {
    await enrol("new", {}, {}, 4);
    const why = (code, text) => ({ code, message: expect.stringContaining(text) });
    expect(beforeTraining).toEqual(why("NO_MODEL", "No safety model"));
    expect(await safety("new")).toEqual(why("INSUFFICIENT_DATA", "has 400 km on 4 days"));
    expect(await safety("plain-1")).toEqual(why("INSUFFICIENT_DATA", "The device reports no events of its own"));
    expect(await safety("lonely")).toEqual(why("SEGMENT_NOT_SCORED", "it has 1 driver with enough driving"));
    expect(await safety("FR-1")).toEqual(why("SEGMENT_NOT_SCORED", "fit neither an exponential nor a gamma"));
    expect(await safety("lonely", "2020-01-01")).toEqual(why("NOT_ENROLLED", "2020-01-01"));
  });

  test("has a history, in which each day knows only what came before it", async () => {
    const query = `{ vehicle(id: "IT-30") { safetyHistory(from: "2025-03-03", to: "${AS_OF}", everyDays: 4) { asOf safetyScore { ${SCORE} } } } }`;
    const history = (await api.data("underwriter", query)).vehicle.safetyHistory;
    expect(history.map(({ safetyScore }) => safetyScore.distanceKm)).toEqual([undefined, 600, 1000]);
    for (const { asOf, safetyScore } of history) expect(safetyScore).toEqual(await safety("IT-30", asOf));
  });

  test("leaves out an excluded trip's events and distance", async () => {
    await enrol("lent", { braking: 21 });
    const [{ key }] = await site.sql("SELECT key FROM vehicles WHERE id = 'lent'");
    const data = { vehicleKey: key, startsAt: time(0, 0), endsAt: time(0, 120) };
    const { id } = await store.prisma.exclusion.create({ data });
    await api.data(
      "underwriter",
      `mutation { decideExclusion(input: { exclusionId: "${id}", grant: true }) { __typename } }`,
    );
    expect(await safety("lent")).toMatchObject({ distanceKm: 900, behaviours: [{ events: 18 }, { events: 0 }] });
  });

  test("of a new holder owes nothing to the last one", async () => {
    await enrol("sold", { braking: 40 });
    await recordList(store, vehicles, [
      { vehicleId: "sold", timeZone: "UTC", policyholderId: "buyer", enrolledOn: Date.parse(AS_OF) / 86_400_000 },
    ]);
    await recordList(store, trips, tripsOf("sold", 5, 10));
    expect(await safety("sold", "2025-03-16", "customer:buyer")).toMatchObject({ score: 100, distanceKm: 500 });
    expect((await safety("sold", "2025-03-10", "customer:buyer")).code).toBe("NOT_ENROLLED");
  });
});

describe("the model", () => {
  test("with no segment of 1,000 drivers is not fit to promote", async () => {
    expect((await trainSafety(store, {})).card.objections).toEqual([expect.stringContaining("needs 1,000 drivers")]);
  });

  test("is exported and imported whole, and an altered file is refused", async () => {
    const path = await exportModel(store, await requireModel(store, trained.version), site.folder);
    expect(await importModel(store, site.folder)).toBe(trained.version);
    const altered = site.write("altered.json", readFileSync(path, "utf8").replace('"window": 730', '"window": 73'));
    await expect(importModel(store, altered)).rejects.toThrow("damaged, or is not a safety model");
  });

  test("shows its fits to staff alone", async () => {
    const query = "{ model(kind: SAFETY) { safety { segments { country refusal fits { type distance } } } } }";
    const scored = (await api.data("pricing", query)).model.safety.segments.filter(({ refusal }) => !refusal);
    expect(scored).toMatchObject([{ country: "IT", fits: [{ type: "HARSH_BRAKING" }, { type: "HARSH_CORNERING" }] }]);
    const own = `{ vehicle(id: "lent") { safetyScore(asOf: "${AS_OF}") { ... on SafetyScore { segment { fits { type } } } } } }`;
    expect((await api.ask("customer:lent", own)).errors[0].extensions.code).toBe("FORBIDDEN");
  });

  test("has drifted once trips go on and events stop", async () => {
    const query = "{ model(kind: SAFETY) { safetyDrift { behaviours { recentRatio hasDrifted } } } }";
    const drift = async () => (await api.data("pricing", query)).model.safetyDrift.behaviours;
    expect(await drift()).toMatchObject([{ hasDrifted: false }, { hasDrifted: false }]);
    await recordList(
      store,
      trips,
      Array.from({ length: DRIVERS }, (_, driver) => tripsOf(`IT-${driver}`, 2, 60)).flat(),
    );
    expect(await drift()).toEqual(Array(2).fill({ recentRatio: 0, hasDrifted: true }));

    const path = site.write("report.html", "");
    await writeReport(store, await requireModel(store, trained.version), path);
    expect(readFileSync(path, "utf8")).toMatch(/Drift\.[^]*Fit: no vehicle type, IT, box[^]*<svg/);
  });
});

describe("events", () => {
  const listed = async (id, who) => {
    const query = `{ vehicle(id: "${id}") { trips { nodes { events { type occurredAt position { latitude } } } } } }`;
    const { data, errors } = await api.ask(who, query);
    return { events: data.vehicle.trips.nodes.flatMap(({ events }) => events), errors };
  };
  const versionOf = async (id) => (await store.prisma.vehicle.findUnique({ where: { id } })).dataVersion;

  test("from a file are merged by name, stored once, and move with a corrected zone", async () => {
    await enrol("filed", {}, {}, 1);
    const file = site.write(
      "events.csv",
      `Vehicle ID,occurred_at,EventName,lat,lon
filed,2025-03-01 11:30:00,Harsh Acceleration,45,9
filed,2025-03-01 11:30:01,Harsh Acceleration (motion based),45,9
filed,2025-03-01T11:00:00Z,Harsh Turn Left,0,0
filed,2025-03-01 11:40:00,Timed Event,45,9
filed,2025-03-01 11:50:00,Harsh event,45,9`,
    );
    const before = await versionOf("filed");
    const counts = { stored: 3, skipped: 1, rejected: 1, reasons: { BAD_VALUE: 1 } };
    expect(await site.json(`import events ${file} --max-rejected 50%`)).toMatchObject(counts);
    expect(await importFiles(store, events, [file], { maxRejected: 1 })).toMatchObject({ stored: 0, unchanged: 3 });
    expect(await versionOf("filed")).toBe(before + 1);

    const turn = { type: "HARSH_CORNERING", occurredAt: "2025-03-01T11:00:00.000Z", position: null };
    const pull = (at) => ({
      type: "HARSH_ACCELERATION",
      occurredAt: `2025-03-01T${at}:00.000Z`,
      position: { latitude: 45 },
    });
    expect((await listed("filed", "customer:filed")).events).toEqual([turn, pull("11:30")]);
    expect((await listed("filed", "underwriter")).errors[0].extensions.code).toBe("FORBIDDEN");
    await recordList(store, vehicles, [{ vehicleId: "filed", timeZone: "Europe/Rome" }]);
    expect((await listed("filed", "admin")).events).toEqual([pull("10:30"), turn]);
  });

  test("from a mutation are stored and corrected, by a writer alone", async () => {
    await enrol("sent", {}, {}, 1);
    const mutation = `mutation ($events: [EventInput!]!) {
      recordEvents(input: { events: $events }) { stored unchanged skipped rejections { index reason } } }`;
    const brake = { vehicleId: "sent", occurredAt: time(0, 5), type: "Hard brake", latitude: 45, longitude: 9 };
    const send = async (...events) => (await api.data("ingest", mutation, { events })).recordEvents;
    expect(await send(brake, brake, { ...brake, type: "Ignition on" }, { ...brake, speedKmh: 900 })).toEqual({
      ...{ stored: 1, unchanged: 1, skipped: 1 },
      rejections: [{ index: 3, reason: "IMPOSSIBLE_SPEED" }],
    });
    expect(await send({ ...brake, latitude: 46, longitude: undefined })).toMatchObject({ stored: 1 });
    expect((await listed("sent", "admin")).events).toMatchObject([{ position: { latitude: 46 } }]);
    expect((await api.ask("customer:sent", mutation, { events: [] })).errors[0].extensions.code).toBe("FORBIDDEN");
  });
});
