import fc from "fast-check";
import { DateTime } from "luxon";
import { describe, expect, test } from "vitest";
import { readDate, readTime } from "../../src/files/values/times.js";
import { day, instant, readCells, refusal, wallClock } from "./support.js";

const times = (cells, options?) => readCells({ type: "time" }, cells, options);
const dates = (cells, options?) => readCells({ type: "date" }, cells, options);

test("spellings of an instant", async () => {
  const cells = [
    "2019-08-26T19:17:27Z",
    "2019-08-26T19:17:27.0009Z",
    "2019-08-26 19:17:27 UTC",
    "2019-08-26T19:17:27+0000",
    "2019-08-26T16:17:27-03:00",
    "2019-08-27T00:47:27+0530",
    "2019-08-26 21:17:27+02",
    "20190826T191727Z",
    "Mon, 26 Aug 2019 19:17:27 GMT",
    "1566847047",
    "1566847047.0",
    "1566847047000",
  ];
  expect(await times(cells)).toEqual(cells.map(() => instant("2019-08-26T19:17:27Z")));
});

test("spellings of a wall clock", async () => {
  const cells = [
    "2019-08-26 19:05:00",
    "2019-08-26T19:05",
    "2019/8/26 19:05",
    "26/8/2019 19:05:00",
    "26.08.2019, 19.05",
    "26-Aug-19 7:05 pm",
    "August 26, 2019 at 7:05:00\u202fPM",
    "20190826190500",
  ];
  expect(await times(cells)).toEqual(cells.map(() => wallClock("2019-08-26T19:05")));
  expect(await times(["8/26/19 12:05 AM", "8/26/19 12:05 PM"])).toEqual([
    wallClock("2019-08-26T00:05"),
    wallClock("2019-08-26T12:05"),
  ]);
});

test("what is not a time is a fault", async () => {
  const cells = [
    "2019-08-26",
    "20190826",
    "19:17:27",
    "2019-02-30 10:00:00",
    "2019-08-26 25:00:00",
    "2019-08-26 13:00 PM",
    "2019-08-26 19:17:27 CST",
    "0001-01-01 00:00:00",
    "43703.5",
    "0",
  ];
  expect(await times(cells)).toEqual(cells.map(() => "BAD_TIME"));
});

test("a date is the day as written, whatever time follows", async () => {
  const cells = ["2019-08-26", "20190826", "26.08.2019", "26 Aug 2019", "Aug 26, 2019", "2019-08-26T23:30:00-05:00"];
  expect(await dates(cells)).toEqual(cells.map(() => day("2019-08-26")));
  expect(await dates(["2019-02-29", "2019-08-26 x", "2019-08"])).toEqual(["BAD_TIME", "BAD_TIME", "BAD_TIME"]);
});

describe("the order of day and month", () => {
  test("is settled by any one date, however far down", async () => {
    const above = Array(600).fill("1/2/2024");
    expect((await dates([...above, "13/2/2024"]))[0]).toBe(day("2024-02-01"));
    expect((await dates([...above, "2/13/2024"]))[0]).toBe(day("2024-01-02"));
  });

  test("is asked for when every date reads both ways, unless it makes no difference", async () => {
    expect(await refusal(dates(["3/3/2024", "1/2/2024"]))).toMatch(/"1\/2\/2024" on line 3 .* --date-order dmy/);
    expect(await dates(["1/2/2024"], { dateOrder: "mdy" })).toEqual([day("2024-01-02")]);
    expect(await dates(["3/3/2024"])).toEqual([day("2024-03-03")]);
  });

  test("is asked for when dates disagree, or the year may be first", async () => {
    expect(await refusal(dates(["13/2/2024", "2/13/2024"]))).toMatch(
      /line 2 has the day first but .* line 3 the month/,
    );
    expect(await refusal(dates(["19-08-26"]))).toMatch(/begin or end with its year/);
  });
});

describe("--date", () => {
  const options = { date: day("2024-03-01") };

  test("dates a log of times, over midnight too", async () => {
    expect(await times(["23:59:59.5", "00:00:01"], options)).toEqual([
      wallClock("2024-03-01T23:59:59.5"),
      wallClock("2024-03-02T00:00:01"),
    ]);
  });

  test("cannot date a shuffled log", async () => {
    expect(await refusal(times(["23:00", "01:00", "22:00"], options))).toMatch(/out of order.* line 4/);
  });
});

test.each([
  "yyyy-MM-dd'T'HH:mm:ss.SSSZZ",
  "yyyy-MM-dd HH:mm:ss.SSSZZZ",
  "M/d/yyyy h:mm:ss.SSS a ZZ",
  "EEE, d MMMM yyyy HH:mm:ss,SSS ZZZ",
])("any moment that Luxon writes as %s", async (format) => {
  const moment = fc.tuple(
    fc.integer({ min: -1e12, max: 3e12 }),
    fc.constantFrom("UTC", "UTC+5:45", "UTC-3:30", "UTC+14"),
  );
  const moments = fc.sample(moment, { seed: 4, numRuns: 300 });
  const cells = moments.map(([ms, zone]) => DateTime.fromMillis(ms, { zone, locale: "en-US" }).toFormat(format));
  expect(await times(cells)).toEqual(moments.map(([ms]) => ({ ms, isWallClock: false })));
});

test.each([
  ["time", readTime, ["2019-08-26T23:17:27Z", "2020-02-29 20:00:00", "2019-08-26T19:17:50.25-03:30", "1566847047"]],
  ["date", readDate, ["2019-08-26", "2020-02-29"]],
])("DuckDB reads no mistyped %s otherwise than TypeScript", async (type, slowTwin, originals) => {
  const cells = originals.flatMap((text) =>
    [...text].flatMap((_, at) => [..."012469 -:TZ+./x"].map((typo) => text.slice(0, at) + typo + text.slice(at + 1))),
  );
  const values = await readCells({ type }, cells, { dateOrder: "dmy" });
  const expected = cells.map((text) => [text, slowTwin(text.trim(), "dmy") ?? "BAD_TIME"]);
  expect(cells.map((text, row) => [text, values[row]])).toEqual(expected);
});
