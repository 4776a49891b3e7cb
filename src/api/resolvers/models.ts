import { Arg, Authorized, Ctx, FieldResolver, Float, Mutation, Query, Resolver, Root } from "type-graphql";
import {
  currentPromotion,
  findModel,
  listModels,
  listPromotions,
  MODEL_KINDS,
  type ModelKind,
  type Promotion,
  type StoredModel,
} from "../../models/registry.js";
import { reportOn, type ModelReport } from "../../report/model-report.js";
import { promote, rollBack } from "../../workflows/promote.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { oneAtATime } from "../one-at-a-time.js";
import { enumOf } from "../types/enums.js";
import { ModelType, PromotionType } from "../types/model.js";
import { ModelReportType } from "../types/report.js";
import { DateTimeScalar } from "../types/scalars.js";
import { ComparisonResolver } from "./comparison.js";
import { SeverityResolver } from "./severity.js";

const KindEnum = enumOf("ModelKind", MODEL_KINDS, "What a model predicts. One of each kind is in use.");

/** A model that is being served knows this much of itself. */
export type ModelRoot = Pick<StoredModel, "version" | "card">;

@Resolver(() => ModelType)
class ModelResolver {
  @Authorized(May.readTheBook)
  @Query(() => [ModelType], { description: "Every stored model, newest first." })
  models(@Ctx() { store }: Context): Promise<StoredModel[]> {
    return listModels(store);
  }

  @Authorized(May.readTheBook)
  @Query(() => ModelType, {
    nullable: true,
    description: "By its version or, with none, the one of `kind` that is in use.",
  })
  async model(
    @Arg("version", () => String, { nullable: true }) version: string | null,
    @Arg("kind", () => KindEnum, { defaultValue: "risk", description: "Where no version is given." }) kind: ModelKind,
    @Ctx() { store }: Context,
  ): Promise<StoredModel | null> {
    const wanted = version ?? (await currentPromotion(store, kind))?.modelVersion;
    return wanted === undefined ? null : findModel(store, wanted);
  }

  @FieldResolver(() => KindEnum, { description: "What it predicts." })
  kind(@Root() { card }: ModelRoot): ModelKind {
    return card.kind;
  }

  @FieldResolver(() => Boolean, { description: "It was trained on simulated data, and says nothing of real drivers." })
  simulated(@Root() { card }: ModelRoot): boolean {
    return card.simulated;
  }

  @Authorized(May.readTheBook)
  @FieldResolver(() => DateTimeScalar, { nullable: true, description: "When it was stored here." })
  async createdAt(@Root() { version }: ModelRoot, @Ctx() { store }: Context): Promise<Date | undefined> {
    return (await findModel(store, version))?.createdAt;
  }

  @Authorized(May.readTheBook)
  @FieldResolver(() => Float, {
    nullable: true,
    description: "On rows that no choice was made on. A flat rate has 0.5.",
  })
  auc(@Root() { card }: ModelRoot): number | null {
    return card.auc;
  }

  @Authorized(May.readTheBook)
  @FieldResolver(() => [String], { nullable: true, description: "Why it may not be promoted; none if it may." })
  objections(@Root() { card }: ModelRoot): string[] {
    return card.objections;
  }

  @Authorized(May.readTheBook)
  @FieldResolver(() => [PromotionType], {
    nullable: true,
    description: "Each time that it was put in use, newest first.",
  })
  promotions(@Root() { version }: ModelRoot, @Ctx() { store }: Context): Promise<Promotion[]> {
    return listPromotions(store, version);
  }

  @Authorized(May.readTheBook)
  @FieldResolver(() => ModelReportType, {
    nullable: true,
    description: "How good a risk model is, and what it has learnt.",
  })
  report(@Root() { version, card }: ModelRoot, @Ctx() { store }: Context): Promise<ModelReport> | null {
    return card.kind === "risk" ? reportOn(store, version) : null;
  }
}

@Resolver(() => PromotionType)
class PromotionResolver {
  @Authorized(May.operate)
  @Mutation(() => PromotionType, {
    description: "Puts a model in use and balances the book. An unfit one is an error.",
  })
  promoteModel(@Arg("version", () => String) version: string, @Ctx() { store, viewer }: Context): Promise<Promotion> {
    return oneAtATime(store, (store) => promote(store, version, viewer.name));
  }

  @Authorized(May.operate)
  @Mutation(() => PromotionType, {
    description: "Brings back the model before the present one and, for risk, its prices.",
  })
  rollBackModel(
    @Arg("kind", () => KindEnum, { defaultValue: "risk" }) kind: ModelKind,
    @Ctx() { store, viewer }: Context,
  ): Promise<Promotion> {
    return rollBack(store, kind, viewer.name);
  }

  @FieldResolver(() => ModelType, { description: "What was put in use." })
  model(@Root() { modelVersion }: Promotion, @Ctx() { store }: Context): Promise<StoredModel | null> {
    return findModel(store, modelVersion);
  }

  @FieldResolver(() => Boolean, { description: "Whether it brought back an earlier promotion." })
  isRollback(@Root() { restoresId }: Promotion): boolean {
    return restoresId !== null;
  }
}

export const modelResolvers = [ModelResolver, PromotionResolver, ComparisonResolver, SeverityResolver] as const;
