import { GraphQLScalarType, type GraphQLResolveInfo } from "graphql";
import { Arg, Authorized, createUnionType, Ctx, Field, Info, ObjectType, Query, Resolver } from "type-graphql";
import { z } from "zod";
import { UserError } from "../../common/errors.js";
import { May } from "../auth/roles.js";
import type { Context } from "../context.js";
import { subgraphText } from "../subgraph.js";
import { LARGEST_PAGE } from "../types/pagination.js";
import { VehicleType } from "../types/vehicle.js";
import type { VehicleView } from "../vehicle-view.js";

const AnyScalar = new GraphQLScalarType({ name: "_Any", description: "An entity's `__typename` and key." });

const Entity = createUnionType({
  name: "_Entity",
  description: "What other subgraphs may refer to.",
  types: () => [VehicleType],
  resolveType: () => VehicleType,
});

@ObjectType("_Service", { description: "This subgraph." })
class Service {
  @Field(() => String, { description: "Its schema, with Apollo Federation's directives." })
  sdl!: string;
}

const REPRESENTATIONS = z
  .array(z.object({ __typename: z.literal("Vehicle"), id: z.union([z.string(), z.int()]) }))
  .max(LARGEST_PAGE);

@Resolver()
class FederationResolver {
  private sdl?: string;

  @Query(() => Service, { description: "For composing a supergraph.", complexity: 50_000 })
  _service(@Info() { schema }: GraphQLResolveInfo): Service {
    return { sdl: (this.sdl ??= subgraphText(schema)) };
  }

  @Authorized(May.readVehicles)
  @Query(() => [Entity], {
    nullable: "items",
    description:
      "For a federation router: up to 1,000 vehicles, with null for one that is unknown or not the caller's.",
  })
  _entities(
    @Arg("representations", () => [AnyScalar], { description: "Each has `__typename` and `id`." })
    representations: unknown[],
    @Ctx() { loaders }: Context,
  ): Promise<(VehicleView | null)[]> {
    const { data } = REPRESENTATIONS.safeParse(representations);
    if (!data)
      throw new UserError(
        `Give up to ${LARGEST_PAGE} representations, each like {"__typename": "Vehicle", "id": "ID"}.`,
      );
    return Promise.all(data.map(({ id }) => loaders.vehicle(String(id))));
  }
}

export const federationResolvers = [FederationResolver] as const;
