import { expect, test } from "vitest";
import { formatDay, parseDay } from "../../src/common/calendar.js";
import { sumOf } from "../../src/common/collections.js";
import { startDailyMonitoring } from "../../src/jobs/daily-monitoring.js";
import { histogramOf } from "../../src/risk/drift.js";
import { driftBetween, DriftMeter } from "../../src/risk/monitoring/measure-drift.js";
import { FLEET_AS_OF, Installation } from "../support/installation.js";
import { jobLike, open, queue } from "./support.js";

test("the same fleet has not drifted, and one that drives otherwise has", async () => {
  const site = await open(Installation.trained());
  const [same, server] = await Promise.all([site.json(`monitor --as-of ${FLEET_AS_OF}`), site.serve()]);
  expect(same).toMatchObject({
    driftLevel: "stable",
    claims: null,
    whyNoClaims: expect.stringContaining("complete yet"),
  });
  expect(Math.max(...same.drift.map(({ psi }) => psi))).toBeLessThan(0.02);

  // Only the rebuilding carries this into the aggregates.
  await site.sql("DELETE FROM trips WHERE extract(second FROM started_at)::int % 6 <> 0");
  await jobLike(site, await queue(site, "rebuilding", { vehiclesPerPart: 200 }), {
    state: "succeeded",
    result: { vehicles: 400, rebuilt: expect.toSatisfy((rebuilt) => rebuilt > 350) },
  });
  const { id } = (await server.data("admin", `mutation { job: startMonitoring(asOf: "${FLEET_AS_OF}") { id } }`)).job;
  await jobLike(site, id, { state: "succeeded" });

  const { job, monitoring, monitoringHistory } = await server.data(
    "admin",
    `{ job(id: ${id}) { result { ... on MonitoringReport { id } } }
       monitoring { id asOf model { version } drift { name psi level } }
       monitoringHistory { nodes { driftLevel } } }`,
  );
  expect(monitoring).toMatchObject({ id: job.result.id, asOf: FLEET_AS_OF, model: { version: same.modelVersion } });
  expect(monitoring.drift[0]).toMatchObject({ name: "probability", level: "MAJOR" });
  expect(monitoringHistory.nodes).toEqual([{ driftLevel: "MAJOR" }, { driftLevel: "STABLE" }]);
  const metrics = await metricsOf(site, server);
  expect(metrics).toContain(
    `telerisk_drift_psi{model="${same.modelVersion}",quantity="probability"} ${monitoring.drift[0].psi}\n`,
  );
  expect(metrics).toContain('telerisk_jobs{kind="rebuilding",state="succeeded"} 1\n');
  expect(metrics).not.toContain("telerisk_claims");
});

test("actual against expected agrees with a count from `score` and the claims", async () => {
  const site = await open(Installation.trained());
  const claim = (number, occurred_on, at_fault = true) => ({
    claim_id: `${number}-${occurred_on}`,
    vehicle_id: `sim-1-${String(number).padStart(6, "0")}`,
    ...{ occurred_on, at_fault },
  });
  const later = Array.from({ length: 20 }, (_, index) => [
    claim(index + 1, "2026-03-01"),
    claim(index + 11, "2026-04-01"),
    claim(index + 41, "2026-04-02"),
    claim(index + 61, "2026-03-01", false),
  ]);
  await site.json(["import", "claims", site.write("later.csv", later.flat()), "--covers", "2025-10-01..2026-05-31"]);
  const [{ claimsTo }] = await site.sql(`SELECT card->>'claimsTo' AS "claimsTo" FROM models`);
  // The extract's last 60 days are incomplete.
  const [start, end] = [parseDay(claimsTo) + 1, parseDay("2026-04-02")];
  const covers = await site.sql(`SELECT id, withdrawn_on - date '1970-01-01' AS last,
    ARRAY(SELECT occurred_on - date '1970-01-01' FROM claims WHERE vehicle_key = key AND at_fault IS NOT false) AS claims
    FROM vehicles JOIN enrolments ON vehicle_key = key`);

  const rows = [];
  for (let from = start; from < end; from += 91) {
    await site.json(`score --as-of ${formatDay(from)} --out scores.csv`);
    for (const { vehicle_id, probability } of site.read("scores.csv").filter(({ status }) => status === "RATED")) {
      const { last, claims } = covers.find(({ id }) => id === vehicle_id);
      const until = Math.min(from + 91, end, (last ?? Infinity) + 1);
      const years = (until - from) / 365;
      const actual = Number(claims.some((day) => from <= day && day < until));
      rows.push({ probability: Number(probability), years, actual, expected: 1 - (1 - probability) ** years });
    }
  }
  const totalOf = (rows) => ({
    actual: sumOf(rows, ({ actual }) => actual),
    expected: expect.closeTo(
      sumOf(rows, ({ expected }) => expected),
      6,
    ),
  });
  const edge = rows.map(({ probability }) => probability).sort((a, b) => a - b)[Math.ceil(rows.length / 5) - 1];

  const [, server] = await Promise.all([site.json("monitor --as-of 2026-07-01"), site.serve("serve --no-worker")]);
  // A later look at an earlier day is not the latest report.
  await site.json(`monitor --as-of ${FLEET_AS_OF}`);
  const { claims } = (
    await server.data(
      "pricing",
      `{ monitoring { claims { from to vehicleYears overall { actual expected ratio { value low high } } fifths { band actual expected } } } }`,
    )
  ).monitoring;
  expect(claims).toMatchObject({ from: formatDay(start), to: "2026-04-01", overall: totalOf(rows) });
  expect(claims.vehicleYears).toBeCloseTo(
    sumOf(rows, ({ years }) => years),
    6,
  );
  expect(claims.fifths[0]).toEqual({ band: 1, ...totalOf(rows.filter(({ probability }) => probability <= edge)) });
  const { actual, expected, ratio } = claims.overall;
  expect(ratio.low).toBeLessThan(actual / expected);
  expect(ratio.high).toBeGreaterThan(actual / expected);
  expect(await metricsOf(site, server)).toMatch(new RegExp(`telerisk_claims_actual{.*fifth="all"} ${actual}\n`));
});

test("workers that all ask start one monitoring job a day", async () => {
  const site = await open(Installation.trained());
  const store = await site.store();
  await Promise.all([1, 2, 3].map(() => startDailyMonitoring(store)));
  expect(await site.sql("SELECT kind, requested_by FROM jobs")).toEqual([
    { kind: "monitoring", requested_by: "schedule" },
  ]);
});

test.each([
  [[52, 48], 1, "stable"],
  [[14, 6], 1, "inconclusive"],
  [[14, 6], 100, "moderate"],
  [[18, 2], 100, "major"],
])("an even split that becomes %j, times %i, is %s", (counts, times, level) => {
  const histogram = (counts) => ({ name: "x", edges: [0], counts: [...counts.map((count) => count * times), 0] });
  expect(driftBetween(histogram([10, 10]), histogram(counts)).level).toBe(level);
});

test("the chance level is the chi-square's", () => {
  const deciles = histogramOf(
    "x",
    Array.from({ length: 1_000 }, (_, index) => index),
  );
  // The tabulated 99.9% point for nine degrees of freedom.
  expect(driftBetween(deciles, deciles).chancePsi).toBeCloseTo(27.877 * (2 / 1_000), 3);
});

test("rounding does not move vehicles that share a bin's edge", () => {
  const probabilities = [0.1, 0.1, 0.2, 0.2];
  const meter = new DriftMeter([histogramOf("probability", probabilities)]);
  for (const probability of probabilities) meter.add({ probability: Math.fround(probability), inputs: [] });
  expect(meter.read()).toMatchObject([{ psi: 0 }]);
});

async function metricsOf(site, server) {
  const headers = { authorization: `Bearer ${await site.token("pricing")}` };
  return (await fetch(new URL("/metrics", server.url), { headers })).text();
}
