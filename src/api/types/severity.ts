import { Field, Float, InputType, ObjectType } from "type-graphql";
import type { Clue } from "../../severity/evidence.js";
import { ModelType } from "./model.js";
import { orProblem } from "./problem.js";

@InputType({ description: "One part of a mixture." })
class StateShareInput {
  @Field(() => String, { description: "A state of the factor." })
  state!: string;

  @Field(() => Float, { description: "A factor's shares add up to 1." })
  share!: number;
}

@InputType({ description: "Either one `state`, or `shares` for a mixture of states." })
export class EvidenceInput implements Clue {
  @Field(() => String, { description: "Its name, in any letter case." })
  factor!: string;

  @Field(() => String, { nullable: true, description: "For a factor in bands, a number will do." })
  state?: string | null;

  @Field(() => [StateShareInput], {
    nullable: true,
    description: "Gives the share-weighted mean of the answers for each state.",
  })
  shares?: StateShareInput[] | null;
}

@InputType({ description: "Conditions to set beside others." })
export class ScenarioInput {
  @Field(() => String, { description: "Given back with its answer." })
  name!: string;

  @Field(() => [EvidenceInput], { description: "What is known." })
  evidence!: EvidenceInput[];
}

@ObjectType({ description: "A 95% interval for a probability." })
export class ProbabilityInterval {
  @Field(() => Float, { description: "Its lower end." })
  low!: number;

  @Field(() => Float, { description: "Its upper end." })
  high!: number;
}

@ObjectType({ description: "One state of the target." })
export class StateProbability {
  @Field(() => String, { description: "Its name." })
  state!: string;

  @Field(() => Float, { description: "Given the evidence." })
  probability!: number;

  findInterval!: () => Promise<ProbabilityInterval | undefined>;

  @Field(() => ProbabilityInterval, {
    nullable: true,
    description:
      "What the finite number of crashes leaves open, if the arrows and assumptions are right. Null for an imported BIF.",
  })
  interval(): Promise<ProbabilityInterval | undefined> {
    return this.findInterval();
  }
}

@ObjectType("Posterior", { description: "The exact distribution of a target, given the evidence." })
export class PosteriorType {
  @Field(() => ModelType, { description: "The severity model in use." })
  model!: ModelType;
}

export const CrashSeverityResult = orProblem(
  "CrashSeverityResult",
  PosteriorType,
  "A distribution, or why there is none.",
);

@ObjectType({ description: "A scenario's answer." })
export class Scenario {
  @Field(() => String, { description: "As it was given." })
  name!: string;

  @Field(() => CrashSeverityResult, { description: "As `crashSeverity` gives it." })
  result!: object;
}

@ObjectType({ description: "A variable of the severity network." })
export class SeverityFactor {
  @Field(() => String, { description: "As in the crash file or the imported network." })
  name!: string;

  @Field(() => [String], { description: "Its states." })
  states!: string[];

  @Field(() => [String], { description: "The factors with an arrow to it." })
  parents!: string[];

  @Field(() => Boolean, { description: "It is what a query is about unless it names another." })
  isTarget!: boolean;

  @Field(() => Boolean, { description: "Its effect was stated, and not learnt from crashes." })
  isAssumed!: boolean;
}

@ObjectType({ description: "What one state of one factor does to an outcome." })
export class Influence {
  @Field(() => String, { description: "Its name." })
  factor!: string;

  @Field(() => String, { description: "The level." })
  state!: string;

  @Field(() => Float, { description: "Of the outcome, with this level added to the evidence." })
  probability!: number;

  @Field(() => Float, { description: "From the probability without it." })
  change!: number;

  @Field(() => PosteriorType, { description: "The whole answer with this level, and what it rests on." })
  posterior!: PosteriorType;
}

@ObjectType({ description: "The factor levels that move an outcome most." })
export class InfluenceRanking {
  @Field(() => String, { description: "The state of the target that is followed." })
  outcome!: string;

  @Field(() => Float, { description: "Of the outcome, given the evidence alone." })
  probability!: number;

  @Field(() => [Influence], { description: "Largest change first." })
  levels!: Influence[];
}

export const InfluenceResult = orProblem("InfluenceResult", InfluenceRanking, "A ranking, or why there is none.");
