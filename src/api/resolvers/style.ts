import DataLoader from "dataloader";
import { Arg, Authorized, Ctx, Field, FieldResolver, InputType, Mutation, Resolver, Root } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import type { Problem } from "../../common/problem.js";
import { obd } from "../../ingest/kinds/obd.js";
import { recordList } from "../../ingest/record-list.js";
import type { Store } from "../../store/store.js";
import { drivingStyles, type DrivingStyle, type StyleQuestion } from "../../style/driving-style.js";
import { fleetStyles, placeAmong, type FleetPlace } from "../../style/fleet-place.js";
import { checkAgainstMap, type MapCheck } from "../../style/map-check.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { questionOf } from "../loaders.js";
import { DateScalar } from "../types/scalars.js";
import { DrivingStyleResult, DrivingStyleType, FleetPlaceType, MapCheckType, ObdSampleInput } from "../types/style.js";
import { VehicleType } from "../types/vehicle.js";
import type { VehicleView } from "../vehicle-view.js";
import { EnrollingInput, ImportReport, reportOf } from "./records.js";

const styles = (store: Store): DataLoader<StyleQuestion, DrivingStyle | Problem> =>
  new DataLoader((questions) => drivingStyles(store, questions), { cache: false, maxBatchSize: 500 });

const fleets = (store: Store): DataLoader<Day, DrivingStyle[]> => inTurn((day) => fleetStyles(store, day));

const mapChecks = (store: Store): DataLoader<DrivingStyle, MapCheck | null> =>
  inTurn(({ scope }) => checkAgainstMap(store, scope));

/** For work so heavy that one request must not do much of it at once. */
function inTurn<Key, Value>(work: (key: Key) => Promise<Value>): DataLoader<Key, Value> {
  return new DataLoader(async (keys) => {
    const values: Value[] = [];
    for (const key of keys) values.push(await work(key));
    return values;
  });
}

@InputType({ description: "OBD samples to store, in any order and at any rate." })
class RecordObdSamplesInput extends EnrollingInput {
  @Field(() => [ObdSampleInput], { description: "Up to 20,000." })
  samples!: ObdSampleInput[];
}

@Resolver(() => VehicleType)
class VehicleStyleResolver {
  @FieldResolver(() => DrivingStyleResult, {
    description: "From the holder's OBD logs before `asOf`, which is today by default. One drive is enough.",
  })
  drivingStyle(
    @Root() vehicle: VehicleView,
    @Arg("asOf", () => DateScalar, { nullable: true }) asOf: Day | null | undefined,
    @Ctx() { loaders }: Context,
  ): Promise<DrivingStyle | Problem> {
    return loaders.once(styles).load(questionOf(vehicle, asOf));
  }

  @Authorized(May.write)
  @Mutation(() => ImportReport, { description: "As `telerisk import obd`." })
  recordObdSamples(
    @Arg("input", () => RecordObdSamplesInput) input: RecordObdSamplesInput,
    @Ctx() { store }: Context,
  ): Promise<ImportReport> {
    return recordList(store, obd, input.samples, { timeZone: input.timeZone ?? undefined }).then(reportOf);
  }
}

@Resolver(() => DrivingStyleType)
class StyleResolver {
  @FieldResolver(() => FleetPlaceType, {
    complexity: 200,
    nullable: true,
    description: "Of the urban index. Null unless this vehicle and another have one.",
  })
  async urbanPlace(@Root() style: DrivingStyle, @Ctx() { loaders }: Context): Promise<FleetPlace | null> {
    return placeAmong(await loaders.once(fleets).load(style.asOf), style, "urbanAggressiveness");
  }

  @FieldResolver(() => FleetPlaceType, {
    complexity: 200,
    nullable: true,
    description: "Of the highway index. Null unless this vehicle and another have one.",
  })
  async highwayPlace(@Root() style: DrivingStyle, @Ctx() { loaders }: Context): Promise<FleetPlace | null> {
    return placeAmong(await loaders.once(fleets).load(style.asOf), style, "highwayAggressiveness");
  }

  @FieldResolver(() => MapCheckType, {
    complexity: 5_000,
    nullable: true,
    description:
      "Of the five newest drives. Null unless a map covers their positions, from the log or from GPS points.",
  })
  mapCheck(@Root() style: DrivingStyle, @Ctx() { loaders }: Context): Promise<MapCheck | null> {
    return loaders.once(mapChecks).load(style);
  }
}

export const styleResolvers = [VehicleStyleResolver, StyleResolver] as const;
