import { Field, ObjectType } from "type-graphql";
import { DateTimeScalar } from "./scalars.js";

@ObjectType("Model", { description: "A trained model. It never changes." })
export class ModelType {
  @Field(() => String, { description: "The same in every installation." })
  version!: string;
}

@ObjectType("Promotion", { description: "The record of a model being put in use." })
export class PromotionType {
  @Field(() => String, { description: "The token's subject, or the user who ran the command." })
  promotedBy!: string;

  @Field(() => DateTimeScalar, { description: "When." })
  promotedAt!: Date;
}
