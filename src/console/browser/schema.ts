import { initGraphQLTada } from "gql.tada";
import type { introspection } from "./graphql-env.js";

export type { ResultOf, VariablesOf } from "gql.tada";

/** Types a query by `schema.graphql`. */
export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  scalars: { ID: string; Date: string; DateTime: string; Decimal: string };
}>();

type Types = introspection["types"];

export type EnumOf<Name extends keyof Types> = Types[Name] extends { enumValues: infer Values } ? Values : never;
