import { setImmediate } from "node:timers/promises";
import { Arg, Args, ArgsType, Authorized, Ctx, Field, FieldResolver, Int, Query, Resolver, Root } from "type-graphql";
import { UserError } from "../../common/errors.js";
import { Problem } from "../../common/problem.js";
import { rankInfluences, type Ranking } from "../../severity/influence.js";
import { NO_SEVERITY_MODEL, type Posterior } from "../../severity/severity-model.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { pageSize } from "../types/pagination.js";
import * as Types from "../types/severity.js";

const MOST_SCENARIOS = 1_000;

@ArgsType()
class QuestionArgs {
  @Field(() => [Types.EvidenceInput], { nullable: true, description: "What is known; by default, nothing." })
  evidence?: Types.EvidenceInput[] | null;

  @Field(() => String, { nullable: true, description: "Any factor; by default, the crash's severity." })
  target?: string | null;
}

@Resolver(() => Types.PosteriorType)
export class SeverityResolver {
  @Authorized(May.readTheBook)
  @Query(() => Types.CrashSeverityResult, {
    description: "The distribution of `target` (by default, the crash's severity) given the evidence.",
  })
  async crashSeverity(
    @Args(() => QuestionArgs) { evidence, target }: QuestionArgs,
    @Ctx() { loaders }: Context,
  ): Promise<Posterior | Problem> {
    return (await loaders.severityModel())?.ask(evidence ?? [], target) ?? NO_SEVERITY_MODEL;
  }

  @Authorized(May.readTheBook)
  @Query(() => [Types.Scenario], { description: "Up to 1,000 questions to one model, answered in the order asked." })
  async crashScenarios(
    @Arg("scenarios", () => [Types.ScenarioInput]) scenarios: Types.ScenarioInput[],
    @Arg("target", () => String, { nullable: true }) target: string | null | undefined,
    @Ctx() context: Context,
  ): Promise<Types.Scenario[]> {
    if (scenarios.length > MOST_SCENARIOS)
      throw new UserError(`There are ${scenarios.length} scenarios; ask for ${MOST_SCENARIOS} at most.`);
    const answers: Types.Scenario[] = [];
    for (const { name, evidence } of scenarios) {
      answers.push({ name, result: await this.crashSeverity({ evidence, target }, context) });
      await setImmediate();
    }
    return answers;
  }

  @Authorized(May.readTheBook)
  @Query(() => Types.InfluenceResult, {
    description:
      "The factor levels that move `outcome` most, alone or on top of the evidence. By default it is injury, or else the rarest state.",
  })
  async severityInfluences(
    @Args(() => QuestionArgs) question: QuestionArgs,
    @Arg("outcome", () => String, { nullable: true }) outcome: string | null | undefined,
    @Arg("first", () => Int, { nullable: true }) first: number | null | undefined,
    @Ctx() context: Context,
  ): Promise<Ranking | Problem> {
    const baseline = await this.crashSeverity(question, context);
    return baseline instanceof Problem ? baseline : rankInfluences(baseline, pageSize(first), outcome);
  }

  @Authorized(May.readTheBook)
  @Query(() => [Types.SeverityFactor], {
    description: "The variables of the severity model in use; none if there is no model.",
  })
  async severityFactors(@Ctx() { loaders }: Context): Promise<Types.SeverityFactor[]> {
    return (await loaders.severityModel())?.factors ?? [];
  }

  @FieldResolver(() => [Types.StateProbability], { description: "Every state of the target, in the network's order." })
  states(@Root() posterior: Posterior): Omit<Types.StateProbability, "interval">[] {
    const { model, target, probabilities } = posterior;
    let intervals: Promise<Types.ProbabilityInterval[] | null> | undefined;
    return model.file.network[target].states.map((state, index) => ({
      state,
      probability: probabilities[index],
      findInterval: async () => (await (intervals ??= model.intervalsOf(posterior)))?.[index],
    }));
  }

  @FieldResolver(() => Int, {
    nullable: true,
    description: "How many training crashes agree with all the evidence. Null for an imported BIF.",
  })
  similarCrashes(@Root() posterior: Posterior): number | null {
    return posterior.model.crashesLike(posterior);
  }

  @FieldResolver(() => [String], {
    description: "The factors in this answer whose effect was stated, and not learnt from crashes.",
  })
  assumptions(@Root() posterior: Posterior): string[] {
    return posterior.model.assumptionsIn(posterior);
  }
}
