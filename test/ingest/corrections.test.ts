import { describe, expect, test } from "vitest";
import { decideExclusion, requestExclusion } from "../../src/telemetry/exclusions.js";
import { CLAIM, counts, OWNER, TRIP, useBook } from "./book.js";

const book = useBook();
const trips = (columns, ...rows) => book.import("trips", [`${TRIP}${columns}`, ...rows], { timeZone: "UTC" });
const owners = (rows, options) => book.import("vehicles", [OWNER, ...rows], { maxRejected: 1, ...options });
const HOUR = "a,2024-03-01 08:00,2024-03-01 09:00";
const DRIVE = [
  "vehicle_id,recorded_at,lat,lon",
  "a,2024-03-05 23:50,45,9",
  "a,2024-03-06 00:00,45.1,9",
  "a,2024-03-06 00:10,45.2,9",
];

describe("a trip", () => {
  test("is changed, moved far away, withdrawn and restored by its id", async () => {
    await trips(",trip_id", `${HOUR},10,t`, `${HOUR},12,t`);
    expect(await book.days()).toEqual(["2024-03-01 12"]);
    const moved = "a,2024-07-01 08:00,2024-07-01 09:00,15,t";
    await trips(",trip_id", moved);
    expect([await book.days(), await book.owners()]).toEqual([["2024-07-01 15"], ["- 2024-07-01"]]);
    await trips(",trip_id,withdrawn", `${moved},yes`);
    await trips(",trip_id", moved);
    expect([await book.days(), await book.trips()]).toEqual([[], ["15 withdrawn"]]);
    await trips(",trip_id,withdrawn", `${moved},no`);
    expect(await book.days()).toEqual(["2024-07-01 15"]);
  });

  test("keeps what an absent column held, and loses what an empty cell did", async () => {
    await trips(",road_type,speeding_count", `${HOUR},10,urban,2`);
    await trips("", `${HOUR},11`);
    expect(await book.trips("distance_km, road_type, speeding_count")).toEqual(["11 urban 2"]);
    await trips(",road_type,speeding_count", `${HOUR},11,,`);
    expect(await book.trips("distance_km, road_type, speeding_count")).toEqual(["11 unknown -"]);
  });

  test("is set aside by a longer one until that is withdrawn, and not by one that it only touches", async () => {
    const longer = "a,2024-03-01 08:30,2024-03-01 09:30,20";
    await trips("", `${HOUR},10`, longer, "a,2024-03-01 09:30,2024-03-01 10:00,1");
    expect([await book.trips(), await book.days()]).toEqual([
      ["10 overlapped", "20 counted", "1 counted"],
      ["2024-03-01 21"],
    ]);
    await trips(",withdrawn", `${longer},true`);
    expect(await book.days()).toEqual(["2024-03-01 11"]);
  });

  test("counts again once yesterday's, which has no id, is shortened", async () => {
    await trips("", "a,2024-03-01 23:00,2024-03-02 02:00,30", "a,2024-03-02 01:00,2024-03-02 01:30,5");
    expect(await book.trips()).toEqual(["30 counted", "5 overlapped"]);
    await trips("", "a,2024-03-01 23:00,2024-03-01 23:30,30");
    expect(await book.days()).toEqual(["2024-03-01 30", "2024-03-02 5"]);
  });
});

describe("a claim", () => {
  const stored = () =>
    book.lines(
      "SELECT id, occurred_on::text, amount::float8, withdrawn FROM claims JOIN vehicles ON key = vehicle_key",
    );

  test("is changed, moved, withdrawn and emptied by its id", async () => {
    await book.enrol("UTC", ["a", "b"]);
    await book.import("claims", [`${CLAIM},amount`, "1,a,2024-03-01,100"]);
    await book.import("claims", [`${CLAIM},withdrawn`, "1,b,2024-03-02,yes"]);
    expect(await stored()).toEqual(["b 2024-03-02 100 true"]);
    await book.import("claims", [`${CLAIM},amount`, "1,b,2024-03-02,"]);
    expect(await stored()).toEqual(["b 2024-03-02 - true"]);
  });

  test.each(["a,2023-03-01", "b,2023-03-01", "stranger,2024-03-01"])(
    "leaves its vehicle when corrected to %s",
    async (place) => {
      await owners(["a,UTC,ann,2024-01-01", "b,UTC,bo,2024-01-01"]);
      await book.import("claims", [CLAIM, "1,a,2024-03-01"]);
      expect(counts(await book.import("claims", [CLAIM, `1,${place}`]))).toEqual({ skipped: 1 });
      expect(await stored()).toEqual([]);
    },
  );
});

test("a corrected zone leaves what the right one would have", async () => {
  const fill = async (zone) => {
    await book.clear();
    await book.enrol(zone);
    await trips(
      "",
      "a,2024-03-01 23:30,2024-03-02 00:30,10",
      "a,2024-03-03T23:30Z,2024-03-04T00:30Z,20",
      "a,2024-03-10 01:00,2024-03-10 04:00,30",
    );
    await book.import("points", [...DRIVE, "a,2024-03-08T02:00Z,45,9", "a,2024-03-08T02:10Z,45.1,9"]);
    await book.enrol("America/New_York");
    return book.contents();
  };
  expect(await fill("Asia/Tokyo")).toEqual(await fill("America/New_York"));
});

describe("an owner", () => {
  test("follows another with a later start; any other change needs --correct", async () => {
    await owners(["a,UTC,ann,2024-01-01", "a,UTC,bo,2024-06-01"]);
    expect((await owners(["a,UTC,cy,2024-06-01", "a,UTC,bo,2024-07-01"])).reasons).toEqual({ NEEDS_CORRECT: 2 });
    expect(await book.owners()).toEqual(["ann 2024-01-01", "bo 2024-06-01"]);
    await owners(["a,UTC,cy,2024-06-01", "a,UTC,ann,2024-02-01"], { correct: true });
    expect(await book.owners()).toEqual(["ann 2024-02-01", "cy 2024-06-01"]);
  });

  test("gets no part of a trip that the earlier one began", async () => {
    await owners(["a,UTC,ann,2024-01-01"]);
    await trips("", "a,2024-05-31 23:00,2024-06-01 01:00,100");
    await owners(["a,UTC,bo,2024-06-01"]);
    expect(await book.days()).toEqual(["2024-05-31 50"]);
  });

  test("with no stated start does not take one from the next owner's driving", async () => {
    await owners(["a,UTC,ann,", "a,UTC,bo,2024-02-01"]);
    await trips("", `${HOUR},10`);
    expect(await book.owners()).toEqual(["ann -", "bo 2024-02-01"]);
  });

  test("loses the days before a corrected start, and has it inferred once it is emptied", async () => {
    await owners(["a,UTC,ann,2024-01-01"]);
    await trips("", `${HOUR},10`);
    await owners(["a,UTC,ann,2024-04-01"], { correct: true });
    expect(await book.days()).toEqual([]);
    await owners(["a,UTC,ann,2024-02-01"], { correct: true });
    await owners(["a,UTC,ann,"], { correct: true });
    expect([await book.days(), await book.owners()]).toEqual([["2024-03-01 10"], ["ann 2024-03-01"]]);
  });
});

test("an exclusion counts once granted, survives rebuilds, and can be reversed", async () => {
  await book.import("points", DRIVE, { timeZone: "UTC" });
  const span = { from: Date.parse("2024-03-05T23:50Z"), to: Date.parse("2024-03-06T00:10Z") };
  const { id } = await requestExclusion(book.store, await book.vehicle(), span, null);
  expect(await book.trips("status")).toEqual(["counted"]);
  await decideExclusion(book.store, id, true, "uma");
  await book.import("points", [DRIVE[0], "a,2024-03-05 23:40,44.9,9"]);
  await book.enrol("Europe/London");
  expect(await book.days()).toEqual(["2024-03-05 0", "2024-03-06 0"]);
  await decideExclusion(book.store, id, false, "uma");
  expect(await book.days()).toEqual(["2024-03-05 22.239", "2024-03-06 11.12"]);
});

test("every write that could change a score raises the data version", async () => {
  await owners(["a,UTC,ann,2024-01-01"]);
  for (const write of [
    () => owners(["a,UTC,ann,2024-02-01"], { correct: true }),
    () => trips("", `${HOUR},10`),
    () => trips("", `${HOUR},11`),
    () => book.import("points", DRIVE.slice(0, 2)),
    () => book.import("points", DRIVE),
    () => book.enrol("Europe/Rome"),
    () => owners(["a,Europe/Rome,bo,2024-08-01"]),
  ]) {
    const before = (await book.vehicle()).dataVersion;
    await write();
    expect((await book.vehicle()).dataVersion, String(write)).toBeGreaterThan(before);
  }
});
