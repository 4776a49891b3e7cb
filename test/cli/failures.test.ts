import { afterAll, beforeAll, expect, test } from "vitest";
import { Installation } from "../support/installation.js";

let site;
beforeAll(async () => {
  site = await Installation.empty();
  site.write("table.csv", "x,years,claim,unsure\n1,1,yes,yes\n2,0,no,maybe\n");
  site.write("taken", "");
});
afterAll(() => site.close());

test.concurrent.for([
  ["train risk", /no trips to train on/],
  ["score --out scores.xls", /end its name in .csv or .parquet/],
  ["features --out nowhere/features.csv", /Cannot write nowhere/],
  ["models promote risk-000", /no model risk-000/],
  ["fit table.csv --label crashed --out model", /crashed/],
  ["fit table.csv --label unsure --out model", /"maybe" on line 3/],
  ["fit table.csv --label claim --exposure years --out model", /years is 0 on line 3/],
  ["fit table.csv --label claim --out model", /needs at least 20/],
  ["predict nothing table.csv --out out.csv", /Cannot use nothing.model.onnx/],
  ["simulate --vehicles 1 --out taken", /Cannot use taken/],
])("%s fails in one sentence", async ([line, cause]) => {
  const { status, stdout, stderr } = await site.run(line);
  const sentences = stderr.split("\n").filter((text) => text && !text.endsWith("%"));
  expect({ status, stdout, sentences }).toEqual({ status: 1, stdout: "", sentences: [expect.stringMatching(cause)] });
});

test.concurrent.for([
  "fly",
  "score",
  "score --as-of 2025-02-30 --out x.csv",
  "token --role customer",
  "token --role root",
  "fit table.csv --label claim --depth 3 --out model",
])("%s is wrong usage", async (line) => {
  expect(await site.run(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(/^error: /) });
});

test("the same seed gives the same fleet, and another seed other ids", async () => {
  await Promise.all(
    [
      ["a", 5],
      ["b", 5],
      ["c", 6],
    ].map(([out, seed]) => site.json(`simulate --vehicles 20 --days 30 --seed ${seed} --out ${out}`)),
  );
  expect(site.read("a/trips.csv")).toEqual(site.read("b/trips.csv"));
  expect(site.read("c/vehicles.csv")[0]).toMatchObject({ vehicle_id: "sim-6-000001", device_type: "simulated-box" });
});
