import { isEnumType, isUnionType, isScalarType } from "graphql";
import { expect, test } from "vitest";
import { schema, schemaText } from "../../src/api/schema.js";

// After a change to the API, `npm run schema` writes the file again.
test("schema.graphql is what the code generates", async () => {
  await expect(schemaText()).toMatchFileSnapshot("../../schema.graphql");
});

test("every type and field has a description", () => {
  const types = Object.values(schema.getTypeMap()).filter(({ name }) => !name.startsWith("__"));
  const fields = types
    .filter((type) => !isEnumType(type) && !isUnionType(type) && !isScalarType(type))
    .flatMap((type) => Object.values(type.getFields()));
  const undescribed = [...types, ...fields].filter(
    ({ name, description }) => !description && !/^(Query|Mutation)$/.test(name),
  );
  expect(undescribed.map(({ name }) => name)).toEqual([]);
});
