// Every log here is written by hand, in the layout of the app that it is named for.
import { expect, test } from "vitest";
import { formatDay, HOUR_MS, parseDay } from "../../src/common/calendar.js";
import { startInName } from "../../src/ingest/obd/file-name.js";
import { useGarage } from "./support.js";

const garage = useGarage();
const date = parseDay("2024-03-01");
const near = (value) => expect.closeTo(value, 3);
const ramp = (slope, header = "elapsed_s,speed_kmh") => [
  header,
  ...Array.from({ length: 40 }, (_, at) => `${at},${at * slope}`),
];

test("Torque: the car's own speed and clock, dashes, infinity and a repeated header", async () => {
  const header =
    "GPS Time, Device Time, Longitude, Latitude,GPS Speed (Meters/second),Speed (OBD)(mph),Litres Per 100 Kilometer(Instant)(l/100km),Turbo Boost & Vacuum Gauge(psi)";
  const lines = [
    header,
    "Fri Mar 01 08:00:00 CST 2024,01-Mar-2024 08:00:00.250,0.0,0.0,3,10,∞,-",
    header,
    "Fri Mar 01 08:00:01 CST 2024,01-Mar-2024 08:00:01.250,9.5,47.25,3,-,7.5,-10",
  ];
  expect(await garage.import("torque", lines)).toMatchObject({ read: 2, stored: 2 });
  const at = Date.parse("2024-03-01T08:00:00.250Z");
  expect(await garage.samples("torque")).toEqual([
    { at, isWallClock: true, speedKmh: near(16.09344) },
    { at: at + 1000, isWallClock: true, latitude: 47.25, longitude: 9.5, fuelLPer100Km: 7.5, boostKpa: near(-68.9476) },
  ]);
  expect(await garage.import("torque", lines)).toMatchObject({ stored: 0, unchanged: 2 });
});

test("Car Scanner: one reading to a row, in seconds from midnight", async () => {
  const lines = [
    '"SECONDS";"PID";"VALUE";"UNITS";',
    '"3600,5";"Скорость автомобиля";"50";"km/h";',
    '"3600,5";"Engine RPM";"1800,5";"rpm";',
    '"3600,7";"Average speed";"31";"km/h";',
    '"3600,9";"Fuel system status";"Closed loop";"";',
  ];
  expect(await garage.import("scanner", lines, { date })).toMatchObject({ stored: 2, skipped: 2, rejected: 0 });
  expect(await garage.samples("scanner")).toMatchObject([
    { at: Date.parse("2024-03-01T01:00:00.500Z"), speedKmh: 50, rpm: 1800.5 },
  ]);
});

test("DashCommand: a stopwatch that starts at the time in the file's name", async () => {
  const lines = [
    "Frame Number,Frame Time (h:m:s.ms),SAE.VSS mph,CALC.ENGINE_POWER hp,CALC.ENGINE_TORQUE N·m | kg-f·m",
    "0,0:00:00.000,25,10,80",
    "1,0:00:01.100,26,10,80",
  ];
  await garage.import("dash", lines, { name: "Data Log Mar 01 2024 01_29 PM.csv" });
  expect(await garage.times("dash")).toEqual(["2024-03-01T13:29:00.000Z", "2024-03-01T13:29:01.100Z"]);
  expect((await garage.samples("dash"))[0]).toMatchObject({
    speedKmh: near(40.2336),
    powerKw: near(7.457),
    torqueNm: 80,
  });
});

test.each([
  [
    "times of day, over midnight",
    ["Time,Vehicle Speed Sensor [km/h]", "23:59:59,1", "00:00:00,2"],
    { name: "2024-02-29_car.csv" },
    ["02-29T23:59:59", "03-01T00:00:00"],
  ],
  ["--date before the name", ["Time,Speed", "08:00:00,1"], { name: "2023-01-01.csv", date }, ["03-01T08:00:00"]],
  ["a column of dates", ["Date,Time,Speed", "2024-03-02,08:00:00,1"], {}, ["03-02T08:00:00"]],
  ["Unix times", ["timestamp,speed", "1709280000,1"], {}, ["03-01T08:00:00"]],
  [
    "milliseconds and --start",
    ["Time (ms),Speed", "5000,1", "7000,2"],
    { date, start: HOUR_MS },
    ["03-01T01:00:00", "03-01T01:00:02"],
  ],
  ["--rate", ["speed", "1", "2"], { date, rate: 0.5 }, ["03-01T00:00:00", "03-01T00:00:02"]],
  [
    "an engine that restarts",
    ["Engine run time (s),Speed", "10,1", "0,2"],
    { date },
    ["03-01T00:00:10", "03-01T00:01:10"],
  ],
  [
    "--column",
    ["Zeit,Tempo,Speed", "3,1,x"],
    { date, column: ["elapsed_s=Zeit", "speed_mph=Tempo"] },
    ["03-01T00:00:03"],
  ],
])("the time comes from %s", async (id, lines, options, times) => {
  await garage.import(id, lines, options);
  expect(await garage.times(id)).toEqual(times.map((time) => `2024-${time}.000Z`));
});

test.each([
  [["Time,Speed", "08:00:00,1"], {}, /only times of day, and no date in its name; pass --date/],
  [["rpm,speed", "800,1"], { date }, /no column of times.*--rate/],
  [["time,Speed (knots)", "1,1"], { date }, /no column of speeds.*--column speed_kmh=/],
  [["time,speed", "1,1"], { date, constants: {} }, /pass --vehicle/],
  [["time,speed", "500,1", "0,1"], { date }, /goes back at "0" on line 3/],
  [["time,speed,rpm", "1,1,800", "time,rpm,speed", "2,80,1"], { date }, /columns of .* change on line 3/],
  [["time,speed", "1,999"], { date }, /IMPOSSIBLE_SPEED/],
])("%j is refused with its cure", async (lines, options, message) => {
  await expect(garage.import("refused", lines, options)).rejects.toThrow(message);
  expect(await garage.vehicle("refused")).toBeUndefined();
});

test("two undated drives are never laid over each other", async () => {
  const paths = [1, 2].map((slope) => garage.site.write(`${slope}.csv`, ramp(slope).join("\n")));
  await expect(garage.importFiles("two", paths, { date })).rejects.toThrow(/1\.csv and .*2\.csv would overlap/);
  expect(await garage.vehicle("two")).toBeUndefined();

  await garage.importFiles("two", [paths[0]], { date });
  await expect(garage.importFiles("two", [paths[1]], { date })).rejects.toThrow(/would overlap another drive/);
  expect(await garage.importFiles("two", [paths[1]], { date, correct: true })).toMatchObject({ stored: 39 });
});

test.each([
  ["trackLog-2024-Mar-01_08-30-15.csv", "2024-03-01", 30_615],
  ["2024-03-01 08-30-15.csv", "2024-03-01", 30_615],
  ["log_20240301083015.csv", "2024-03-01", 30_615],
  ["13.03.2024.csv", "2024-03-13", undefined],
  ["01.03.2024.csv", undefined, undefined],
  ["2024-03-01/356938202403015.csv", undefined, undefined],
])("the name %s", (name, day, seconds) => {
  const { date, start } = startInName(name);
  expect([date && formatDay(date), start && start / 1000]).toEqual([day, seconds]);
});
