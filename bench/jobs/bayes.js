import { readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { readBif, writeBif } from "../../dist/learn/bayes/bif.js";
import { combinations, normalised } from "../../dist/learn/bayes/network.js";
import { Dice } from "../../dist/learn/dice.js";
import { SeverityModel } from "../../dist/severity/severity-model.js";
import { numberIn, runPeer } from "../python.js";

const QUERIES = 2_000;

/** 60 variables of two to five states, each with up to three parents among the eight before it. */
function writeRandomNetwork(site) {
  const dice = new Dice(1, 1);
  const network = [];
  for (let index = 0; index < 60; index++) {
    const states = Array.from({ length: dice.between(2, 6) }, (_, state) => `s${state}`);
    const parents = [...new Set([0, 1, 2].map(() => index - dice.between(1, 9)))].filter((parent) => parent >= 0);
    const weights = Array.from(
      { length: combinations(network, parents) * states.length },
      () => 0.01 + dice.exponential(),
    );
    network.push({ name: `v${index}`, states, parents, table: normalised(weights, states.length) });
  }
  writeFileSync(join(site.folder, "random-60.bif"), writeBif(network));
  return join(site.folder, "random-60.bif");
}

export async function* bayes(site) {
  const datasets = process.env.TELERISK_DATASETS;
  const standard = datasets ? ["insurance", "alarm"].map((name) => resolve(datasets, `networks/${name}.bif`)) : [];
  for (const path of [...standard, writeRandomNetwork(site)]) {
    const peer = numberIn(await runPeer(site, "bayes.py", path, QUERIES, 7, "answers.json"), /([\d,]+) queries/);
    const queries = JSON.parse(readFileSync(join(site.folder, "answers.json"), "utf8"));
    const model = new SeverityModel("", {
      card: {},
      network: readBif(readFileSync(path, "utf8")),
      codings: [],
      cases: [],
    });

    const started = performance.now();
    const answers = queries.map(({ evidence, target }) =>
      model.ask(
        Object.entries(evidence).map(([factor, state]) => ({ factor, state })),
        target,
      ),
    );
    const ours = QUERIES / ((performance.now() - started) / 1000);
    const isRight = ({ posterior }, query) =>
      Object.values(posterior).every((value, state) => Math.abs(value - answers[query].probabilities[state]) < 1e-6);
    if (!queries.every(isRight)) throw new Error(`Our answers on ${path} are not pyAgrum's.`);
    yield {
      name: `Exact posterior on ${basename(path)}`,
      unit: "queries/s",
      ours,
      peerName: "pyAgrum",
      peer,
      targets: [5, 20],
    };
  }
}
