import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readNumber } from "../../src/files/values/numbers.js";
import { file, read, readCells, refusal } from "./support.js";

const numbers = (cells, options?, column?) => readCells({ type: "number", ...column }, cells, options);

test("numbers with a decimal point", async () => {
  const cells = ["1.5", "1,234", "1,234,567.5", "12,34,567", "1 234.5", "1'234", "+.5", "−2", "(3)", "4-", "1E3", "$5"];
  expect(await numbers(cells)).toEqual([1.5, 1234, 1234567.5, 1234567, 1234.5, 1234, 0.5, -2, -3, -4, 1000, 5]);
});

test("numbers with a decimal comma", async () => {
  const cells = ["1,5", "1.234", "1.234,5", "1\u202f234,5", "1,234", "1,5E-2", "5 €"];
  expect(await numbers(cells)).toEqual([1.5, 1234, 1234.5, 1234.5, 1.234, 0.015, 5]);
});

test("what is not a number is a fault", async () => {
  const cells = ["abc", "1.2.3", "12,34.5", "1 2", "inf", "1e999", "0x1A", "5%", "--5", "+-5", "12 mi", "#DIV/0!"];
  expect(await numbers(cells)).toEqual(cells.map(() => "BAD_NUMBER"));
});

test("words for no value are null, or a fault where one is required, but are text in a text column", async () => {
  const cells = ["", "NA", "n/a", "NULL", "NaN", "-"];
  expect(await numbers(cells)).toEqual(cells.map(() => null));
  expect(await numbers(cells, {}, { required: true })).toEqual(cells.map(() => "MISSING_VALUE"));
  expect(await readCells({ type: "text" }, cells)).toEqual([null, ...cells.slice(1)]);
});

test("a decimal is exact", async () => {
  const cells = ["1234.50", "12,345,678,901,234,567.89", "007", "1.5e3", "25e-4", "-.5"];
  const plain = ["1234.50", "12345678901234567.89", "7", "1500", "0.0025", "-0.5"];
  expect(await readCells({ type: "decimal" }, cells)).toEqual(plain);
});

test("keywords, booleans and ids", async () => {
  expect(await readCells({ type: "keyword" }, ["Extra-Urban ", "N/A", "?"])).toEqual(["extraurban", null, null]);
  expect(await readCells({ type: "keyword", required: true }, ["Hit", "NULL"])).toEqual(["hit", "MISSING_VALUE"]);
  expect(await readCells({ type: "boolean" }, ["YES", " n", "True", "0", "2"])).toEqual([
    true,
    false,
    true,
    false,
    "BAD_VALUE",
  ]);
  expect(await readCells({ type: "text" }, ["1E+5", "3.56938E+14"])).toEqual(["1E+5", "BAD_VALUE"]);
});

describe("1.234", () => {
  const km = async (text) => (await read(file(text)))[0].km;
  const late = (cell) => ["1.234", ...Array(600).fill("1"), cell];

  test("is refused when nothing settles it", async () => {
    expect(await refusal(numbers(["2", "1.234"]))).toMatch(/"1.234" on line 3 .* --decimal point or --decimal comma/);
  });

  test("is refused in a column that has both marks", async () => {
    expect(await refusal(numbers(["1.5", "1,5", "1.234"]))).toMatch(/line 4 .* --decimal/);
  });

  test("is settled by --decimal", async () => {
    expect(await numbers(["1.234", "1,5"], { decimal: "point" })).toEqual([1.234, "BAD_NUMBER"]);
    expect(await numbers(["1.234", "1.5"], { decimal: "comma" })).toEqual([1234, "BAD_NUMBER"]);
  });

  test("is settled by a cell far below", async () => {
    expect((await numbers(late("2,5")))[0]).toBe(1234);
    expect((await numbers(late("2.5")))[0]).toBe(1.234);
  });

  test("is settled by the plausible range", async () => {
    expect(await numbers(["1,234"], {}, { range: [0, 90] })).toEqual([1.234]);
  });

  test("is a decimal among commas, where a quoted 1,234 is in doubt", async () => {
    const start = "vehicle_id,started_at,distance_km\nv,2024-03-01T08:00:00Z,";
    expect(await km(`${start}1.234`)).toBe(1.234);
    expect(await refusal(km(`${start}"1,234"`))).toMatch(/--decimal/);
  });
});

test.each([
  ["en-US", "point"],
  ["en-IN", "point"],
  ["de-CH", "point"],
  ["de-DE", "comma"],
  ["fr-FR", "comma"],
  ["sv-SE", "comma"],
])("numbers as %s writes them", async (locale, decimal) => {
  const values = fc.sample(fc.integer({ min: -1e9, max: 1e9 }), { seed: 2, numRuns: 200 }).map((value) => value / 1000);
  const { format } = new Intl.NumberFormat(locale);
  expect(await numbers(values.map(format), { decimal })).toEqual(values);
});

test.each(["point", "comma"])(
  "DuckDB reads no number otherwise than TypeScript, with a decimal %s",
  async (decimal) => {
    const cell = fc.string({ unit: fc.constantFrom(..."00112359.,-+e "), minLength: 1, maxLength: 7 });
    const cells = fc.sample(cell, { seed: 3, numRuns: 5000 });
    const values = await numbers(cells, { decimal });
    const differing = cells.filter(
      (text, row) =>
        typeof values[row] === "number" && values[row] !== 0 && values[row] !== readNumber(text.trim(), decimal),
    );
    expect(differing).toEqual([]);
  },
);
