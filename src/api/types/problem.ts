import { createUnionType, Field, ObjectType, registerEnumType, type ClassType } from "type-graphql";
import { Problem, ProblemCode } from "../../common/problem.js";

registerEnumType(ProblemCode, { name: "ProblemCode", description: "More may be added." });

@ObjectType("Problem", {
  description: "An outcome that a client is expected to handle. Faults and refused access are GraphQL errors.",
})
export class ProblemType implements Problem {
  @Field(() => ProblemCode, { description: "What a program should act on." })
  code!: ProblemCode;

  @Field(() => String, { description: "The cause, for a person. Its wording may change." })
  message!: string;
}

/** The union of a type and `Problem`. */
export function orProblem(name: string, type: ClassType<object>, description: string): object {
  return createUnionType<ClassType<object>[]>({
    name,
    description,
    types: () => [type, ProblemType],
    resolveType: (value) => (value instanceof Problem ? ProblemType : type),
  });
}
