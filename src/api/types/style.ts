import { Field, Float, ID, InputType, Int, ObjectType } from "type-graphql";
import type { Day } from "../../common/calendar.js";
import type { DrivingStyle } from "../../style/driving-style.js";
import type { FleetPlace } from "../../style/fleet-place.js";
import type { MapCheck } from "../../style/map-check.js";
import { orProblem } from "./problem.js";
import { DateScalar, DateTimeScalar } from "./scalars.js";

const optional = (description: string): { nullable: true; description: string } => ({ nullable: true, description });

@ObjectType("DrivingStyle", {
  description: "Standard deviations of acceleration in g; null for a kind of road that the vehicle has not driven.",
})
export class DrivingStyleType implements Omit<DrivingStyle, "scope"> {
  @Field(() => DateScalar, { description: "Only driving before this day counts." })
  asOf!: Day;

  @Field(() => Float, optional("In g. Null with under a minute of urban driving."))
  urbanAggressiveness!: number | null;

  @Field(() => Float, optional("In g. Null with under a minute of highway driving."))
  highwayAggressiveness!: number | null;

  @Field(() => Boolean, optional("The highway index is above the urban one, which is unusual. Null without both."))
  isMoreAggressiveOnHighways!: boolean | null;

  @Field(() => Int, { description: "How much driving the urban index rests on." })
  urbanSeconds!: number;

  @Field(() => Int, { description: "How much driving the highway index rests on." })
  highwaySeconds!: number;

  @Field(() => Int, { description: "How many logged drives count." })
  drives!: number;

  @Field(
    () => Float,
    optional(
      "How distinct the clusters are, from 0 to 1: the share of the channels' variance that lies between them. " +
        "Null unless some drive has both.",
    ),
  )
  separation!: number | null;
}

export const DrivingStyleResult = orProblem("DrivingStyleResult", DrivingStyleType, "A style, or why there is none.");

@ObjectType("FleetPlace", { description: "Where an index stands among those of the other vehicles on the same day." })
export class FleetPlaceType implements FleetPlace {
  @Field(() => Int, { description: "From 0 to 100: how many in 100 of them are calmer." })
  percentile!: number;

  @Field(() => Int, { description: "How many they are. In a large fleet, they are a random sample of up to 1,000." })
  comparedWith!: number;
}

@ObjectType("MapCheck", { description: "How well the clusters agree with the kinds of road that were really driven." })
export class MapCheckType implements MapCheck {
  @Field(() => Float, { description: "From 0 to 1. A high share means that highways are driven as towns are." })
  wronglyClusteredShare!: number;

  @Field(() => Int, { description: "How many seconds lay on an urban road or a highway. Other roads are left out." })
  seconds!: number;
}

@InputType({ description: "What was read at one moment. A reading that is absent or null keeps its stored value." })
export class ObdSampleInput {
  @Field(() => ID, { description: "The insurer's own id." })
  vehicleId!: string;

  @Field(() => DateTimeScalar, { description: "When it was read." })
  recordedAt!: Date;

  @Field(() => Float, optional("A style needs one at least every 5 seconds."))
  speedKmh?: number | null;

  @Field(() => Float, optional("In degrees."))
  latitude?: number | null;

  @Field(() => Float, optional("In degrees."))
  longitude?: number | null;

  @Field(() => Float, optional("The engine's revolutions a minute."))
  rpm?: number | null;

  @Field(() => Float, optional("In grams a second."))
  massAirFlowGps?: number | null;

  @Field(() => Float, optional("Instantaneous consumption, in litres for 100 km."))
  fuelLPer100Km?: number | null;

  @Field(() => Float, optional("Instantaneous consumption, in litres an hour."))
  fuelLph?: number | null;

  @Field(() => Float, optional("Intake pressure above the atmosphere's."))
  boostKpa?: number | null;

  @Field(() => Float, optional("Absolute intake pressure."))
  manifoldKpa?: number | null;

  @Field(() => Float, optional("The engine's."))
  powerKw?: number | null;

  @Field(() => Float, optional("The engine's."))
  torqueNm?: number | null;
}
