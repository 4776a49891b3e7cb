import { Arg, Args, ArgsType, Ctx, Field, FieldResolver, Float, Int, Resolver, Root } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import type { Problem } from "../../common/problem.js";
import type { ExplainedRisk } from "../../pricing/scorer.js";
import { percentileOf } from "../../pricing/rated-book.js";
import { whatIf } from "../../pricing/what-if.js";
import type { Attribution } from "../../risk/attributions.js";
import { groupByTheme, type ThemeAttribution } from "../../risk/themes.js";
import type { Context } from "../context.js";
import { historyDays } from "../history-days.js";
import { questionOf } from "../loaders.js";
import * as Types from "../types/risk.js";
import { DateScalar } from "../types/scalars.js";
import { VehicleType } from "../types/vehicle.js";
import type { VehicleView } from "../vehicle-view.js";

@ArgsType()
export class AsOfArgs {
  @Field(() => DateScalar, { nullable: true, description: "By default, today in the vehicle's zone." })
  asOf?: Day | null;
}

@Resolver(() => VehicleType)
export class RiskResolver {
  @FieldResolver(() => Types.RiskResult, {
    description: "`asOf` is today by default. Only what happened before that day counts.",
  })
  risk(
    @Root() vehicle: VehicleView,
    @Args(() => AsOfArgs) { asOf }: AsOfArgs,
    @Ctx() { loaders }: Context,
  ): Promise<ExplainedRisk> {
    return loaders.risk(vehicle, asOf);
  }

  @FieldResolver(() => [Types.DatedRisk], {
    description: "On `to` and every `everyDays` before it back to `from`, oldest first.",
  })
  riskHistory(
    @Root() vehicle: VehicleView,
    @Arg("from", () => DateScalar) from: Day,
    @Arg("to", () => DateScalar) to: Day,
    @Arg("everyDays", () => Int, { defaultValue: 30 }) everyDays: number,
    @Ctx() { loaders }: Context,
  ): Promise<Types.DatedRisk[]> {
    const days = historyDays(from, to, everyDays);
    return Promise.all(days.map(async (asOf) => ({ asOf, risk: await loaders.risk(vehicle, asOf) })));
  }

  @FieldResolver(() => Types.WhatIf, {
    complexity: 1_000,
    description: "The risk and premium, had all past days been changed like this.",
  })
  async whatIf(
    @Root() vehicle: VehicleView,
    @Arg("changes", () => [Types.DrivingChangeInput]) changes: Types.DrivingChangeInput[],
    @Args(() => AsOfArgs) { asOf }: AsOfArgs,
    @Ctx() { loaders, store }: Context,
  ): Promise<Types.WhatIf> {
    return whatIf(store, await loaders.pricer(), questionOf(vehicle, asOf), changes);
  }
}

type Rated = Exclude<ExplainedRisk, Problem>;

@Resolver(() => Types.RiskAssessment)
export class AssessmentResolver {
  @FieldResolver(() => Float, { description: "This and every attribution add up to the log-odds of `probability`." })
  baseLogOdds(@Root() { model }: Rated): number {
    return model.predictor.baseLogOdds;
  }

  @FieldResolver(() => [Types.AttributionType], {
    description: "Largest in size first; all of them unless `first` is given.",
  })
  attributions(
    @Root() { attributions }: Rated,
    @Arg("first", () => Int, { nullable: true }) first?: number | null,
  ): Attribution[] {
    if (first != null && first < 0) throw new UserError(`first is ${first}; it must be 0 or more.`);
    return attributions.slice(0, first ?? undefined);
  }

  @FieldResolver(() => [Types.ThemeAttributionType], {
    description: "The attributions by theme, largest in size first.",
  })
  themes(@Root() { attributions }: Rated): ThemeAttribution[] {
    return groupByTheme(attributions);
  }

  @FieldResolver(() => Int, {
    nullable: true,
    description:
      "From 0 to 99: how many in 100 rated vehicles were safer when the model was promoted. Null if none was rated.",
  })
  async percentile(@Root() { probability }: Rated, @Ctx() { loaders }: Context): Promise<number | null> {
    return percentileOf(probability, (await loaders.pricer()).schedule.records[0].book!);
  }
}
