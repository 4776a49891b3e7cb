import { Ctx, Field, ObjectType, Query, Resolver } from "type-graphql";
import { ROLES, type Role } from "../auth/roles.js";
import type { Context } from "../context.js";
import { enumOf } from "../types/enums.js";

const RoleEnum = enumOf("Role", ROLES, "What a token's holder may do.");

@ObjectType("Viewer", { description: "The holder of a token." })
class ViewerType {
  @Field(() => String, { nullable: true, description: "The token's; for a customer, the policyholder's id." })
  subject?: string;

  @Field(() => [RoleEnum], { description: "Those of the token's that count here." })
  roles!: Role[];
}

@Resolver()
export class ViewerResolver {
  @Query(() => ViewerType, { description: "Who is asking, so that a client can offer only what is allowed." })
  viewer(@Ctx() { viewer }: Context): ViewerType {
    return { subject: viewer.subject, roles: ROLES.filter((role) => viewer.may([role])) };
  }
}
