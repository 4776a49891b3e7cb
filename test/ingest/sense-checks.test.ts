import { expect, test } from "vitest";
import { CLAIM, OWNER, TRIP, useBook } from "./book.js";

const book = useBook();
const HOUR = "2024-03-01 08:00,2024-03-01 09:00";

/** Each case is a row and the code that it is rejected with, or null for one that is stored. */
async function expectVerdicts(kind, header, cases) {
  await book.import("vehicles", [`${OWNER},withdrawn_on`, "a,Europe/Rome,ann,2024-01-01,2024-12-31"]);
  const options = { maxRejected: 1, rejects: `${book.site.folder}/rejects.csv` };
  const report = await book.import(kind, [header, ...cases.map(([row]) => row)], options);
  const rejects = new Map(book.site.read("rejects.csv").map(({ line, reason }) => [+line, reason]));
  expect(cases.map(([row], index) => [row, rejects.get(index + 2) ?? null])).toEqual(cases);
  expect(report).toMatchObject({
    read: cases.length,
    stored: cases.length - rejects.size,
    rejected: rejects.size,
    unchanged: 0,
  });
}

test("trips", () =>
  expectVerdicts("trips", `${TRIP},road_type,avg_instant_speed_kmh,start_latitude,speeding_count`, [
    [`a,${HOUR},300,Extra-Urban,300,90,0`, null],
    [`a,${HOUR},301,,,,`, "IMPOSSIBLE_SPEED"],
    [`a,${HOUR},10,,301,,`, "IMPOSSIBLE_SPEED"],
    ["a,2024-03-01 08:00,2024-03-01 08:00,2,,,,", "IMPOSSIBLE_SPEED"],
    [`a,${HOUR},-1,,,,`, "IMPOSSIBLE_DISTANCE"],
    ["a,2024-03-01 08:00,2024-03-03 08:00,5001,,,,", "IMPOSSIBLE_DISTANCE"],
    ["a,2024-04-01 08:00,2024-04-03 08:00,5000,,,,", null],
    ["a,2024-03-01 08:00,2024-03-03 08:01,10,,,,", "TOO_LONG"],
    ["a,2024-03-01 08:00,2024-03-01 07:59,10,,,,", "END_BEFORE_START"],
    ["a,2090-03-01 08:00,2090-03-01 09:00,10,,,,", "IN_THE_FUTURE"],
    ["a,2023-12-31T22:59Z,2023-12-31T23:30Z,10,,,,", "BEFORE_ENROLMENT"],
    ["a,2023-12-31T23:00Z,2023-12-31T23:30Z,10,,,,", null],
    ["a,2024-12-31 23:59,2025-01-01 00:30,10,,,,", null],
    ["a,2025-01-01 00:00,2025-01-01 00:30,10,,,,", "AFTER_WITHDRAWAL"],
    [`b,${HOUR},10,,,,`, "UNKNOWN_VEHICLE"],
    [`a,${HOUR},10,,,91,`, "OFF_THE_GLOBE"],
    [`a,${HOUR},10,gravel,,,`, "BAD_VALUE"],
    [`a,${HOUR},10,,,,-1`, "BAD_VALUE"],
    [`${"x".repeat(201)},${HOUR},10,,,,`, "BAD_VALUE"],
    [`a,${HOUR},far,,,,`, "BAD_NUMBER"],
    [`a,${HOUR},,,,,`, "MISSING_VALUE"],
    [`,${HOUR},10,,,,`, "MISSING_VALUE"],
    ["a,2024-02-30 08:00,2024-03-01 09:00,10,,,,", "BAD_TIME"],
    [`a,${HOUR},10,,,,,extra`, "MALFORMED_ROW"],
  ]));

test("points", () =>
  expectVerdicts("points", "vehicle_id,recorded_at,latitude,longitude,speed_kmh", [
    ["a,2024-03-01 08:00,45,9,-1", null],
    ["a,2024-03-01 08:00,45,181,0", "OFF_THE_GLOBE"],
    ["a,2024-03-01 08:00,45,9,301", "IMPOSSIBLE_SPEED"],
    ["a,1980-01-06 00:00,45,9,0", "BEFORE_ENROLMENT"],
    ["a,2043-10-16 08:00,45,9,0", "IN_THE_FUTURE"],
    ["b,2024-03-01 08:00,45,9,0", "UNKNOWN_VEHICLE"],
  ]));

test("vehicles", () =>
  expectVerdicts("vehicles", `${OWNER},withdrawn_on,base_premium`, [
    ["b,asia/tokyo,bo,2024-01-01,2024-01-01,500", null],
    ["c,CST,bo,,,", "UNKNOWN_TIME_ZONE"],
    ["d,UTC,bo,2024-01-02,2024-01-01,", "END_BEFORE_START"],
    ["e,UTC,bo,,,0", "BAD_VALUE"],
    ["a,Europe/Rome,bo,2024-01-01,,", "NEEDS_CORRECT"],
  ]));

test("claims", () =>
  expectVerdicts("claims", `${CLAIM},reported_on,amount`, [
    ["1,a,2024-03-01,2024-03-01,0", null],
    ["2,a,2024-03-01,2024-02-29,", "END_BEFORE_START"],
    ["3,a,2090-03-01,,", "IN_THE_FUTURE"],
    ["4,a,2024-03-01,,-5", "BAD_VALUE"],
  ]));

test("a mutation stores its good rows, however many are bad", async () => {
  const trip = {
    vehicleId: "a",
    startedAt: new Date("2024-03-01T08:00Z"),
    endedAt: new Date("2024-03-01T09:00Z"),
    distanceKm: 5,
  };
  const items = [{ ...trip, vehicleId: " " }, trip, { ...trip, tripId: "\0" }, { ...trip, vehicleId: "\0" }];
  const { rejections } = await book.record("trips", items, { timeZone: "UTC" });
  expect(rejections.map(({ line, reason }) => `${line} ${reason}`).sort()).toEqual([
    "0 MISSING_VALUE",
    "2 BAD_VALUE",
    "3 BAD_VALUE",
  ]);
  expect(await book.trips()).toEqual(["5 counted"]);
});
