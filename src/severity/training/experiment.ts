// The paper's experiment: ten networks on small samples, balanced or not, joined by a vote or by averaging.
import { mean, sum } from "../../learn/arithmetic.js";
import { classify, countsOf, estimateNetwork, someCases, TARGET, type Cases } from "../../learn/bayes/estimate.js";
import type { Network, Node } from "../../learn/bayes/network.js";
import type { Dice } from "../../learn/dice.js";
import { areaUnderRoc } from "../../learn/validation/ranking.js";
import type { Trial } from "../card.js";

const NETWORKS = 10;
const SAMPLE = 1_000;

export function shuffled(rows: Iterable<number>, dice: Dice): number[] {
  return Array.from(rows, (row) => ({ row, key: dice.uniform() }))
    .sort((a, b) => a.key - b.key)
    .map(({ row }) => row);
}

/** Ten samples with these shares of the target's states. A crash comes again only once all of its state are used. */
export function samplesOf(cases: Cases, shares: readonly number[], dice: Dice): Cases[] {
  const pools = shares.map((_, state) =>
    shuffled(
      [...cases[TARGET].keys()].filter((row) => cases[TARGET][row] === state),
      dice,
    ),
  );
  return Array.from({ length: NETWORKS }, (_, sample) =>
    someCases(
      cases,
      pools.flatMap((pool, state) => {
        const length = pool.length > 0 ? Math.round(SAMPLE * shares[state]) : 0;
        return Array.from({ length }, (_, place) => pool[(sample * length + place) % pool.length]);
      }),
    ),
  );
}

/** The mean of the networks' tables. Its rows are worth the cases of one, since the samples may share theirs. */
export function averaged(networks: Network[]): Network {
  return networks[0].map((variable, index) => ({
    ...variable,
    table: variable.table.map((_, at) => mean(networks.map((network) => network[index].table[at]))),
  }));
}

/** Each case's probability of anything but state `mildest`. */
export function chanceOfWorse(network: Network, cases: Cases, mildest: number): Float64Array {
  const [probabilities, classes] = [classify(network, cases), network[TARGET].states.length];
  return Float64Array.from(cases[TARGET], (_, row) => 1 - probabilities[row * classes + mildest]);
}

export function runExperiment(
  structure: readonly Node[],
  training: Cases,
  test: Cases,
  mildest: number,
  dice: Dice,
): Trial[] {
  const twoWay = (cases: Cases): Cases =>
    cases.with(
      TARGET,
      cases[TARGET].map((state) => +(state !== mildest)),
    );
  const nodes = structure.with(TARGET, { ...structure[TARGET], states: ["mildest", "worse"] });
  const [known, unseen] = [twoWay(training), twoWay(test)];
  const rate = countsOf(nodes, known, [TARGET])[1] / known[TARGET].length;
  const [balanced, unbalanced] = [0.5, rate].map((share) =>
    samplesOf(known, [1 - share, share], dice).map((sample) => estimateNetwork(nodes, sample)),
  );

  const voteOf = (networks: Network[]): Float64Array => {
    const chances = networks.map((network) => chanceOfWorse(network, unseen, 0));
    return chances[0].map((_, row) => chances.filter((chance) => chance[row] > 0.5).length / networks.length);
  };
  // As in the paper, a tie is settled by lot, at the real rate.
  const judged = (name: string, scores: Float64Array, threshold = 0.5): Trial =>
    trialOf(
      name,
      scores,
      Uint8Array.from(scores, (score) => +(score === threshold ? dice.chance(rate) : score > threshold)),
      unseen[TARGET],
    );
  return [
    judged("Balanced samples, majority vote", voteOf(balanced)),
    judged("Balanced samples, averaged tables", chanceOfWorse(averaged(balanced), unseen, 0)),
    judged("Unbalanced samples, majority vote", voteOf(unbalanced)),
    judged("All crashes, threshold at the base rate", chanceOfWorse(estimateNetwork(nodes, known), unseen, 0), rate),
  ];
}

/** In `predicted` and `actual`, 0 is the mildest state and 1 any other. */
export function trialOf(name: string, scores: Float64Array, predicted: Uint8Array, actual: Uint8Array): Trial {
  const count = (said: number, was: number): number =>
    sum(predicted.map((one, row) => +(one === said && actual[row] === was)));
  const [bothMild, missedWorse, missedMild, bothWorse] = [count(0, 0), count(0, 1), count(1, 0), count(1, 1)];
  const [recall, specificity] = [bothMild / (bothMild + missedMild || 1), bothWorse / (bothWorse + missedWorse || 1)];
  return {
    name,
    accuracy: (bothMild + bothWorse) / actual.length,
    recall,
    precision: bothMild + missedWorse > 0 ? bothMild / (bothMild + missedWorse) : null,
    fScore: (2 * bothMild) / (2 * bothMild + missedWorse + missedMild || 1),
    auc: aucOf(scores, actual),
    gMean: Math.sqrt(recall * specificity),
  };
}

export function aucOf(scores: Float64Array, isWorse: Uint8Array): number | null {
  return isWorse.includes(0) && isWorse.includes(1) ? areaUnderRoc(scores, isWorse) : null;
}
