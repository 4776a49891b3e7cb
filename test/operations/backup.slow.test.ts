import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { countOf, open, queue } from "../jobs/support.js";
import { refusal } from "../models/support.js";
import { FLEET_AS_OF, Installation } from "../support/installation.js";
import { NEWER_POSTGRES } from "./programs.js";
import { idOf, PRICES } from "./support.js";

let source, dump, expected, job, quotes;

const IDS = Array.from({ length: 400 }, (_, index) => idOf(index + 1));
const QUOTE = "id issuedAt factor premium replay { factor premium matches }";
const ISSUE = `mutation ($input: IssueQuoteInput!) { issueQuote(input: $input) { ... on Quote { ${QUOTE} } } }`;

async function answersOf(site) {
  const api = await site.serveHere();
  const find = async ({ id }) =>
    (await api.data("pricing", `query ($id: ID!) { quote(id: $id) { ${QUOTE} } }`, { id })).quote;
  return { prices: await api.data("pricing", PRICES, { ids: IDS }), quotes: await Promise.all(quotes.map(find)) };
}

beforeAll(async () => {
  source = await Installation.trained();
  job = await queue(source, "rebuilding");
  const api = await source.serveHere();
  const issue = (vehicleId) =>
    api.data("admin", ISSUE, {
      input: { vehicleId, basePremium: "612.40", asOf: FLEET_AS_OF, idempotencyKey: vehicleId },
    });
  quotes = (await Promise.all(IDS.slice(0, 10).map(issue))).map(({ issueQuote }) => issueQuote);
  expect(quotes.map(({ replay }) => replay.matches)).toEqual(Array(10).fill(true));
  expect(new Set(quotes.map(({ premium }) => premium)).size).toBeGreaterThan(2);
  expected = { ...(await answersOf(source)), quotes };
  dump = join(source.folder, (await source.json("backup --out backups/book.dump")).path);
});
afterAll(() => source.close());

test("a backup goes into the embedded Postgres and from there to a newer one, with the same answers", async ({
  skip,
}) => {
  expect(statSync(dump).mode & 0o777).toBe(0o600);
  const embedded = await open(new Installation());
  expect(await embedded.json(`restore ${dump}`)).toMatchObject({ vehicles: 400 });
  expect(await answersOf(embedded)).toEqual(expected);
  expect(await queue(embedded, "rebuilding")).toBe(job + 1);
  expect(await countOf(embedded, "pgboss.job")).toBe(2);

  if (!NEWER_POSTGRES) skip("there is no newer Postgres; run scripts/install-test-programs");
  await embedded.json("backup --out again.dump");
  const newer = await open(new Installation());
  newer.env.TELERISK_POSTGRES_BIN = NEWER_POSTGRES;
  await newer.json(`restore ${embedded.folder}/again.dump`);
  expect(await answersOf(newer)).toEqual(expected);
  expect(
    Number(readFileSync(join(newer.env.TELERISK_HOME, "postgres/data/PG_VERSION"), "utf8")),
  ).toBeGreaterThanOrEqual(18);
});

test("a managed Postgres takes it: no superuser, another collation and another zone", async () => {
  const name = `managed_${process.pid}`;
  await source.sql(`CREATE ROLE ${name} LOGIN PASSWORD 'p@ss/word'`);
  await source.sql(`CREATE DATABASE ${name} OWNER ${name} TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-US'`);
  await source.sql(`ALTER DATABASE ${name} SET TimeZone = 'America/Denver'`);
  const managed = await open(new Installation());
  managed.env.DATABASE_URL = `postgres://${name}:p%40ss%2Fword@${new URL(source.env.DATABASE_URL).host}/${name}?schema=public`;

  expect(await refusal(managed, "backup --out nothing.dump")).toContain("nothing of telerisk's");
  writeFileSync(join(managed.folder, "cut.dump"), readFileSync(dump).subarray(0, statSync(dump).size / 2));
  expect(await refusal(managed, "restore cut.dump")).toContain("Nothing was restored");

  await managed.json(`restore ${dump}`);
  expect(await answersOf(managed)).toEqual(expected);
  expect(await refusal(managed, `restore ${dump}`)).toContain("has tables already");
});
