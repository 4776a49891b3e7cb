import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { UserError } from "../../common/errors.js";

export const OLDEST_MAJOR = 15;

/** Where `scripts/install-postgres` puts conda-forge's build, for root and for anyone else. */
const CONDA_FOLDERS = ["/opt/telerisk/postgres/bin", join(homedir(), ".local/share/telerisk/postgres/bin")];

/** The folder that holds the machine's own `postgres` and `initdb`. An existing cluster needs its own major version. */
export function findPrograms(preferred: string | undefined, major?: number): string {
  for (const folder of preferred ? [preferred] : usualFolders()) {
    if (!existsSync(join(folder, "postgres")) || !existsSync(join(folder, "initdb"))) continue;
    const server = realpathSync(join(folder, "postgres"));
    const found = majorOf(server);
    if (major === undefined ? found >= OLDEST_MAJOR : found === major) return dirname(server);
  }
  const version = major ?? `${OLDEST_MAJOR} or later`;
  throw new UserError(
    preferred
      ? `TELERISK_POSTGRES_BIN names ${preferred}, which lacks the programs of Postgres ${version}; mend it or unset it.`
      : `Postgres ${version} is not installed; run "sudo apt-get install postgresql${major ? `-${major}` : ""}" or ` +
          `"micromamba create -c conda-forge -p ${dirname(CONDA_FOLDERS[1])} postgresql${major ? `=${major}` : ""}", ` +
          "or set DATABASE_URL.",
  );
}

/** The oldest that can talk to a server of this version, since a newer one writes SQL that the server may not know. */
export function findClientProgram(
  name: "pg_dump" | "pg_restore",
  preferred: string | undefined,
  major: number,
): string {
  let best: { path: string; major: number } | undefined;
  for (const path of [...(preferred ? [preferred] : []), ...usualFolders()].map((folder) => join(folder, name))) {
    const found = existsSync(path) ? majorOf(path) : 0;
    if (found === major) return path;
    if (found > major && found < (best?.major ?? Infinity)) best = { path, major: found };
  }
  if (best) return best.path;
  throw new UserError(
    `${name} ${major} or later is not installed; run "sudo apt-get install postgresql-client-${major}", or name its folder in TELERISK_POSTGRES_BIN.`,
  );
}

function majorOf(program: string): number {
  return Number(/ (\d+)/.exec(execFileSync(program, ["--version"], { encoding: "utf8" }))?.[1]);
}

function usualFolders(): string[] {
  const versioned = (parent: string, name: RegExp): string[] =>
    (existsSync(parent) ? readdirSync(parent) : [])
      .filter((entry) => name.test(entry))
      .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
      .map((entry) => join(parent, entry, "bin"));
  return [
    ...versioned("/usr/lib/postgresql", /^\d+$/),
    ...(process.env.PATH ?? "").split(delimiter),
    ...versioned("/opt/homebrew/opt", /^postgresql/),
    ...versioned("/usr/local/opt", /^postgresql/),
    ...CONDA_FOLDERS,
  ];
}
