import { Arg, Args, Authorized, Ctx, FieldResolver, ID, Int, Query, Resolver, Root } from "type-graphql";
import { z } from "zod";
import type { Problem } from "../../common/problem.js";
import { ATTRIBUTES, nameOfValue } from "../../ratings/attributes/catalogue.js";
import type { Treatment } from "../../ratings/attributes/changes.js";
import { currentRoadsModel, NO_ROADS_MODEL } from "../../ratings/roads-model.js";
import { findSegment, listSegments } from "../../ratings/segments/segment-table.js";
import { starsField, type RoadUser, type Segment } from "../../ratings/segments/segment.js";
import { TOO_FEW_ATTRIBUTES, whatIf, type WhatIf } from "../../ratings/what-if.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { PageArgs, paginate, type Page } from "../types/pagination.js";
import * as Types from "../types/road-segments.js";
import { Position } from "../types/trip.js";

const BY_KEY = { place: z.int32(), placeOf: ({ key }: Segment): number => key };

const positionAt = (latitude: number | null, longitude: number | null): Position | null =>
  latitude === null || longitude === null ? null : { latitude, longitude };

@Resolver(() => Types.SegmentType)
export class SegmentResolver {
  @Authorized(May.readTheBook)
  @Query(() => Types.SegmentType, { nullable: true, description: "Null if there is none." })
  roadSegment(
    @Arg("id", () => ID, { description: "The segment's." }) id: string,
    @Ctx() { store }: Context,
  ): Promise<Segment | null> {
    return findSegment(store, id);
  }

  @Authorized(May.readTheBook)
  @Query(() => Types.RoadSegmentConnection, { description: "The surveyed segments, in the order of their import." })
  roadSegments(
    @Args(() => PageArgs) page: PageArgs,
    @Arg("road", () => String, { nullable: true, description: "Only this road's." }) road: string | null | undefined,
    @Ctx() { store }: Context,
  ): Promise<Page<Segment>> {
    return paginate(page, BY_KEY, (count, after) => listSegments(store, count, after, road ?? undefined));
  }

  @FieldResolver(() => Position, { nullable: true, description: "Where it starts." })
  start(@Root() { startLatitude, startLongitude }: Segment): Position | null {
    return positionAt(startLatitude, startLongitude);
  }

  @FieldResolver(() => Position, { nullable: true, description: "Where it ends." })
  end(@Root() { endLatitude, endLongitude }: Segment): Position | null {
    return positionAt(endLatitude, endLongitude);
  }

  @FieldResolver(() => [Types.SegmentAttribute], { description: "Those that were recorded." })
  attributes(@Root() { attributes }: Segment): Types.SegmentAttribute[] {
    return ATTRIBUTES.flatMap((one) => {
      const code = attributes[one.name];
      return code === undefined ? [] : { attribute: one.name, value: nameOfValue(one, code), code: Math.round(code) };
    });
  }

  @FieldResolver(() => Int, { nullable: true, description: "From 1 to 5, if its file gave any." })
  surveyedStars(
    @Root() segment: Segment,
    @Arg("roadUser", () => Types.RoadUserEnum, { defaultValue: "car", description: "Whose stars." }) user: RoadUser,
  ): number | null {
    return segment[starsField(user)];
  }

  @FieldResolver(() => Types.PredictedStarsResult, { description: "By the model in use, from its attributes alone." })
  async predictedStars(
    @Root() { attributes }: Segment,
    @Ctx() { loaders }: Context,
  ): Promise<Types.PredictedStars | Problem> {
    const model = await loaders.once(currentRoadsModel);
    if (!model) return NO_ROADS_MODEL;
    const predictions = await model.predictAll(attributes);
    return predictions.length > 0 ? { model, predictions } : TOO_FEW_ATTRIBUTES;
  }

  @FieldResolver(() => Types.RoadWhatIfResult, { description: "Its predicted stars if it were changed." })
  async whatIf(
    @Root() { attributes }: Segment,
    @Arg("treatments", () => [Types.TreatmentEnum], { defaultValue: [], description: "Such as MEDIAN_BARRIER." })
    treatments: Treatment[],
    @Arg("changes", () => [Types.RoadAttributeInput], { defaultValue: [], description: "Made after the treatments." })
    changes: Types.RoadAttributeInput[],
    @Ctx() { loaders }: Context,
  ): Promise<WhatIf | Problem> {
    const model = await loaders.once(currentRoadsModel);
    return model ? whatIf(model, attributes, treatments, changes) : NO_ROADS_MODEL;
  }
}
