import * as gql from "graphql";
import type { CompiledQuery } from "graphql-jit";
import { getMetadataStorage } from "type-graphql";
import { WHOLE_BOOK } from "../limits/cost.js";

const MOST_FIELDS = 200;

const prepared = new WeakSet<gql.GraphQLSchema>();

/** Null for what is better left to graphql-js. */
export async function compile(
  schema: gql.GraphQLSchema,
  document: gql.DocumentNode,
  operation: gql.OperationDefinitionNode,
): Promise<CompiledQuery | null> {
  if (operation.operation !== gql.OperationTypeNode.QUERY || !isPlain(schema, document)) return null;
  const { compileQuery, isCompiledQuery } = await import("graphql-jit");
  if (!prepared.has(schema)) resolveUnionsAtOnce(schema);
  prepared.add(schema);
  const compiled = compileQuery(schema, document, operation.name?.value);
  return isCompiledQuery(compiled) ? compiled : null;
}

/** Small, cheap to run twice, and with no directive, introspection or alias that means something to JavaScript. */
function isPlain(schema: gql.GraphQLSchema, document: gql.DocumentNode): boolean {
  const types = new gql.TypeInfo(schema);
  let [fields, isSpecial] = [0, false];
  gql.visit(
    document,
    gql.visitWithTypeInfo(types, {
      Directive: () => void (isSpecial = true),
      VariableDefinition: ({ variable }) => void (isSpecial ||= variable.name.value in Object.prototype),
      Field({ name, alias = name }) {
        fields++;
        isSpecial ||= alias.value in Object.prototype || /^__(schema|type)$/.test(name.value);
        isSpecial ||= Number(types.getFieldDef()?.extensions.complexity) >= WHOLE_BOOK;
      },
    }),
  );
  return !isSpecial && fields <= MOST_FIELDS;
}

/** type-graphql wraps each union's `resolveType` in a promise, which graphql-jit does not wait for. */
function resolveUnionsAtOnce(schema: gql.GraphQLSchema): void {
  const { unions, objectTypes } = getMetadataStorage();
  const names = new Map<unknown, string>(objectTypes.map(({ target, name }) => [target, name]));
  for (const { name, resolveType } of unions) {
    const union = schema.getType(name);
    if (!resolveType || !gql.isUnionType(union)) continue;
    const wrapped = union.resolveType!;
    union.resolveType = (...args) => {
      const type = resolveType(...args);
      return typeof type === "string" ? type : (names.get(type) ?? wrapped(...args));
    };
  }
}
