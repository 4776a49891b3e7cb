import fc from "fast-check";
import iconv from "iconv-lite";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { file, instant, read, wallClock } from "./support.js";

const HEADER = "vehicle_id,started_at,distance_km";
const [A, B] = ["007,2024-03-01T08:00:00Z,12.5", "7,2024-03-02T09:30:00Z,3"];
const CLEAN = `${HEADER}\n${A}\n${B}\n`;

const trips = (lineA, lineB) => [
  { line: lineA, vehicle: "007", start: instant("2024-03-01T08:00:00Z"), km: 12.5 },
  { line: lineB, vehicle: "7", start: instant("2024-03-02T09:30:00Z"), km: 3 },
];

describe("the same trips, saved with", () => {
  test.each([
    ["nothing odd", CLEAN, 2, 3],
    ["no last line end", CLEAN.trim(), 2, 3],
    ["CRLF", CLEAN.replaceAll("\n", "\r\n"), 2, 3],
    ["CR", CLEAN.replaceAll("\n", "\r"), 2, 3],
    ["CRCRLF", CLEAN.replaceAll("\n", "\r\r\n"), 2, 3],
    ["mixed line ends", `${HEADER}\r\n${A}\r${B}\n`, 2, 3],
    ["a byte-order mark", `\ufeff${CLEAN}`, 2, 3],
    ["semicolons and decimal commas", CLEAN.replaceAll(",", ";").replace(".", ","), 2, 3],
    ["tabs", CLEAN.replaceAll(",", "\t"), 2, 3],
    ["spaces", CLEAN.replaceAll(",", " "), 2, 3],
    ["aligned columns", CLEAN.replaceAll(",", "   ").replace("\n7", "\n  7"), 2, 3],
    ["a sep= line", `sep=;\n${CLEAN.replaceAll(",", ";")}`, 3, 4],
    ["a title", `Trips of March,,\n"Fleet" report, 2024\n\n${CLEAN}`, 5, 6],
    ["empty rows", `${HEADER}\n\n${A}\n,,\n \n${B}\n\n\n`, 3, 6],
    ["a comment", `${HEADER}\n${A}\n# checked\n${B}\n`, 2, 4],
    ["the header again", `${HEADER}\n${A}\n${HEADER}\n${B}\n`, 2, 4],
    ["the header again, respelled", `${HEADER}\n${A}\nVehicle ID,Started at,Distance (km)\n${B}\n`, 2, 4],
    ["two marked files joined", `\ufeff${HEADER}\n${A}\n\ufeff${HEADER}\n${B}\n`, 2, 4],
    ["separators after the rows", `${HEADER}\n${A},,\n${B},\n`, 2, 3],
    ["a separator after the header", `${HEADER},\n${A}\n${B}\n`, 2, 3],
    ["padding", CLEAN.replaceAll(",", "\u00a0 , "), 2, 3],
    ["padded quotes", CLEAN.replace(/[^,\n]+/g, '  "$&" '), 2, 3],
    ["other spellings of the headers", `Vehicle ID,"Started\nat",Distance (km)\n${A}\n${B}\n`, 3, 4],
    ["a line break in another column", `${HEADER},x\n${A},"a\r\nb"\n${B},5" disk\n`, 2, 4],
    ["a spreadsheet's way to keep zeros", CLEAN.replace("007", '="007"'), 2, 3],
    ["units in the cells", CLEAN.replace("12.5", "12.5 km"), 2, 3],
  ])("%s", async (_, text, lineA, lineB) => {
    expect(await read(file(text))).toEqual(trips(lineA, lineB));
  });

  test("gzip", async () => {
    expect(await read(file(gzipSync(CLEAN), ".csv.gz"))).toEqual(trips(2, 3));
  });

  test("a name that is also a pattern", async () => {
    file(CLEAN.replace("007", "008"), "trips1.csv");
    expect(await read(file(CLEAN, "trips[1].csv"))).toEqual(trips(2, 3));
  });

  test("no header", async () => {
    expect(await read(file(`${A}\n${B}\n`), { header: HEADER.split(",") })).toEqual(trips(1, 2));
  });
});

test.each(["windows-1252", "utf-16"])("text in %s is read when that is stated", async (encoding) => {
  const [row] = await read(file(iconv.encode(`${HEADER},note\n${A},€ café\n`, encoding)), { encoding });
  expect(row.note).toBe("€ café");
});

test("a header alone has no rows", async () => {
  expect(await read(file(`${HEADER}\n`))).toEqual([]);
});

test("an empty cell is null, and an absent column undefined", async () => {
  expect((await read(file(`${HEADER},note\n${A},\n`)))[0].note).toBeNull();
  expect((await read(file(CLEAN)))[0].note).toBeUndefined();
});

test.each([
  ["too few", `${B}`],
  ["too many", `${B},5,x`],
])("a row with %s cells is kept, with a fault", async (_, row) => {
  const rows = await read(file(`${HEADER},unused\n${A},x\n${row}\n`));
  expect(rows.map(({ line, fault }) => [line, fault?.reason])).toEqual([
    [2, undefined],
    [3, "MALFORMED_ROW"],
  ]);
});

describe("headers", () => {
  const km = async (text, options?) => (await read(file(text), options))[0].km;

  test("a unit converts, an alias stands in, and ours wins", async () => {
    expect(await km(`vehicle_id,started_at,Distance (mi)\n${A}`)).toBe(12.5 * 1.609344);
    expect(await km(`vehicle_id,started_at,km\n${A}`)).toBe(12.5);
    expect(await km(`vehicle_id,started_at,km,distance_km\n${A},4`)).toBe(4);
  });

  test("--column maps, converts and joins, and --vehicle stands in", async () => {
    const options = { column: ["started_at=Day+Time", "distance_mi=odo"], constants: { vehicle_id: "o'1" } };
    expect(await read(file("DAY;TIME;odo\n26/8/2019;19:17:27;2\n"), options)).toEqual([
      { line: 2, vehicle: "o'1", start: wallClock("2019-08-26T19:17:27"), km: 3.218688 },
    ]);
  });
});

test("any text keeps its value and its true line, among any empty rows", async () => {
  const note = fc.string({ unit: fc.constantFrom(...'ab é😀,;"\n#'), maxLength: 20 });
  const row = fc.record({ note, gap: fc.constantFrom(0, 0, 0, 0, 1, 2) });
  const property = fc.asyncProperty(
    fc.array(row, { maxLength: 8 }),
    fc.constantFrom(",", ";", "\t"),
    fc.constantFrom("\n", "\r\n", "\r"),
    async (rows, separator, lineEnd) => {
      let text = `${HEADER},note\n`.replaceAll(",", separator);
      const expected = rows.map(({ note, gap }) => {
        text += "\n".repeat(gap);
        const line = text.split("\n").length;
        text += `${A},`.replaceAll(",", separator) + `"${note.replaceAll('"', '""')}"\n`;
        return { ...trips(line, 0)[0], note: note.trim() || null };
      });
      expect(await read(file(text.replaceAll("\n", lineEnd)))).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("lines stay true when quoted line breaks and CRLFs lie across the pieces of a long file", async () => {
  const rows = await read(file(`${HEADER},note\r\n${`${A},"é\r\n${"x".repeat(41)}\r\né"\r\n`.repeat(12_000)}`));
  expect(rows.filter(({ line, note }, index) => line !== 2 + 3 * index || note.length !== 45)).toEqual([]);
  expect(rows).toHaveLength(12_000);
});
