import DataLoader from "dataloader";
import { Args, ArgsType, Ctx, Field, FieldResolver, Resolver, Root, type ClassType } from "type-graphql";
import { UserError } from "../../common/errors.js";
import { AMOUNT_RULE, isBasePremium } from "../../common/money.js";
import { enrolmentOn } from "../../fleet/vehicle.js";
import type { StoredModel } from "../../models/registry.js";
import type { Adjustment } from "../../pricing/adjustment.js";
import type { Plan } from "../../pricing/plans/plan-table.js";
import { lastTerms, type EnrolmentKey, type LastTerm } from "../../pricing/quotes/last-terms.js";
import type { Store } from "../../store/store.js";
import type { Context } from "../context.js";
import { questionOf } from "../loaders.js";
import { ModelType } from "../types/model.js";
import { PlanType } from "../types/plan.js";
import { PremiumAdjustment } from "../types/premium.js";
import { QuoteType } from "../types/quote.js";
import { DecimalScalar } from "../types/scalars.js";
import { VehicleType } from "../types/vehicle.js";
import type { VehicleView } from "../vehicle-view.js";
import { AsOfArgs } from "./risk.js";

@ArgsType()
class AdjustmentArgs extends AsOfArgs {
  @Field(() => DecimalScalar, { nullable: true, description: "It only scales the premium; by default, the vehicle's." })
  basePremium?: string | null;

  @Field(() => Boolean, {
    defaultValue: false,
    description: "Cap the change from the last accepted term, as a quote does.",
  })
  atRenewal!: boolean;
}

const termLoader = (store: Store): DataLoader<EnrolmentKey, LastTerm | null> =>
  new DataLoader((enrolments) => lastTerms(store, enrolments), { cache: false });

@Resolver(() => VehicleType)
class PremiumResolver {
  @FieldResolver(() => PremiumAdjustment, { description: "By the plan that is in force on `asOf`." })
  async premiumAdjustment(
    @Root() vehicle: VehicleView,
    @Args(() => AdjustmentArgs) { asOf, basePremium, atRenewal }: AdjustmentArgs,
    @Ctx() { loaders }: Context,
  ): Promise<Adjustment> {
    if (basePremium != null && !isBasePremium(basePremium)) throw new UserError(`basePremium must be ${AMOUNT_RULE}.`);
    const question = questionOf(vehicle, asOf);
    const enrolment = atRenewal && enrolmentOn(vehicle, question.asOf);
    const last = enrolment
      ? await loaders.once(termLoader).load({ key: vehicle.key, ordinal: enrolment.ordinal })
      : null;
    return (await loaders.pricer()).adjustment(question, { basePremium, previousFactor: last?.factor });
  }
}

/** What an adjustment and a quote both say of the tariff behind them. */
function tariffResolverOf(type: ClassType<object>): ClassType<object> {
  @Resolver(() => type)
  class TariffResolver {
    @FieldResolver(() => PlanType, { description: "That priced it." })
    plan(@Root() { tariff }: Adjustment): Plan {
      return tariff.plan;
    }

    @FieldResolver(() => ModelType, { nullable: true, description: "The plan's risk model; null if it had none." })
    model(@Root() { tariff }: Adjustment, @Ctx() { loaders }: Context): Promise<StoredModel | null> {
      return loaders.model(tariff.riskVersion);
    }

    @FieldResolver(() => ModelType, { nullable: true, description: "The plan's severity network, if it links one." })
    severityModel(@Root() { tariff }: Adjustment, @Ctx() { loaders }: Context): Promise<StoredModel | null> {
      return loaders.model(tariff.severityVersion);
    }

    @FieldResolver(() => Boolean, { description: "A model behind it was trained on simulated data." })
    async simulated(@Root() { tariff }: Adjustment, @Ctx() { loaders }: Context): Promise<boolean> {
      const models = [await loaders.model(tariff.riskVersion), await loaders.model(tariff.severityVersion)];
      return models.some((model) => model?.card.simulated);
    }
  }
  return TariffResolver;
}

export const premiumResolvers = [PremiumResolver, ...[PremiumAdjustment, QuoteType].map(tariffResolverOf)] as const;
