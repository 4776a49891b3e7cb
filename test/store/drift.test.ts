import { execFile } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { packageFile } from "../../src/common/package-file.js";
import { Installation } from "../support/installation.js";

const CATALOGUE = `
  SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, column_default, numeric_precision, numeric_scale,
    datetime_precision, character_maximum_length) AS line
  FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
  WHERE table_schema = 'public' AND table_type = 'BASE TABLE'
  UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
  UNION ALL SELECT concat_ws(' ', conrelid::regclass, conname, pg_get_constraintdef(oid)) FROM pg_constraint
  WHERE connamespace = 'public'::regnamespace AND contype <> 'n'
  UNION ALL SELECT concat_ws(' ', enumtypid::regtype, string_agg(enumlabel, ',' ORDER BY enumsortorder))
  FROM pg_enum JOIN pg_type ON pg_type.oid = enumtypid WHERE typnamespace = 'public'::regnamespace GROUP BY enumtypid`;

const schema = readFileSync(packageFile("prisma/fleet.prisma"), "utf8");
let site;

beforeAll(async () => {
  site = await Installation.empty();
  cpSync(packageFile("prisma"), `${site.folder}/prisma`, { recursive: true });
});
afterAll(() => site.close());

/** What only the migrations make (-), and what only this Prisma schema does (+). */
async function driftOf(text) {
  site.write("prisma/fleet.prisma", text);
  const { stdout } = await promisify(execFile)(process.execPath, [packageFile("scripts/schema-sql.js")], {
    cwd: site.folder,
    env: site.env,
  });
  const client = await (await site.store()).sql.connect();
  const catalogue = async () =>
    (await client.query(CATALOGUE)).rows.map(({ line }) => line).filter((line) => !line.includes("_prisma_migrations"));
  try {
    const migrated = await catalogue();
    await client.query(`BEGIN; DROP SCHEMA public CASCADE; ${stdout}`);
    const declared = await catalogue();
    const only = (sign, lines, others) =>
      lines.filter((line) => !others.includes(line)).map((line) => `${sign} ${line}`);
    return [...only("-", migrated, declared), ...only("+", declared, migrated)];
  } finally {
    await client.query("ROLLBACK").finally(() => client.release());
  }
}

test("prisma/ and migrations/ agree", async () => expect(await driftOf(schema)).toEqual([]));

test("a field with no migration is noticed", async () => {
  expect(await driftOf(schema.replace("model Vehicle {", "model Vehicle {\n  colour String?"))).toEqual([
    "+ vehicles colour text YES",
  ]);
});
