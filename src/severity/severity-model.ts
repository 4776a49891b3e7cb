import { setImmediate } from "node:timers/promises";
import { UserError } from "../common/errors.js";
import { Problem, ProblemCode } from "../common/problem.js";
import { Inference } from "../learn/bayes/inference.js";
import { JunctionTree, type Marginals } from "../learn/bayes/junction-tree.js";
import { combinationsIn, mixedPosterior, type Finding } from "../learn/bayes/mixture.js";
import { drawNetwork, intervalAround } from "../learn/bayes/uncertainty.js";
import { Dice } from "../learn/dice.js";
import { loadModelFile } from "../models/registry.js";
import type { Database } from "../store/store.js";
import type { SeverityCard } from "./card.js";
import { findFactor, findingsOf, type Clue } from "./evidence.js";
import { unpackSeverity, type SeverityFile } from "./model-file.js";

export interface Posterior {
  model: SeverityModel;
  target: number;
  findings: Finding[];
  probabilities: Float64Array;
}

export interface FactorSummary {
  name: string;
  states: string[];
  parents: string[];
  isTarget: boolean;
  isAssumed: boolean;
}

export const NO_SEVERITY_MODEL = new Problem(ProblemCode.NO_MODEL, "No severity model has been promoted yet.");
const IMPOSSIBLE = new Problem(
  ProblemCode.IMPOSSIBLE_EVIDENCE,
  "The network gives this evidence, or a part of its mixture, no chance at all.",
);

const MOST_COMBINATIONS = 1_000;
const DRAWS = 50;
/** Above this, the drawn networks would take too much memory. */
const GREATEST_COST_FOR_INTERVALS = 2 ** 20;

/** A severity network, compiled and ready to question. */
export class SeverityModel {
  private readonly inference: Inference;
  private readonly marginals: Marginals;
  private readonly draws: Marginals[] = [];

  constructor(
    readonly version: string,
    readonly file: SeverityFile,
  ) {
    this.inference = new Inference(new JunctionTree(file.network));
    this.marginals = this.inference.tree.marginalsOf(file.network);
  }

  static async load(database: Database, version: string): Promise<SeverityModel> {
    return new SeverityModel(version, unpackSeverity(await loadModelFile(database, version)));
  }

  get card(): SeverityCard {
    return this.file.card;
  }

  get factors(): FactorSummary[] {
    const { network, card } = this.file;
    return network.map(({ name, states, parents }) => ({
      name,
      states,
      parents: parents.map((parent) => network[parent].name),
      isTarget: name === card.target,
      isAssumed: card.assumed.includes(name),
    }));
  }

  ask(clues: readonly Clue[], targetName?: string | null): Posterior | Problem {
    const target = findFactor(this.file, targetName ?? this.card.target);
    if (target instanceof Problem) return target;
    const findings = findingsOf(this.file, clues);
    if (findings instanceof Problem) return findings;
    if (combinationsIn(findings) > MOST_COMBINATIONS) {
      throw new UserError(
        `The shares make over ${MOST_COMBINATIONS} combinations of states; give shares for fewer factors or states.`,
      );
    }
    return this.given(findings, target);
  }

  given(findings: Finding[], target: number): Posterior | Problem {
    const probabilities = mixedPosterior(this.inference, this.marginals, target, findings);
    return probabilities ? { model: this, target, findings, probabilities } : IMPOSSIBLE;
  }

  /** For each state, what the finite number of crashes leaves open. Null for a network that was not learnt here. */
  async intervalsOf({ target, findings, probabilities }: Posterior): Promise<{ low: number; high: number }[] | null> {
    const { tree } = this.inference;
    if (!this.card.training || tree.cost > GREATEST_COST_FOR_INTERVALS) return null;
    const answers: Float64Array[] = [];
    for (let draw = 0; draw < DRAWS; draw++) {
      if (!this.draws[draw] || combinationsIn(findings) > 1) await setImmediate();
      this.draws[draw] ??= tree.marginalsOf(drawNetwork(this.file.network, new Dice(1, draw)));
      answers.push(mixedPosterior(this.inference, this.draws[draw], target, findings) ?? probabilities);
    }
    return Array.from(probabilities, (probability, state) =>
      intervalAround(
        probability,
        answers.map((answer) => answer[state]),
      ),
    );
  }

  /** How many training crashes agree with the evidence: none, if it names an assumed factor. */
  crashesLike({ findings }: Posterior): number | null {
    const { cases } = this.file;
    if (cases.length === 0) return null;
    if (findings.some(({ variable }) => variable >= cases.length)) return 0;
    const agrees = new Uint8Array(cases[0].length).fill(1);
    for (const { variable, shares } of findings) {
      const [column, isAllowed] = [cases[variable], new Uint8Array(256)];
      for (const { state } of shares) isAllowed[state] = 1;
      for (let row = 0; row < agrees.length; row++) agrees[row] &= isAllowed[column[row]];
    }
    let count = 0;
    for (let row = 0; row < agrees.length; row++) count += agrees[row];
    return count;
  }

  /** The assumed factors that an answer rests on. Each hangs from the target alone, so it counts only if it is named. */
  assumptionsIn({ target, findings }: Posterior): string[] {
    const named = [target, ...findings.map(({ variable }) => variable)].map(
      (variable) => this.file.network[variable].name,
    );
    return this.card.assumed.filter((name) => named.includes(name));
  }
}
