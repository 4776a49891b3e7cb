import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { UserError } from "../../common/errors.js";

const OLDEST_MAJOR = 15;

/** Where `scripts/install-postgres` puts conda-forge's build, for root and for anyone else. */
const CONDA_FOLDERS = ["/opt/telerisk/postgres/bin", join(homedir(), ".local/share/telerisk/postgres/bin")];

/** The folder that holds the machine's own `postgres` and `initdb`. An existing cluster needs its own major version. */
export function findPrograms(preferred: string | undefined, major?: number): string {
  for (const folder of preferred ? [preferred] : usualFolders()) {
    if (!existsSync(join(folder, "postgres")) || !existsSync(join(folder, "initdb"))) continue;
    const server = realpathSync(join(folder, "postgres"));
    const found = Number(/ (\d+)/.exec(execFileSync(server, ["--version"], { encoding: "utf8" }))?.[1]);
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
