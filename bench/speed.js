// Times each job beside its peer, on the same cores and input. Usage: node bench/speed.js [JOB...]
import { cpus } from "node:os";
import { bayes } from "./jobs/bayes.js";
import { boosting } from "./jobs/boosting.js";
import { consolePages } from "./jobs/console.js";
import { features, serving } from "./jobs/fleet.js";
import { importLarge, importPoints, importTrips } from "./jobs/importing.js";
import { importLargestMap, importMatchedPoints } from "./jobs/maps.js";
import { trainLarge } from "./jobs/training.js";
import { runNamed } from "./site.js";

const jobs = {
  import: importTrips,
  points: importPoints,
  matching: importMatchedPoints,
  features,
  serving,
  boosting,
  bayes,
  console: consolePages,
  "import-large": importLarge,
  "train-large": trainLarge,
  "map-large": importLargestMap,
};
const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.versions.node}\n`);
console.log("| job | ours | peer | ratio | first step | goal | peak MB |\n|---|---|---|---|---|---|---|");
await runNamed(
  jobs,
  ["import", "points", "matching", "features", "serving", "boosting", "bayes"],
  async (job, site) => {
    // Rates, where more is better, unless the unit is seconds.
    for await (const { name, unit, ours, peer, peerName, targets, peakMb } of job(site)) {
      const ratio = unit === "s" ? peer / ours : ours / peer;
      const cells = [name, `${figure(ours)} ${unit}`, `${peerName}: ${figure(peer)}`, `${ratio.toFixed(2)}x`];
      console.log(`| ${[...cells, ...targets.map((target) => `${target}x`), peakMb?.toFixed(0) ?? ""].join(" | ")} |`);
    }
  },
);
