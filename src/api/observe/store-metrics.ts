import { Gauge, Registry } from "prom-client";
import { DAY_MS } from "../../common/calendar.js";
import { countJobs } from "../../jobs/find-jobs.js";
import { JOB_KINDS, JOB_STATES } from "../../jobs/job.js";
import { DRIFT_LEVELS } from "../../risk/monitoring/measure-drift.js";
import { latestReport, type MonitoringReport } from "../../risk/monitoring/reports.js";
import type { Database } from "../../store/store.js";

type Sample = [labels: Record<string, string>, value: number];
type AddGauge = (name: string, help: string, samples: Sample[]) => void;

/** Read afresh from the store, so that every server says the same. What is unknown is absent, never zero. */
export async function readStoreMetrics(database: Database): Promise<Registry> {
  const registry = new Registry();
  const add: AddGauge = (name, help, samples) => {
    if (samples.length === 0) return;
    const labelNames = Object.keys(samples[0][0]);
    const gauge = new Gauge({ name: `telerisk_${name}`, help, labelNames, registers: [registry] });
    for (const [labels, value] of samples) gauge.set(labels, value);
  };
  const [jobsOf, report] = await Promise.all([countJobs(database), latestReport(database)]);
  const jobs = JOB_KINDS.flatMap((kind) => JOB_STATES.map((state): Sample => [{ kind, state }, jobsOf(kind, state)]));
  add("jobs", "Jobs, by kind and state.", jobs);
  if (report) addMonitoring(add, report);
  return registry;
}

function addMonitoring(add: AddGauge, report: MonitoringReport): void {
  const { modelVersion: model, asOf, ratedVehicles, drift, claims } = report;
  add("monitoring_as_of_seconds", "The day of the latest report, in Unix time.", [[{ model }, (asOf * DAY_MS) / 1000]]);
  add("rated_vehicles", "Vehicles that were rated on that day.", [[{ model }, ratedVehicles]]);

  const ofDrift = (valueOf: (each: (typeof drift)[number]) => number): Sample[] =>
    drift.map((each) => [{ model, quantity: each.name }, valueOf(each)]);
  add(
    "drift_psi",
    "The population stability index since training.",
    ofDrift(({ psi }) => psi),
  );
  add(
    "drift_chance_psi",
    "The index that chance passes once in a thousand times.",
    ofDrift(({ chancePsi }) => chancePsi),
  );
  add(
    "drift_level",
    "0 stable, 1 inconclusive, 2 moderate, 3 major.",
    ofDrift(({ level }) => DRIFT_LEVELS.indexOf(level)),
  );

  const bands = claims ? [claims.overall, ...claims.fifths] : [];
  const ofClaims = (valueOf: (each: (typeof bands)[number]) => number): Sample[] =>
    bands.map((each, index) => [{ model, fifth: index === 0 ? "all" : String(each.band) }, valueOf(each)]);
  add(
    "claims_actual",
    "Vehicles' quarters with a claim, since training.",
    ofClaims(({ actual }) => actual),
  );
  add(
    "claims_expected",
    "How many the model expected.",
    ofClaims(({ expected }) => expected),
  );
  add(
    "claims_ratio",
    "Actual over expected.",
    ofClaims(({ ratio }) => ratio.value),
  );
  add(
    "claims_ratio_low",
    "The lower end of its 95% interval.",
    ofClaims(({ ratio }) => ratio.low),
  );
  add(
    "claims_ratio_high",
    "The upper end of its 95% interval.",
    ofClaims(({ ratio }) => ratio.high),
  );
}
