import fc from "fast-check";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { readTable } from "../../src/files/read-table.js";
import { writeTable } from "../../src/files/write-table.js";
import { duckdb, file, folder, keepEngineRunning, newPath, read, refusal, vehicle } from "./support.js";

keepEngineRunning();

const COLUMNS = [
  { name: "=id", type: "text" },
  { name: "x", type: "number" },
  { name: "premium", type: "decimal" },
];
const BATCHES = [
  [["=1+1", 'a,"é"'], Float64Array.of(-1.5, 0), ["-12.50", "0.125"]],
  [[], Float64Array.of(), []],
  [[null], Float64Array.of(NaN), [null]],
];

test("CSV guards text against spreadsheets, and leaves negative numbers alone", async () => {
  const path = newPath();
  expect(await writeTable(path, COLUMNS, BATCHES)).toBe(3);
  expect(readFileSync(path, "utf8")).toBe(`'=id,x,premium\n'=1+1,-1.5,-12.50\n"a,""é""",0,0.125\n,,\n`);
});

test("Parquet has true types and nulls", async () => {
  const path = newPath(".parquet");
  expect(await writeTable(path, COLUMNS, BATCHES)).toBe(3);
  expect(await duckdb(`SELECT "=id", x, premium, typeof(premium) FROM '${path}'`)).toEqual([
    ["=1+1", -1.5, "-12.500", "DECIMAL(38,3)"],
    ['a,"é"', 0, "0.125", "DECIMAL(38,3)"],
    [null, null, null, "DECIMAL(38,3)"],
  ]);
});

test.each([".csv", ".parquet"])("what is written as %s is read back the same", async (ending) => {
  const text = fc
    .string({ unit: fc.constantFrom(..."=+-@'\t\",;aé😀\n") })
    .map((middle) => `${middle}z`.replace(/^\n/, "a"));
  const samples = fc.sample(text, { seed: 5, numRuns: 500 });
  const texts = ending === ".csv" ? [...samples, "\rz", "\t", "'\r\nz"] : samples.map((sample) => sample.trim());
  const doubles = fc.sample(fc.double({ noDefaultInfinity: true }), { seed: 6, numRuns: texts.length });
  const numbers = Float64Array.from(doubles, (value) => value + 0);
  const path = newPath(ending);
  await writeTable(path, COLUMNS.slice(0, 2), [[texts, numbers]]);

  const { columns } = await readTable(path, { expect: ["id"] });
  expect(columns).toEqual([
    { name: "=id", texts },
    { name: "x", numbers },
  ]);
  const rows = await read(path, { constants: { vehicle_id: "v" } }, { vehicle, id: { header: "id", type: "text" } });
  expect(rows.map(({ id }) => id)).toEqual(texts);
});

test.each([".csv", ".parquet"])("a wide table, and one with no rows, as %s", async (ending) => {
  const columns = Array.from({ length: 300 }, (_, index) => ({ name: `f${index}`, type: "number" }));
  const batch = columns.map((_, column) => Float64Array.from({ length: 400 }, (_, row) => (row * column) / 7));
  const path = newPath(ending);
  await writeTable(path, columns, [batch]);
  expect((await readTable(path, { expect: [] })).find("f299").numbers).toEqual(batch[299]);
  await writeTable(path, columns.slice(0, 2), []);
  expect(await readTable(path, { expect: ["f1"] })).toMatchObject({ rowCount: 0 });
});

test("Parquet keeps order and nulls through long batches", async () => {
  const numbers = Float64Array.from({ length: 5003 }, (_, row) => (row % 3 ? row : NaN));
  const texts = Array.from(numbers, (_, row) => (row % 5 ? `a rather long text ${row}` : null));
  const path = newPath(".parquet");
  await writeTable(path, COLUMNS.slice(0, 2), Array(3).fill([texts, numbers]));
  const rows = texts.map((text, row) => [text, row % 3 ? row : null]);
  expect(await duckdb(`FROM '${path}'`)).toEqual([...rows, ...rows, ...rows]);
});

test("a place that will not do is refused before any work", async () => {
  const batches = { [Symbol.iterator]: vi.fn() };
  mkdirSync(newPath("folder.csv"));
  expect(await refusal(writeTable(newPath("a.xlsx"), COLUMNS, batches))).toMatch(/end its name in .csv or .parquet/);
  expect(await refusal(writeTable(newPath("absent/a.csv"), COLUMNS, batches))).toMatch(/no such file or folder/);
  expect(await refusal(writeTable(newPath("folder.csv"), COLUMNS, batches))).toMatch(/it is a folder/);
  expect(batches[Symbol.iterator]).not.toHaveBeenCalled();
});

test.each([".csv", ".parquet"])("a failure leaves the old %s, and nothing else", async (ending) => {
  const path = file("old", ending);
  const before = readdirSync(folder);
  async function* failing() {
    yield BATCHES[0];
    throw new Error("the store is gone");
  }
  await expect(writeTable(path, COLUMNS, failing())).rejects.toThrow("the store is gone");
  expect(readFileSync(path, "utf8")).toBe("old");
  expect(readdirSync(folder)).toEqual(before);
});
