import { sumOf } from "../../common/collections.js";
import { silently, type Progress } from "../../common/progress.js";
import { headerKey } from "../../files/columns.js";
import { bicOf, countsOf, estimateNetwork, someCases, TARGET, type Cases } from "../../learn/bayes/estimate.js";
import { JunctionTree } from "../../learn/bayes/junction-tree.js";
import { normalised, type Network, type Node } from "../../learn/bayes/network.js";
import { naiveBayes, searchStructure } from "../../learn/bayes/search.js";
import { indexesUpTo } from "../../learn/dataset.js";
import { Dice } from "../../learn/dice.js";
import { actualAgainstExpected, quantileBands } from "../../learn/validation/actual-expected.js";
import { metricsOf } from "../../learn/validation/metrics.js";
import { storeModel } from "../../models/registry.js";
import type { Database } from "../../store/store.js";
import type { SeverityCard, SeverityTraining } from "../card.js";
import { packSeverity, type SeverityFile } from "../model-file.js";
import { atBaseRate, readBaseRate } from "./base-rate.js";
import { DAMAGE_ONLY, readCrashes, TARGET_NAME, type CrashFileOptions } from "./crash-file.js";
import { aucOf, averaged, chanceOfWorse, runExperiment, samplesOf, shuffled } from "./experiment.js";
import { giveawayIn } from "./giveaways.js";
import { arranged, assumedVariables, mentions, readStructure } from "./structure-file.js";

export interface SeverityOptions extends CrashFileOptions {
  /** Files, or "paper". The first is served and the rest are compared with it. With none, a search's is served. */
  structure?: string[];
  baseRate?: string;
  /** Serves the mean of the paper's ten networks on balanced samples, put back on the base rate. */
  balanced?: boolean;
  /** Columns that are known before the crash, though they look like giveaways. */
  trust?: string[];
  seed?: number;
  progress?: Progress;
}

const HELD_OUT_SHARE = 0.2;
const MOST_SEARCH_CASES = 100_000;
/** From a 95% interval's margin to that of a one-sided test at 1%. */
const ONE_PERCENT = 2.326 / 1.96;

/** Trains, validates and stores a model. It is not promoted. */
export async function trainSeverity(
  database: Database,
  path: string,
  options: SeverityOptions,
): Promise<{ version: string; card: SeverityCard }> {
  const file = await learnSeverity(path, options);
  return { version: await storeModel(database, file.card, packSeverity(file)), card: file.card };
}

/** Chooses on four fifths of the crashes, reports on the other fifth, and then learns the tables from them all. */
export async function learnSeverity(path: string, options: SeverityOptions): Promise<SeverityFile> {
  const { balanced = false, trust = [], seed = 1, progress = silently } = options;
  const experts = await Promise.all((options.structure ?? []).map(readStructure));
  const crashes = await readCrashes(path, options);
  const variables = crashes.variables.filter(({ name }) => experts.length === 0 || mentions(experts[0], name));
  const unnamed = crashes.variables.filter((variable) => !variables.includes(variable));
  const bare = variables.map(({ name, states }) => ({ name, states, parents: [] }));
  const drawn = experts.map((expert) => ({ name: expert.source, nodes: arranged(bare, expert) }));
  // Refuses one that is too dense before its tables are counted.
  for (const { nodes } of drawn) new JunctionTree(nodes);
  const assumed = experts.length > 0 ? assumedVariables(bare, experts[0]) : [];
  const statedRates = options.baseRate === undefined ? null : readBaseRate(options.baseRate, bare[TARGET].states);

  const dice = new Dice(seed, 0);
  const cases = variables.map(({ column }) => column);
  const order = shuffled(cases[TARGET].keys(), dice);
  const heldOutCount = Math.round(HELD_OUT_SHARE * order.length);
  const [test, training] = [
    someCases(cases, order.slice(0, heldOutCount)),
    someCases(cases, order.slice(heldOutCount)),
  ];
  const searched = searchStructure(
    bare,
    training.map((column) => column.subarray(0, MOST_SEARCH_CASES)),
    progress,
  );
  const structures = [...drawn, { name: "search", nodes: searched }, { name: "naive Bayes", nodes: naiveBayes(bare) }];

  const sampleRates = ratesOf(bare, cases);
  const mildest = bare[TARGET].states[0] === DAMAGE_ONLY ? 0 : sampleRates.indexOf(Math.max(...sampleRates));
  const fit = (nodes: Node[], some: Cases, rates: number[]): Network =>
    fitAtRates(nodes, some, rates, balanced ? dice : undefined);
  const chances = structures.map(({ nodes }) =>
    chanceOfWorse(fit(nodes, training, ratesOf(bare, training)), test, mildest),
  );
  const isWorse = test[TARGET].map((state) => +(state !== mildest));
  const report: SeverityTraining = {
    ...{ crashes: order.length, skipped: crashes.skipped, sampleRates, statedRates, balanced },
    leftOut: [
      ...crashes.leftOut,
      ...unnamed.map(({ name }) => ({ column: name, reason: "the structure does not name it" })),
    ],
    mildest: bare[TARGET].states[mildest],
    heldOut: judge(chances[0], isWorse),
    structures: structures.map(({ name, nodes }, index) => ({
      name,
      arrows: sumOf(nodes, ({ parents }) => parents.length),
      bic: bicOf(nodes, training),
      auc: aucOf(chances[index], isWorse),
    })),
    experiment: runExperiment(structures[0].nodes, training, test, mildest, dice),
  };

  const isSuspect = (variable: number): boolean =>
    variable !== TARGET && !trust.some((name) => headerKey(name) === headerKey(bare[variable].name));
  const giveaways = [...bare.keys()].filter(isSuspect).flatMap((factor) => giveawayIn(bare, cases, factor) ?? []);
  const { auc } = report.heldOut;
  const beatsChance = auc !== null && auc.value - ONE_PERCENT * (auc.value - auc.low) > 0.5;
  return {
    card: {
      ...{ kind: "severity", target: TARGET_NAME, simulated: crashes.simulated, auc: auc?.value ?? null },
      objections: [
        ...giveaways,
        ...(beatsChance ? [] : ["it does not rank held-out crashes better than chance (one-sided, 1%)"]),
      ],
      assumed: assumed.map(({ name }) => name),
      training: report,
    },
    network: [...fit(structures[0].nodes, cases, statedRates ?? sampleRates), ...assumed],
    codings: variables.map(({ edges, pooled }) => ({ edges, pooled })),
    cases,
  };
}

/** No rate is 0, so that a severity that a part of the crashes lacks stays possible. */
function ratesOf(nodes: readonly Node[], cases: Cases): number[] {
  return normalised(
    countsOf(nodes, cases, [TARGET]).map((count) => count || 0.5),
    nodes[TARGET].states.length,
  );
}

/** With `dice`, from ten balanced samples. */
function fitAtRates(nodes: Node[], cases: Cases, rates: number[], dice?: Dice): Network {
  const samples = dice
    ? samplesOf(
        cases,
        rates.map(() => 1 / rates.length),
        dice,
      )
    : [cases];
  const weighted = (sample: Cases): Network =>
    estimateNetwork(
      nodes,
      sample,
      ratesOf(nodes, sample).map((rate, state) => rates[state] / rate),
    );
  return atBaseRate(averaged(samples.map(weighted)), rates);
}

function judge(chances: Float64Array, isWorse: Uint8Array): SeverityTraining["heldOut"] {
  const labels = { claimed: isWorse, group: indexesUpTo(isWorse.length) };
  return {
    crashes: isWorse.length,
    auc: metricsOf(chances, labels, 0.5).auc,
    fifths: actualAgainstExpected(chances, labels, quantileBands(chances, 5)),
  };
}
