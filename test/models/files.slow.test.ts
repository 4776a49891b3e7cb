import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { importModel } from "../../src/workflows/model-files.js";
import { FLEET_AS_OF, FLEET_UNTIL, Installation } from "../support/installation.js";
import { alteredFile, refusal } from "./support.js";

let source, target, version, exported;

beforeAll(async () => {
  [source, target] = await Promise.all([Installation.trained(), Installation.empty()]);
  const written = await source.json("models export");
  [version, exported] = [written.version, join(source.folder, written.path)];
});
afterAll(() => Promise.all([source.close(), target.close()]));

function saved(name, bytes) {
  writeFileSync(join(target.folder, name), bytes);
  return join(target.folder, name);
}

test("a damaged, truncated or foreign file and a model from fit are each refused in a sentence", async () => {
  const bytes = readFileSync(exported);
  const flipped = Buffer.from(bytes);
  flipped[bytes.indexOf("meanFrequency") + 20] ^= 1;
  saved("flipped.onnx", flipped);
  saved("half.onnx", bytes.subarray(0, bytes.length / 2));
  // The smallest ONNX model: its field 1, the IR version, is 8.
  saved("foreign.onnx", Buffer.from([0x08, 0x08]));
  const rows = Array.from({ length: 300 }, (_, row) => ({ age: row % 50, claim: +(row % 3 === 0) }));
  await target.json(`fit ${target.write("t.csv", rows)} --label claim --depth 1 --trees 5 --rate 0.1 --out fitted`);

  const names = ["flipped.onnx", "half.onnx", "foreign.onnx", "fitted"];
  expect(await Promise.all(names.map((name) => refusal(target, `models import ${name}`)))).toEqual([
    "The model file is damaged (its checksum is wrong); export or train the model again.",
    "The model file is damaged (it cannot be read as ONNX); export or train the model again.",
    "This is not a telerisk model; give a model file that telerisk trained or exported.",
    'fitted is not a risk model; name a file from "telerisk models export".',
  ]);
  expect(await target.sql("SELECT FROM models")).toEqual([]);
});

test.each([
  ["its card has no valid report.roc", (card) => delete card.report.roc],
  ["its card has no valid report.performance.glm.brier", (card) => (card.report.performance.glm.brier = "low")],
  ["its card has no valid breakdowns.quarter.0.ratio", (card) => (card.breakdowns.quarter[0].ratio = null)],
  ["its card has no valid breakdowns.vehicleType.0.band", (card) => (card.breakdowns.vehicleType[0].band = "\0")],
  ["its card has no valid claimsFrom", (card) => (card.claimsFrom = "2025-02-30")],
  ["its report is about other features", (card) => (card.report.gains[0].feature = "shoe_size")],
  ["its report is about other features", (card) => card.report.mainEffects.pop()],
  ["its card calls it fit to promote", (card) => (card.report.verdict.fit = false)],
  ["its card calls it fit to promote", (card) => (card.labels = "same-window")],
  ["features that this release does not compute", (card) => card.featureVersion++],
])("a whole file is refused where %s", async (reason, change) => {
  const path = saved("altered.onnx", await alteredFile(source, change));
  await expect(importModel(await target.store(), path)).rejects.toThrow(reason);
  expect(await target.sql("SELECT FROM models")).toEqual([]);
});

test("an empty installation takes an exported model, with the same version, report and probabilities", async () => {
  expect(await target.json(`models import ${exported} --promote`)).toMatchObject({ version, promotedBy: "tester" });
  // A vehicle's driving depends on the seed and its number, so these are the source's first vehicles.
  await target.json(`simulate --vehicles 20 --days 300 --until ${FLEET_UNTIL} --signal 2 --claim-rate 8 --out fleet`);
  for (const kind of ["vehicles", "trips"]) await target.json(`import ${kind} fleet/${kind}.csv`);

  const [there, here] = await Promise.all(
    [source, target].map(async (site) => {
      const [report] = await Promise.all([
        site.json("models report"),
        site.json(`score --as-of ${FLEET_AS_OF} --out scores.csv`),
      ]);
      const probabilities = site.read("scores.csv").map(({ probability }) => probability);
      return { report: { ...report, createdAt: null, promotions: null }, probabilities: probabilities.slice(0, 20) };
    }),
  );
  expect(here).toEqual(there);
  expect(new Set(here.probabilities).size).toBeGreaterThan(10);
});
