import { getMetadataStorage } from "type-graphql";

/**
 * type-graphql wraps even a field that is only read in a resolver. Without one, compiled queries read it in place. Its own
 * switch for that would also drop a field's roles and middleware, so this throws it only for the fields that have neither.
 */
export function unwrapPlainFields(): void {
  const { fields, authorizedFields, middlewares } = getMetadataStorage();
  const guarded = [...authorizedFields, ...middlewares];
  for (const field of fields) {
    const isGuarded = guarded.some(({ target, fieldName }) => target === field.target && fieldName === field.name);
    field.simple = !isGuarded && field.name === field.schemaName;
  }
}
