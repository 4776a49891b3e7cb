import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { day, file, instant, keepEngineRunning, parquet, read, refusal, TRIPS, vehicle, wallClock } from "./support.js";

keepEngineRunning();

describe("Parquet", () => {
  const columns = {
    ...TRIPS,
    end: { header: "ended_at", type: "time" },
    on: { header: "on_day", type: "date" },
    amount: { header: "amount", type: "decimal" },
    paid: { header: "paid", type: "boolean" },
  };

  test.each([
    ["by DuckDB alone", "x"],
    ["row by row", " x "],
  ])("has its own types read %s, whatever --decimal says", async (_, note) => {
    const path = await parquet(`
      SELECT 9007199254740993 AS vehicle_id, TIMESTAMPTZ '2024-03-01 08:00:00.2509+02' AS started_at,
        1.234::FLOAT AS distance_km, '${note}' AS note, '2024-03-01 09:00:00'::TIMESTAMP_NS AS ended_at,
        DATE '2024-03-01' AS on_day, 1.250::DECIMAL(9, 3) AS amount, true AS paid`);
    expect(await read(path, { decimal: "comma" }, columns)).toEqual([
      {
        line: 1,
        vehicle: "9007199254740993",
        start: instant("2024-03-01T06:00:00.250Z"),
        km: 1.234,
        note: "x",
        end: wallClock("2024-03-01T09:00:00"),
        on: day("2024-03-01"),
        amount: "1.250",
        paid: true,
      },
    ]);
  });

  test("from a data frame has whole ids, and NaN for empty", async () => {
    const path = await parquet(
      "SELECT 12::DOUBLE AS vehicle_id, 1709280000 AS started_at, 'NaN'::DOUBLE AS distance_km",
    );
    expect(await read(path)).toMatchObject([{ vehicle: "12", fault: { reason: "MISSING_VALUE" } }]);
  });
});

test("JSON Lines may leave keys out, and keep long ids and their own numbers", async () => {
  const text = `{"vehicle_id": 9007199254740993, "started_at": 1709280000.5, "distance_km": 1.234, "x": NaN}

{"Vehicle ID": "b", "started_at": "2024-03-01 08:00", "distance_km": "2,5", "note": "late key"},
{"vehicle_id": "c", "started_at"`;
  expect(await read(file(text, ".jsonl"))).toMatchObject([
    { line: 4, fault: { reason: "MALFORMED_ROW" } },
    { line: 1, vehicle: "9007199254740993", start: instant("2024-03-01T08:00:00.5Z"), km: 1.234, note: null },
    { line: 3, vehicle: "b", start: wallClock("2024-03-01T08:00"), km: 2.5, note: "late key" },
  ]);
});

describe("xlsx", () => {
  const HEADER = ["Vehicle ID", "Started at", "Distance (km)"];
  const at = (iso) => ({ value: new Date(`${iso}Z`), type: Date, format: "yyyy-mm-dd hh:mm" });
  const bytes = (sheets) => writeXlsxFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();
  const workbook = async (sheets) => file(await bytes(sheets), ".xlsx");

  test("has its sheet and header found, and its own types read", async () => {
    const path = await workbook({
      Notes: [["Read me", "first"]],
      Trips: [
        ["March"],
        [],
        HEADER,
        ["007", at("2024-03-01T08:20:00"), 1.234],
        [],
        [7, at("2024-03-02T00:00:00"), "2,5"],
      ],
    });
    expect(await read(path)).toEqual([
      { line: 4, vehicle: "007", start: wallClock("2024-03-01T08:20"), km: 1.234 },
      { line: 6, vehicle: "7", start: wallClock("2024-03-02T00:00"), km: 2.5 },
    ]);
  });

  test("has no times in a column of dates, unless a column of times is joined to it", async () => {
    const path = await workbook({
      Trips: [
        [...HEADER, "Time"],
        ["a", at("2024-03-01T00:00"), 1, at("1899-12-30T08:20")],
      ],
    });
    expect((await read(path))[0].fault.message).toBe('started_at "2024-03-01" has no time of day');
    expect((await read(path, { column: ["started_at=Started at+Time"] }))[0].start).toEqual(
      wallClock("2024-03-01T08:20"),
    );
  });

  test("has no empty cell where a formula failed", async () => {
    const parts = unzipSync(
      await bytes({
        Trips: [
          ["vehicle_id", "km"],
          ["a", 99],
        ],
      }),
    );
    const name = "xl/worksheets/sheet1.xml";
    parts[name] = strToU8(strFromU8(parts[name]).replace(/( t="n")?><v>99/, ' t="e"><v>#DIV/0!'));
    const [row] = await read(file(zipSync(parts), ".xlsx"), {}, { vehicle, km: { header: "km", type: "number" } });
    expect(row.fault.message).toBe('km "#DIV/0!" is not a number');
  });

  test("needs --sheet when two could be meant", async () => {
    const path = await workbook({ March: [HEADER], April: [HEADER, ["a", at("2024-04-01T08:00"), 1]] });
    expect(await refusal(read(path))).toMatch(/--sheet with one of "March", "April"/);
    expect(await refusal(read(path, { sheet: "May" }))).toMatch(/no sheet "May"/);
    expect(await read(path, { sheet: "april" })).toHaveLength(1);
  });

  test("is refused if it unpacks to too much", async () => {
    const zip = Buffer.from(zipSync({ "xl/workbook.xml": randomBytes(400_000) }));
    const UNPACKED_SIZE_AT = 24;
    zip.writeUInt32LE(300e6, zip.lastIndexOf("PK\x01\x02") + UNPACKED_SIZE_AT);
    expect(await refusal(read(file(zip, ".xlsx")))).toMatch(/unpacks to over 256 MB; save the sheet as CSV/);
  });
});
