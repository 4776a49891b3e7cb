import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { afterEach, expect, test } from "vitest";
import { packageFile } from "../../src/common/package-file.js";
import { readSettings } from "../../src/common/settings.js";
import { Cluster } from "../../src/store/embedded/cluster.js";
import { Store } from "../../src/store/store.js";
import { Installation } from "../support/installation.js";

let site;
afterEach(() => site.close());

const open = () => Store.open(readSettings(site.env));

test("racing commands share one embedded Postgres, and leave none behind", async () => {
  site = new Installation();
  const runs = ["a", "b", "c", "d"].map((id) =>
    site.json(["import", "vehicles", site.write(`${id}.csv`, `vehicle_id,time_zone\n${id},UTC`)]),
  );
  await Promise.all(runs);
  const home = site.env.TELERISK_HOME;
  expect([readdirSync(home), new Cluster(`${home}/postgres`).server]).toEqual([["postgres"], undefined]);
  expect(readFileSync(`${home}/postgres/log`, "utf8")).not.toContain("not properly shut down");
  expect(await site.sql("SELECT count(*)::int FROM vehicles")).toEqual([{ count: 4 }]);
});

test("migrations apply once under a race", async () => {
  site = await Installation.empty();
  for (const store of await Promise.all(Array.from({ length: 6 }, open))) await store.close();
  const applied = await site.sql("SELECT migration_name FROM _prisma_migrations ORDER BY 1");
  expect(applied.map((row) => row.migration_name)).toEqual(
    readdirSync(packageFile("migrations")).filter((name) => /^\d/.test(name)),
  );
});

test("a database from a newer version is refused", async () => {
  site = await Installation.empty();
  await site.sql("INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('', '', '9999_later')");
  await expect(open()).rejects.toThrow("has the migration 9999_later, from a newer telerisk");
});

test("a DATABASE_URL that does not answer, or cannot be read, gets one sentence without the password", async () => {
  site = new Installation();
  const hangsUp = createServer((socket) => socket.destroy())
    .listen(0, "127.0.0.1")
    .unref();
  await once(hangsUp, "listening");
  for (const port of [hangsUp.address().port, "port"]) {
    site.env.DATABASE_URL = `postgres://user:secret@127.0.0.1:${port}/book`;
    const { status, stderr } = await site.run("verify");
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^Postgres cannot be reached \(.+\); check DATABASE_URL\.\n$/),
    ]);
    expect(stderr).not.toContain("secret");
  }
  hangsUp.close();
});
