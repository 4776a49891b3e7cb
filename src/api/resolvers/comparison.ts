import { Args, ArgsType, Authorized, Ctx, Field, FieldResolver, Query, Resolver, Root } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import { requireModel, type StoredModel } from "../../models/registry.js";
import { compareModels, type Comparison } from "../../report/compare/compare-models.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { WHOLE_BOOK } from "../limits/cost.js";
import { oneAtATime } from "../one-at-a-time.js";
import { ModelComparisonType } from "../types/comparison.js";
import { ModelType } from "../types/model.js";
import { DateScalar } from "../types/scalars.js";

@ArgsType()
class ComparisonArgs {
  @Field(() => String, { description: "A model's version." })
  candidate!: string;

  @Field(() => String, { nullable: true, description: "Another; by default, the model in use." })
  incumbent?: string | null;

  @Field(() => DateScalar, { nullable: true, description: "By default, the day after the newest trip." })
  asOf?: Day | null;
}

@Resolver(() => ModelComparisonType)
export class ComparisonResolver {
  @Authorized(May.readTheBook)
  @Query(() => ModelComparisonType, {
    description: "Scores the whole book and its past with both models, which takes minutes for a large one.",
    complexity: WHOLE_BOOK,
  })
  compareModels(@Args(() => ComparisonArgs) args: ComparisonArgs, @Ctx() { store }: Context): Promise<Comparison> {
    return oneAtATime(store, (store) => compareModels(store, args));
  }

  @FieldResolver(() => ModelType, { description: "The model that might be put in use." })
  candidate(@Root() { candidate }: Comparison, @Ctx() { store }: Context): Promise<StoredModel> {
    return requireModel(store, candidate);
  }

  @FieldResolver(() => ModelType, { description: "The model that it is measured against." })
  incumbent(@Root() { incumbent }: Comparison, @Ctx() { store }: Context): Promise<StoredModel> {
    return requireModel(store, incumbent);
  }
}
