// How well training finds the known truth of simulated fleets. Usage: node bench/accuracy.js [JOB...]
import { sumOf } from "../dist/common/collections.js";
import { runNamed, AS_OF } from "./site.js";

/** The AUC where each vehicle has a claim with its true probability. */
function expectedAuc(vehicles, scoreOf) {
  const sorted = vehicles.toSorted((a, b) => scoreOf(a) - scoreOf(b));
  let [concordant, safeBelow] = [0, 0];
  for (let first = 0, next = 0; first < sorted.length; first = next) {
    while (next < sorted.length && scoreOf(sorted[next]) === scoreOf(sorted[first])) next++;
    const claims = sumOf(sorted.slice(first, next), ({ truth }) => truth);
    const safe = next - first - claims;
    concordant += claims * (safeBelow + safe / 2);
    safeBelow += safe;
  }
  return concordant / (safeBelow * (sorted.length - safeBelow));
}

const level = (vehicles) =>
  (sumOf(vehicles, ({ probability }) => probability) / sumOf(vehicles, ({ truth }) => truth)).toFixed(3);

async function train(site, design, options = "") {
  await site.newDatabase();
  await site.simulate(design);
  await site.importFleet();
  return retrain(site, options);
}

async function retrain(site, options) {
  const { version, auc, wall, peakMb, objections } = await site.telerisk(`train risk ${options}`.trim());
  await site.telerisk(`models export ${version} --out ${version}.onnx`);
  const { card } = (await site.sql(`SELECT card FROM models WHERE version = '${version}'`)).rows[0];
  const { performance, selection, gains, settings } = card.report;
  const aucs = Object.entries(performance).map(([name, metrics]) => `${name} ${metrics.auc.value.toFixed(3)}`);
  const families = selection.families
    .filter(({ taken }) => taken)
    .map(({ name, aucGain }) => `${name} +${aucGain.toFixed(3)}`);
  console.log(
    `  trained ${options} in ${wall.toFixed(0)} s and ${peakMb.toFixed(0)} MB: ${gains.length} features, depth ${settings.depth}`,
  );
  console.log(
    `  held-out AUC ${auc.toFixed(3)}; with exposure: ${aucs.join(", ")}; families: ${families.join(", ") || "none"}; ${objections.join("; ") || "fit"}`,
  );
  return version;
}

/** Scores a fleet that the model has never seen. */
async function judge(site, version, design) {
  await site.newDatabase();
  await site.simulate(design, "other");
  await site.importFleet("other", ["vehicles", "trips"]);
  await site.telerisk(`models import ${version}.onnx --promote`);
  await site.telerisk(`score --as-of ${AS_OF} --out scores.csv`);
  const [truths, enrolments] = [site.read("other/truth.csv"), site.read("other/vehicles.csv")];
  const vehicles = site.read("scores.csv").flatMap(({ status, probability }, row) => {
    const days = (Date.parse(AS_OF) - Date.parse(enrolments[row].enrolled_on)) / 86_400_000;
    return status === "RATED" ? [{ probability: +probability, truth: +truths[row].probability, days }] : [];
  });
  const [model, best] = [
    expectedAuc(vehicles, ({ probability }) => probability),
    expectedAuc(vehicles, ({ truth }) => truth),
  ];
  console.log(
    `  on another fleet: AUC ${model.toFixed(3)}, the truth's ${best.toFixed(3)}, recovered ${((model - 0.5) / (best - 0.5)).toFixed(3)}`,
  );

  const edges = [0, 91, 183, 365, Infinity];
  const byHistory = edges
    .slice(1)
    .map((edge, band) => level(vehicles.filter(({ days }) => edges[band] <= days && days < edge)));
  const sorted = vehicles.toSorted((a, b) => a.probability - b.probability);
  const byFifth = [0, 1, 2, 3, 4].map((fifth) =>
    level(sorted.slice((fifth * sorted.length) / 5, ((fifth + 1) * sorted.length) / 5)),
  );
  console.log(
    `  predicted over true: ${level(vehicles)}; by history ${byHistory.join(" ")}; by fifth ${byFifth.join(" ")}`,
  );
}

const seed = Number(process.env.SEED ?? 1);
const fleet = (vehicles, extra = "", offset = 0) =>
  `--vehicles ${vehicles} --days 730 --seed ${seed + offset} ${extra}`.trim();

// Where a job asks what is learnt and not how well, three times the claims stand in for three times the vehicles.
const jobs = {
  async recovery(site) {
    await judge(site, await train(site, fleet(8_000)), fleet(2_000, "", 100));
  },
  async chance(site) {
    await train(site, fleet(3_000, "--claim-rate 3 --signal 0"));
    await retrain(site, "--labels same-window");
  },
  async rhythm(site) {
    await train(site, fleet(3_000, "--claim-rate 3 --rhythm 1.5"));
    await retrain(site, "--recipe paper --labels same-window");
  },
  async calibration(site) {
    await judge(site, await train(site, fleet(30_000)), fleet(8_000, "", 100));
  },
};

await runNamed(jobs, ["chance", "rhythm", "recovery"], async (job, site) => {
  console.log(job.name);
  await job(site);
});
