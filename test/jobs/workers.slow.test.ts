import { expect, onTestFinished, test } from "vitest";
import { parseDay } from "../../src/common/calendar.js";
import { cancelJob } from "../../src/jobs/end-job.js";
import { FLEET_AS_OF, Installation } from "../support/installation.js";
import { ageHeartbeats, countOf, disconnected, holdWrites, jobLike, open, queue } from "./support.js";

const asOf = parseDay(FLEET_AS_OF);

/** A worker whose own process can be frozen, while its child goes on. */
function startWorker(site) {
  const { child } = site.start("worker");
  onTestFinished(() => void child.kill("SIGCONT"));
  return { stall: () => child.kill("SIGSTOP") };
}

test("two workers share a rescoring, by the model of its making, and agree with `score`", async () => {
  const site = await open(Installation.trained());
  const [scored, { id }] = await Promise.all([
    site.json(`score --as-of ${FLEET_AS_OF} --out scores.csv`),
    site.json(`jobs start rescoring --as-of ${FLEET_AS_OF} --vehicles-per-part 250`),
  ]);
  // A later promotion, of a model that cannot even be loaded.
  await site.sql(`INSERT INTO models (version, kind, card, file) VALUES ('risk-later', 'risk', '{}', '');
    INSERT INTO promotions (kind, model_version, promoted_by) VALUES ('risk', 'risk-later', 'tester')`);
  const held = await holdWrites(site, "scores");
  site.start("worker");
  site.start("worker");
  await held.writers(2);
  await jobLike(site, id, { state: "running", parts: 2, progress: { stage: "Scoring", done: 400, total: 400 } });
  await held.release();

  const { result } = await jobLike(site, id, { state: "succeeded", attempts: 1 });
  expect(result).toEqual({ modelVersion: scored.model, vehicles: 400, statuses: scored.statuses });
  expect(await countOf(site, "(SELECT DISTINCT worker FROM job_parts) AS workers")).toBe(2);
  expect(await site.sql("SELECT vehicle_id, status, probability FROM latest_scores ORDER BY vehicle_id")).toEqual(
    site.read("scores.csv").map(({ vehicle_id, status, probability }) => ({
      ...{ vehicle_id, status },
      probability: probability === "" ? null : expect.closeTo(Number(probability), 12),
    })),
  );
  const current = `latest_scores WHERE as_of = '${FLEET_AS_OF}' AND model_version = '${scored.model}' AND NOT data_has_changed`;
  expect(await countOf(site, current)).toBe(400);
  await site.sql("DELETE FROM vehicles WHERE id = 'sim-1-000001'");
  expect(await countOf(site, "scores")).toBe(399);
});

test("work survives SIGTERM at no cost, and kill -9 at the cost of an attempt", async () => {
  const site = await open(Installation.trained());
  const id = await queue(site, "rescoring", { asOf });
  const held = await holdWrites(site, "scores");

  const server = await site.serve();
  await held.writers(1);
  server.child.kill("SIGTERM");
  expect(await server.ended).toMatchObject({ status: 0, stderr: "" });
  await jobLike(site, id, { state: "queued", attempts: 0 });

  const doomed = site.start("worker");
  await jobLike(site, id, { state: "running", attempts: 1, progress: { stage: "Scoring" } });
  doomed.child.kill("SIGKILL");
  // The child shares the worker's standard error, so this waits for its death too.
  await doomed.ended;
  await held.release();
  expect(await countOf(site, "scores")).toBe(0);

  await ageHeartbeats(site);
  site.start("worker");
  await jobLike(site, id, { state: "succeeded", attempts: 2, result: { vehicles: 400 } });
});

test("a stalled worker writes nothing once its part has been taken from it", async () => {
  const site = await open(Installation.trained());
  const id = await queue(site, "rescoring", { asOf });
  const held = await holdWrites(site, "scores");
  const worker = startWorker(site);
  const [writer] = await held.writers(1);
  worker.stall();
  // On its last attempt, so that no one else writes either.
  await site.sql("UPDATE job_parts SET attempts = 3");
  site.start("worker");
  await ageHeartbeats(site);
  await jobLike(site, id, { state: "failed", error: expect.stringContaining("stopped answering") });

  await held.release();
  await disconnected(site, writer);
  expect(await countOf(site, "scores")).toBe(0);
});

test("cancelling ends a running job's process, and a queued job never starts", async () => {
  const site = await open(Installation.trained());
  const [running, waiting] = [await queue(site, "rescoring", { asOf }), await queue(site, "rebuilding")];
  const held = await holdWrites(site, "scores");
  site.start("worker");
  await held.writers(1);
  await cancelJob(await site.store(), String(waiting));
  expect(await site.json(`jobs cancel ${running}`)).toMatchObject({ state: "cancelled" });

  // The one worker comes free although the write that its child waited for is still held.
  const refused = await site.run("jobs start monitoring --as-of 2999-01-01 --wait");
  expect(refused.status).toBe(1);
  expect(refused.stderr).toContain("2999-01-01 has not come yet");
  expect((await site.json("jobs list")).jobs).toMatchObject([
    { state: "failed", attempts: 1 },
    { id: waiting, state: "cancelled", attempts: 0, startedAt: null },
    { id: running, state: "cancelled", result: null },
  ]);
  expect(await countOf(site, "pgboss.job")).toBe(0);
});

test("a training promotes in its requester's name, but not once it is cancelled", async () => {
  const site = await open(Installation.trained());
  const worker = startWorker(site);
  const { result } = await site.json("jobs start training --promote --wait");
  // The same data and seed as the command that trained the installation, and so the same model.
  const promotion = { model_version: result.modelVersion, promoted_by: "tester" };
  expect(result.promoted).toBe(true);
  expect(await site.sql("SELECT model_version, promoted_by FROM promotions")).toEqual([promotion, promotion]);

  const held = await holdWrites(site, "promotions");
  const id = await queue(site, "training", { promote: true });
  const [writer] = await held.writers(1);
  worker.stall();
  await cancelJob(await site.store(), String(id));
  await held.release();
  await disconnected(site, writer);
  expect(await countOf(site, "promotions")).toBe(2);
});
