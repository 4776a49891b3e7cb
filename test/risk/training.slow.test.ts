// All fleets here are simulated. bench/accuracy.js repeats these questions on fleets of a real size.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { parseDay } from "../../src/common/calendar.js";
import { trainRisk } from "../../src/risk/training/train-risk.js";
import { rating, sum, tripOn } from "../support/driving.js";
import { FLEET_AS_OF, FLEET_UNTIL, Installation } from "../support/installation.js";

describe("on a fleet whose risk follows its driving", () => {
  let site;
  beforeAll(async () => (site = await Installation.trained()));
  afterAll(() => site.close());

  test("it ranks and prices another fleet much as the truth does", async () => {
    const other = await Installation.empty();
    await other.json(
      `simulate --vehicles 300 --days 200 --seed 2 --until ${FLEET_UNTIL} --signal 2 --claim-rate 8 --out fleet`,
    );
    for (const kind of ["vehicles", "trips"]) await other.json(`import ${kind} fleet/${kind}.csv`);
    const api = await other.serve();
    expect(await rating(api, "sim-2-000002", FLEET_AS_OF)).toMatchObject({ code: "NO_MODEL", factor: "1.0000" });

    await site.json(`models export --out ${other.folder}/model.onnx`);
    await other.json("models import model.onnx --promote");
    await other.json(`score --as-of ${FLEET_AS_OF} --out scores.csv`);
    const [scores, truths] = [other.read("scores.csv"), other.read("fleet/truth.csv")];
    // The server was not restarted.
    expect((await rating(api, "sim-2-000002", FLEET_AS_OF)).probability).toBeCloseTo(Number(scores[1].probability), 12);
    await other.close();

    const rated = scores.flatMap(({ status, probability }, row) =>
      status === "RATED" ? [{ probability: +probability, truth: +truths[row].probability }] : [],
    );
    // AUC - 0.5, up to a constant, where each vehicle has a claim with its true probability.
    const lift = (by) =>
      sum(rated.flatMap((a) => rated.map((b) => Math.sign(a[by] - b[by]) * a.truth * (1 - b.truth))));
    expect(lift("probability") / lift("truth")).toBeGreaterThan(0.8);
    expect(
      Math.abs(sum(rated.map(({ probability }) => probability)) / sum(rated.map(({ truth }) => truth)) - 1),
    ).toBeLessThan(0.08);
  });

  test("the model is the same on one thread, without the last 60 days' claims, and whatever happened from asOf on", async () => {
    const asOf = parseDay("2025-11-01");
    const { version } = await trainRisk(await site.store(), { asOf });
    const deleted = await site.sql("DELETE FROM claims WHERE occurred_on >= '2025-09-02' RETURNING claim_id");
    expect(deleted.length).toBeGreaterThan(20);
    site.write("trips.csv", [tripOn("sim-1-000002", "2025-11-01", 250)]);
    site.write("claims.csv", [
      { claim_id: "reported-late", vehicle_id: "sim-1-000002", occurred_on: "2025-06-01", reported_on: "2025-11-01" },
    ]);
    for (const kind of ["trips", "claims"])
      expect(await site.json(`import ${kind} ${kind}.csv`)).toMatchObject({ stored: 1 });
    expect((await trainRisk(await site.store(), { asOf, threads: 1 })).version).toBe(version);
  });
});

test("where claims are pure chance, promotion is refused and nobody is rated", async () => {
  const site = await Installation.empty();
  await site.importFleet(`--vehicles 400 --days 240 --until ${FLEET_UNTIL} --signal 0 --claim-rate 8`);
  const { status, stderr } = await site.run("train risk --promote");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/stored but was not promoted, because .*flat rate/)]);
  expect(await site.json("score --out scores.csv")).toMatchObject({ statuses: { NO_MODEL: 400 } });
  expect(new Set(site.read("scores.csv").map(({ factor }) => factor))).toEqual(new Set(["1.0000"]));
  await site.close();
});
