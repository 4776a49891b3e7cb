import { expect, test } from "vitest";
import { CLAIM, counts, OWNER, TRIP, useBook } from "./book.js";

const book = useBook();
const utc = { timeZone: "UTC" };
const tripOn = (date, km = 10) => `a,${date} 08:00,${date} 09:00,${km}`;
const hundredTrips = (bad) => [
  TRIP,
  ...Array.from({ length: 100 }, (_, index) => `v${index},2024-03-01 08:00,2024-03-01 09:00,${index < bad ? -1 : 1}`),
];

test("over 5% rejected stores nothing, and says so in one sentence", async () => {
  book.site.write("trips.csv", hundredTrips(6).join("\n"));
  const { status, stderr } = await book.site.run("import trips trips.csv --time-zone UTC");
  expect(status).toBe(1);
  expect(stderr.replace(/^\w+: \d+%\n/gm, "")).toMatch(
    /^Nothing was stored, as 6 of the 100 rows .*line 2, IMPOSSIBLE_DISTANCE.*\.\n$/,
  );
  expect(await book.owners()).toEqual([]);
});

test.each([
  [5, undefined],
  [29, 0.29],
])("exactly the allowed %i in a hundred may be rejected", async (bad, maxRejected) => {
  const report = await book.import("trips", hundredTrips(bad), { ...utc, maxRejected });
  expect(counts(report)).toEqual({ stored: 100 - bad, rejected: bad });
  expect(report.reasons).toEqual({ IMPOSSIBLE_DISTANCE: bad });
  expect(await book.owners()).toHaveLength(100 - bad);
});

test("one bad file keeps the good ones beside it out", async () => {
  const paths = [0, 6].map((bad) => book.site.write(`${bad}.csv`, hundredTrips(bad).join("\n")));
  expect((await book.site.run(["import", "trips", ...paths, "--time-zone", "UTC"])).status).toBe(1);
  expect(await book.trips()).toEqual([]);
});

test("--rejects has the lines that an editor shows, and no cell that a spreadsheet would run", async () => {
  const row = (id) => `${id},2024-03-01 08:00,2024-03-01 09:00,1,`;
  book.site.write(
    "=in.csv",
    ["Trips of March", "", `${TRIP},note`, `${row("=1+1")}"two\nlines"`, "", ...["+a", "-b", "@c"].map(row)].join(
      "\r\n",
    ),
  );
  await book.site.run("import trips =in.csv --rejects out.csv");
  const rejects = book.site.read("out.csv").sort((a, b) => a.line - b.line);
  expect(rejects.map(({ file, line, message }) => `${file} ${line} ${message.split(" is ")[0]}`)).toEqual([
    "'=in.csv 4 Vehicle =1+1",
    "'=in.csv 7 Vehicle +a",
    "'=in.csv 8 Vehicle -b",
    "'=in.csv 9 Vehicle @c",
  ]);
});

test("--rejects never overwrites the input", async () => {
  const rejects = `${book.site.folder}/in.csv`;
  await expect(book.import("trips", hundredTrips(1), { ...utc, rejects })).rejects.toThrow("would overwrite");
  expect(book.site.read("in.csv")).toHaveLength(100);
});

test("a dry run gives the real counts, and stores and enrols nothing", async () => {
  const lines = [TRIP, tripOn("2024-03-01"), tripOn("2024-03-01"), tripOn("2024-03-02")];
  expect(counts(await book.import("trips", lines, { ...utc, dryRun: true }))).toEqual({ stored: 2, unchanged: 1 });
  await book.import("claims", [CLAIM, "1,a,2024-03-01"], { dryRun: true });
  expect(
    await book.lines("SELECT 1 FROM vehicles UNION SELECT 1 FROM trips UNION SELECT 1 FROM claim_extracts"),
  ).toEqual([]);
  expect(counts(await book.import("trips", lines, utc))).toEqual({ stored: 2, unchanged: 1 });
});

test("--header, --column, --vehicle and --time-zone read a bare log", async () => {
  book.site.write("log.txt", "15/03/2024;08:00;09:00;10\n");
  const columns = "--column started_at=day+from --column ended_at=day+to --column distance_mi=far";
  await book.site.json(`import trips log.txt --header day,from,to,far ${columns} --vehicle 007 --time-zone Asia/Tokyo`);
  expect(await book.trips("(started_at AT TIME ZONE 'UTC')::text, distance_km")).toEqual([
    "2024-03-14 23:00:00 16.09344",
  ]);
  expect(await book.vehicle("007")).toMatchObject({ timeZone: "Asia/Tokyo" });
});

test("an inferred enrolment moves back for an earlier valid record only", async () => {
  await book.import("trips", [TRIP, tripOn("2024-03-10")], utc);
  await book.import("trips", [TRIP, tripOn("2024-01-01", -1), tripOn("1999-01-01")], { maxRejected: 1 });
  expect(await book.owners()).toEqual(["- 2024-03-10"]);
  await book.import("trips", [TRIP, tripOn("2024-02-01")]);
  expect(await book.owners()).toEqual(["- 2024-02-01"]);
});

test("claims outside any enrolment are skipped, and still show what the extract covers", async () => {
  await book.import("vehicles", [OWNER, "a,UTC,ann,2024-01-01"]);
  const report = await book.import("claims", [CLAIM, "1,a,2023-12-31", "2,a,2024-01-01", "3,b,2024-06-30"]);
  expect(counts(report)).toEqual({ stored: 1, skipped: 2 });
  await book.site.json("import claims in.csv --covers 2023-01-01..2024-12-31");
  expect(await book.lines("SELECT first_day::text, last_day::text FROM claim_extracts ORDER BY 1")).toEqual([
    "2023-01-01 2024-12-31",
    "2023-12-31 2024-06-30",
  ]);
});

test("importing twice changes nothing, not even the data version", async () => {
  const files = {
    vehicles: [`${OWNER},base_premium`, "a,UTC,bo,2024-03-01,612.50", "a,UTC,ann,2024-01-01,500.00"],
    trips: [TRIP, tripOn("2024-02-01"), tripOn("2024-03-01")],
    claims: [`${CLAIM},amount`, "1,a,2024-03-01,10.50", "2,a,2024-03-02,"],
    points: [
      "vehicle_id,recorded_at,lat,lon,speed_mph",
      "a,2024-03-02 08:00,45.123456789,9,31",
      "a,2024-03-02 08:01,45.13,9,",
    ],
  };
  for (const kind in files) expect(counts(await book.import(kind, files[kind]))).toEqual({ stored: 2 });
  const before = [await book.contents(), await book.vehicle()];
  for (const kind in files) expect(counts(await book.import(kind, files[kind]))).toEqual({ unchanged: 2 });
  expect([await book.contents(), await book.vehicle()]).toEqual(before);
});

test("verify fails on a tampered aggregate, and --repair mends it", async () => {
  await book.import("trips", hundredTrips(0).slice(0, 7), utc);
  const sound = await book.contents();
  const of = (id) => `WHERE vehicle_key = (SELECT key FROM vehicles WHERE id = '${id}')`;
  await book.site.sql(`UPDATE day_blocks SET cells = set_byte(cells, 5, 1) ${of("v0")};
    UPDATE day_blocks SET distance_km[3] = 7 ${of("v1")}; DELETE FROM day_blocks ${of("v2")};
    UPDATE day_blocks SET signals = 65535 ${of("v3")}; UPDATE trips SET status = 'excluded' ${of("v4")}`);
  const { status, stdout } = await book.site.run("verify --json");
  expect([status, JSON.parse(stdout).differing.sort()]).toEqual([1, ["v0", "v1", "v2", "v3", "v4"]]);
  await book.site.json("verify --repair");
  expect(await book.contents()).toEqual(sound);
});
