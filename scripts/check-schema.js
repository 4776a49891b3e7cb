// Fails if schema.graphql would break a client of an earlier one: node scripts/check-schema.js [COMMIT]
// By default that is where this branch left main or, on main, the commit before. A new major version may break clients,
// and before 1.0 so may a new minor one.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { buildSchema, findBreakingChanges } from "graphql";

function git(...args) {
  const { status, stdout } = spawnSync("git", args, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

function usualBase() {
  const fork = git("merge-base", "HEAD", "origin/main") ?? git("merge-base", "HEAD", "main");
  return fork && fork !== git("rev-parse", "HEAD") ? fork : "HEAD~";
}

const seriesOf = (manifest) => /^(0\.)?\d+/.exec(JSON.parse(manifest).version)[0];

const named = process.argv[2];
const base = named ?? usualBase();
const earlier = git("show", `${base}:schema.graphql`);
if (!earlier) {
  console.error(`There is no schema.graphql at ${base} to compare with.`);
  process.exit(named ? 1 : 0);
}

const changes = findBreakingChanges(buildSchema(earlier), buildSchema(readFileSync("schema.graphql", "utf8")));
for (const { description } of changes) console.error(description);
if (
  changes.length > 0 &&
  seriesOf(git("show", `${base}:package.json`)) === seriesOf(readFileSync("package.json", "utf8"))
) {
  console.error(
    `That breaks clients of the schema at ${base}; deprecate instead, or raise the version in package.json.`,
  );
  process.exit(1);
}
