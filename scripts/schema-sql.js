// The SQL that takes a database from the Prisma schema in a folder, or from nothing, to the one in prisma/.
// It runs Prisma's WebAssembly engine, since the usual one must be downloaded.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import { readSettings } from "../dist/common/settings.js";
import { Store } from "../dist/store/store.js";

const folder = dirname(createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm"));
const { instance } = await WebAssembly.instantiate(readFileSync(join(folder, "schema_engine_bg.wasm")), {
  "./schema_engine_bg.js": bindings,
});
bindings.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

const datamodel = (schema) => ({
  tag: "schemaDatamodel",
  files: readdirSync(schema).map((path) => ({ path, content: readFileSync(join(schema, path), "utf8") })),
});
const [oldSchema] = process.argv.slice(2);
const to = datamodel("prisma");

// The engine wants a connection, though a diff of two texts writes nothing.
const store = await Store.open(readSettings());
const engine = await bindings.SchemaEngine.new(
  { datamodels: to.files.map(({ path, content }) => [path, content]) },
  () => {},
  bindMigrationAwareSqlAdapterFactory(new PrismaPg(store.sql)),
);
const { stdout } = await engine.diff({
  from: oldSchema ? datamodel(oldSchema) : { tag: "empty" },
  to,
  script: true,
  exitCode: false,
  filters: { externalTables: [], externalEnums: [] },
});
process.stdout.write(stdout);
await store.close();
