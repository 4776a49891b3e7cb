import DataLoader from "dataloader";
import { Arg, Authorized, Ctx, FieldResolver, Int, Resolver, Root } from "type-graphql";
import { parseDay, type Day } from "../../common/calendar.js";
import { assessSafety, type SafetyQuestion } from "../../safety/assess-safety.js";
import type { SafetyCard } from "../../safety/card.js";
import { measureDrift, type SafetyDrift } from "../../safety/drift.js";
import { currentSafetyModel, type Safety } from "../../safety/safety-model.js";
import type { Store } from "../../store/store.js";
import { EVENT_TYPES } from "../../telemetry/events/event.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { historyDays } from "../history-days.js";
import { WHOLE_BOOK } from "../limits/cost.js";
import { questionOf } from "../loaders.js";
import { oneAtATime } from "../one-at-a-time.js";
import { ModelType } from "../types/model.js";
import { SafetyDriftType, SafetyModelType } from "../types/safety-model.js";
import { DatedSafetyScore, SafetyScoreResult } from "../types/safety.js";
import { DateScalar } from "../types/scalars.js";
import { VehicleType } from "../types/vehicle.js";
import type { VehicleView } from "../vehicle-view.js";
import type { ModelRoot } from "./models.js";

function safetyLoader(store: Store): DataLoader<SafetyQuestion, Safety[]> {
  const model = currentSafetyModel(store);
  return new DataLoader(async (questions) => assessSafety(store, await model, questions), { cache: false });
}

@Resolver(() => VehicleType)
class SafetyResolver {
  @FieldResolver(() => SafetyScoreResult, { description: "The driver's events, against those of like drivers." })
  async safetyScore(
    @Root() vehicle: VehicleView,
    @Arg("asOf", () => DateScalar, { nullable: true, description: "By default, today in the vehicle's zone." })
    asOf: Day | null | undefined,
    @Ctx() { loaders }: Context,
  ): Promise<Safety> {
    const [safety] = await loaders.once(safetyLoader).load({ vehicle, asOfs: [questionOf(vehicle, asOf).asOf] });
    return safety;
  }

  @FieldResolver(() => [DatedSafetyScore], { description: "The safety score on up to 366 days, oldest first." })
  async safetyHistory(
    @Root() vehicle: VehicleView,
    @Arg("from", () => DateScalar, { description: "No day is before this one." }) from: Day,
    @Arg("to", () => DateScalar, { description: "The last day." }) to: Day,
    @Arg("everyDays", () => Int, { defaultValue: 30, description: "The step back from `to`." }) everyDays: number,
    @Ctx() { loaders }: Context,
  ): Promise<DatedSafetyScore[]> {
    const asOfs = historyDays(from, to, everyDays);
    const scores = await loaders.once(safetyLoader).load({ vehicle, asOfs });
    return asOfs.map((asOf, index) => ({ asOf, safetyScore: scores[index] }));
  }
}

@Resolver(() => ModelType)
class SafetyModelResolver {
  @Authorized(May.readTheBook)
  @FieldResolver(() => SafetyModelType, { nullable: true, description: "A safety model's segments and their fit." })
  safety(@Root() { card }: ModelRoot): SafetyModelType | null {
    if (card.kind !== "safety") return null;
    const { asOf, settings, segments } = card as SafetyCard;
    const weights = EVENT_TYPES.map((type) => ({ type, weight: settings.weights[type] }));
    return { asOf: parseDay(asOf)!, windowDays: settings.window, weights, segments };
  }

  @Authorized(May.readTheBook)
  @FieldResolver(() => SafetyDriftType, {
    nullable: true,
    complexity: WHOLE_BOOK,
    description: "Whether a safety model still fits. It reads the whole book, which takes minutes for a large one.",
  })
  safetyDrift(
    @Root() { card }: ModelRoot,
    @Arg("asOf", () => DateScalar, { nullable: true, description: "By default, the day after the newest trip." })
    asOf: Day | null | undefined,
    @Ctx() { store }: Context,
  ): Promise<SafetyDrift> | null {
    return card.kind === "safety" ? oneAtATime(store, (store) => measureDrift(store, card as SafetyCard, asOf)) : null;
  }
}

export const safetyResolvers = [SafetyResolver, SafetyModelResolver] as const;
