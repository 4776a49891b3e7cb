import { expect, test } from "vitest";
import { readTable, readTableInParts } from "../../src/files/read-table.js";
import { file, parquet, refusal } from "./support.js";

const table = (text, options = {}) => readTable(file(text), { expect: ["claim"], ...options });
const valuesOf = ({ columns }) =>
  Object.fromEntries(columns.map(({ name, numbers, texts }) => [name, texts ?? [...numbers]]));

test("columns are numbers or text, in the file's order", async () => {
  const policies = await table("Policies\n,Claim,Body Type,value\n0,1,van,NA\n\n1,0,,2.5\n");
  expect(valuesOf(policies)).toEqual({ Claim: [1, 0], "Body Type": ["van", null], value: [NaN, 2.5] });
  expect([policies.rowCount, ...policies.lines]).toEqual([2, 3, 5]);
  expect(policies.find("body_type").name).toBe("Body Type");
  expect(policies.find("age")).toBeUndefined();
});

test("columns can be kept as text, renamed and ignored", async () => {
  const options = { asText: ["ZIP"], column: ["claim=y"], ignore: ["Cost"] };
  expect(valuesOf(await table("y,zip,cost\n1,007,5\n", options))).toEqual({ claim: [1], zip: ["007"] });
});

test("one column's decimal commas make another's 1.234 a thousand", async () => {
  expect(valuesOf(await table("claim;a;b\n0;1.234;0,5\n"))).toEqual({ claim: [0], a: [1234], b: [0.5] });
  expect(valuesOf(await table("claim;a\n0;1.234\n", { decimal: "comma" })).a).toEqual([1234]);
  expect(valuesOf(await table("claim,a\n0,1.234\n")).a).toEqual([1.234]);
});

test("a column that turns to categories far down keeps the text of its numbers", async () => {
  const { area } = valuesOf(await table(`claim,area\n${"0,01\n".repeat(5000)}${"0,2A\n".repeat(1000)}`));
  expect([area[0], area.at(-1), area.length]).toEqual(["01", "2A", 6000]);
});

test("Parquet keeps its numbers", async () => {
  const path = await parquet(
    "SELECT range AS claim, nullif(range, 0) * 1.234::DECIMAL(9, 3) AS a, 'x' AS b FROM range(2)",
  );
  expect(valuesOf(await readTable(path, { expect: [], decimal: "comma" }))).toEqual({
    claim: [0, 1],
    a: [NaN, 1.234],
    b: ["x", "x"],
  });
});

test.each([
  ["a stray cell", `claim,age\n${"0,30\n".repeat(3000)}1,3O\n`, {}, /"age" is numbers but "3O" on line 3002/],
  ["text where numbers are wanted", "claim,age\n0,old\n", { asNumbers: ["age"] }, /"old" on line 2/],
  ["a misspelt --ignore", "claim,cost\n0,1\n", { ignore: ["cots"] }, /no column "cots" among .* --ignore/],
  ["a missing label", "a,b\n0,1\n", {}, /no column claim among its headers "a", "b"/],
  ["a doubled column", "claim,a b,A_B\n0,1,2\n", {}, /twice/],
  ["a short row", "claim,a\n0,1\n0\n", {}, /line 3 .* 1 cell where the header has 2/],
  ["an unsettled 1.234", "claim;a\n0;1.234\n", {}, /line 2 .* --decimal/],
])("%s is refused", async (_, text, options, message) => {
  expect(await refusal(table(text, options))).toMatch(message);
});

test("a table comes in parts of a bounded size, all read with the mark that its last row proves", async () => {
  const path = file(`n;x\n${Array.from({ length: 100_000 }, (_, n) => `${n};1.234\n`).join("")}100000;0,5\n`);
  const parts = [];
  for await (const part of readTableInParts(path, { expect: [] }, 20_000)) parts.push(valuesOf(part));
  expect(Math.max(...parts.map(({ n }) => n.length))).toBeLessThan(40_000);
  expect(parts.flatMap(({ n }) => n).findIndex((n, row) => n !== row)).toBe(-1);
  expect(parts.flatMap(({ x }) => x)).toEqual([...Array(100_000).fill(1234), 0.5]);
});
