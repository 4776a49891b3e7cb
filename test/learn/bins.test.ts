import fc from "fast-check";
import { expect, test } from "vitest";
import { binColumns } from "../../src/learn/boost/bins.js";
import { uniform } from "../../src/learn/random.js";
import { SEEDED } from "./support.js";

const binned = async (values) =>
  (await binColumns({ features: [{ name: "x" }], columns: [Float32Array.from(values)] }))[0];

test("a value's bin is the first whose float32 edge it does not pass", async () => {
  const values = fc.array(fc.float({ noDefaultInfinity: true }), { minLength: 1, maxLength: 300, size: "max" });
  const holds = async (column) => {
    const { bins, edges } = await binned(column);
    expect(edges.map(Math.fround)).toEqual(edges);
    expect([...bins]).toEqual(
      column.map((value) =>
        Math.max(
          0,
          edges.findIndex((edge) => value <= edge),
        ),
      ),
    );
  };
  await fc.assert(fc.asyncProperty(values, holds), SEEDED);
});

test("neighbouring floats get a bin each", async () => {
  expect([...(await binned([1, 1 + 2 ** -23, 1 + 2 ** -22, NaN])).bins]).toEqual([1, 2, 3, 0]);
});

test("a column that is mostly zero spends one bin on zero and the rest on what varies", async () => {
  const column = Array.from({ length: 50_000 }, (_, row) => (uniform(1, row) < 0.97 ? 0 : uniform(2, row) - 0.2));
  const { bins, values } = await binned(column);
  const inZerosBin = column.filter((value, row) => value !== 0 && bins[row] === values.indexOf(0));
  expect(values.length).toBeGreaterThan(48);
  expect(inZerosBin.length).toBeLessThan(25);
});

test("a column with no values, or only one, is harmless", async () => {
  expect([...(await binned([NaN, NaN])).bins]).toEqual([0, 0]);
  expect([...(await binned([7, 7])).bins]).toEqual([1, 1]);
});

test("a number beyond float32 is refused by its column's name", async () => {
  await expect(binned([1, 1e39])).rejects.toThrow('"x" has a number too large');
});
