// The SQL that takes a database from one Prisma schema to prisma/schema.prisma, by Prisma's WebAssembly engine.
// To start a migration: git show HEAD:prisma/schema.prisma > old.prisma && node scripts/schema-sql.js old.prisma
import { readFileSync } from "node:fs";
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

const datamodel = (path) => ({ tag: "schemaDatamodel", files: [{ path, content: readFileSync(path, "utf8") }] });
const [oldSchema] = process.argv.slice(2);
const to = datamodel("prisma/schema.prisma");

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
