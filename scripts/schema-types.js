// Writes schema.graphql as the types that gql.tada checks the console's and the examples' queries against.
import { readFileSync, writeFileSync } from "node:fs";
import { minifyIntrospection, outputIntrospectionFile } from "gql.tada/internal";
import { buildSchema, introspectionFromSchema } from "graphql";

const introspection = introspectionFromSchema(buildSchema(readFileSync("schema.graphql", "utf8")));
const types = outputIntrospectionFile(minifyIntrospection(introspection), {
  fileType: ".d.ts",
  shouldPreprocess: true,
});
for (const folder of ["src/console/browser", "examples"]) writeFileSync(`${folder}/graphql-env.d.ts`, types);
