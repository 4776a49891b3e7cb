// Each class is both what a plan is drafted with and what it shows.
import { Field, Float, InputType, ObjectType } from "type-graphql";

function Both(name: string, description: string): ClassDecorator {
  return (target) => {
    ObjectType(name, { description })(target);
    InputType(`${name}Input`, { description })(target);
  };
}

const FACTOR = { description: "The network's factor." };

@Both("SeverityCost", "What a claim of one severity costs.")
class SeverityCost {
  @Field(() => String, { description: "A state of the network's target." })
  state!: string;

  @Field(() => Float, { description: "The mean, in the currency of the premiums." })
  cost!: number;
}

@Both("DarknessLink", "Ties the distance that is driven from 8 pm to 6 am, and the rest, to a factor.")
class DarknessLink {
  @Field(() => String, FACTOR)
  factor!: string;

  @Field(() => String, { description: "Its state by day." })
  light!: string;

  @Field(() => String, { description: "Its state by night." })
  dark!: string;
}

@Both("RoadLink", "Ties the distance on each kind of road to a factor.")
class RoadLink {
  @Field(() => String, FACTOR)
  factor!: string;

  @Field(() => String, { description: "Its state in town." })
  urban!: string;

  @Field(() => String, { description: "Its state on country roads." })
  extraurban!: string;

  @Field(() => String, { description: "Its state on highways." })
  highway!: string;
}

@Both("SpeedBand", "The average speeds from one up to the next band's.")
class SpeedBand {
  @Field(() => Float, { description: "0 in the first band." })
  fromKmh!: number;

  @Field(() => String, { description: "The factor's state at such speeds." })
  state!: string;
}

@Both("SpeedLink", "Ties the distance at each average speed to a factor.")
class SpeedLink {
  @Field(() => String, FACTOR)
  factor!: string;

  @Field(() => [SpeedBand], { description: "Slowest first." })
  bands!: SpeedBand[];
}

@Both("SeverityLink", "How a plan gets the cost of a claim from a severity network.")
export class SeverityLinkType {
  @Field(() => String, {
    nullable: true,
    description: 'The version of one with a stated base rate, or "promoted" to follow; by default, the one in use now.',
  })
  model?: string | null;

  @Field(() => [SeverityCost], { description: "One for each severity." })
  costs!: SeverityCost[];

  @Field(() => DarknessLink, { nullable: true, description: "Null leaves darkness out." })
  darkness?: DarknessLink | null;

  @Field(() => RoadLink, { nullable: true, description: "Null leaves the road out." })
  road?: RoadLink | null;

  @Field(() => SpeedLink, { nullable: true, description: "Null leaves speed out." })
  speed?: SpeedLink | null;
}
