import { getNamedType, isObjectType } from "graphql";
import { schema } from "../../src/api/schema.js";

/** A selection of every field of a type, all the way down. Of a model it takes only the version. */
export function everyField(typeName) {
  if (typeName === "Model") return "{ version }";
  const fields = Object.values(schema.getType(typeName).getFields()).map(({ name, type }) =>
    isObjectType(getNamedType(type)) ? `${name} ${everyField(getNamedType(type).name)}` : name,
  );
  return `{ ${fields.join(" ")} }`;
}
