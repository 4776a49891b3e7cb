import { mkdirSync, readdirSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { openRows } from "../../src/files/read-rows.js";
import { batchesOf, file, newPath, read, refusal, vehicle } from "./support.js";

const COLUMNS = { vehicle, id: { header: "id", type: "text" }, n: { header: "n", type: "number" } };

const idOf = (n) => (n % 7 < 3 ? `t${n}` : `trip-numéro-${n}`);
const rowsFile = (count, vehicleOf) =>
  file(["vehicle_id,id,n", ...Array.from({ length: count }, (_, n) => `${vehicleOf(n)},${idOf(n)},${n}`)].join("\n"));

test("rows come by vehicle and then by line, in batches of whole vehicles, each time", async () => {
  const vehicleOf = (n) => `${n % 2 ? "v" : "véhicule-de-flotte-"}${(n * 7919) % (n < 210_000 ? 500 : 900)}`;
  const source = await openRows(rowsFile(250_000, vehicleOf), COLUMNS, "vehicle", {});
  onTestFinished(() => source.close());

  for (const batches of [await batchesOf(source), await batchesOf(source)]) {
    const rows = batches.flat();
    const isRight = ({ vehicle, id, n, line }) => vehicle === vehicleOf(n) && id === idOf(n) && line === n + 2;
    const follows = (row, last) => (row.vehicle === last.vehicle ? row.line > last.line : row.vehicle > last.vehicle);
    expect(rows.length).toBe(250_000);
    expect(rows.find((row, index) => !isRight(row) || (index > 0 && !follows(row, rows[index - 1])))).toBeUndefined();
    batches.slice(0, -1).forEach((batch, index) => {
      expect(Math.floor(batch.length / 1000)).toBe(10);
      expect(batch.at(-1).vehicle).not.toBe(batches[index + 1][0].vehicle);
    });
  }
});

test("a huge vehicle is split, in order, even where it starts late in a run", async () => {
  const source = await openRows(
    rowsFile(420_000, (n) => (n < 50_000 ? "u" : "v")),
    COLUMNS,
    "vehicle",
    {},
  );
  onTestFinished(() => source.close());
  const batches = await batchesOf(source);
  expect(Math.max(...batches.map(({ length }) => length))).toBeLessThan(215_000);
  expect(batches.flat().findIndex(({ n }, index) => n !== index)).toBe(-1);
});

test("many files can be open at once, and nothing is left behind, even by a refusal", async () => {
  const scratch = newPath("scratch");
  mkdirSync(scratch);
  vi.stubEnv("TMPDIR", scratch);
  onTestFinished(() => vi.unstubAllEnvs());

  const paths = Array.from({ length: 20 }, (_, index) => rowsFile(3, () => `v${index}`));
  const sources = await Promise.all(paths.map((path) => openRows(path, COLUMNS, "vehicle", {})));
  await refusal(read(file("vehicle_id;n\n\nv;1.234\n\nv;2"), {}, COLUMNS));
  expect(readdirSync(scratch)).toHaveLength(1);
  for (const [index, source] of sources.entries()) {
    expect((await batchesOf(source))[0][2]).toEqual({ line: 4, vehicle: `v${index}`, id: "t2", n: 2 });
    await Promise.all([source.close(), source.close()]);
  }
  expect(readdirSync(scratch)).toEqual([]);
});
