import { resolve } from "node:path";
import { UserError } from "./errors.js";

const LOG_LEVELS = ["info", "warn", "error", "silent"];

export interface Settings {
  /** Holds the embedded Postgres and the local signing key. */
  home: string;
  databaseUrl: string | undefined;
  /** A folder with `postgres` and `initdb`, to use before any other. */
  postgresPrograms: string | undefined;
  jwksUrl: string | undefined;
  issuer: string;
  audience: string;
  /** Where the identity provider's tokens keep these, and what it calls each of our roles. */
  claims: { roles: string | undefined; subject: string | undefined; roleNames: [ours: string, theirs: string][] };
  /** Requests a second for each caller, or 0 for any number. */
  rateLimit: number;
  costLimit: number;
  statementSeconds: number;
  /** How long a server that is asked to stop goes on serving, while it says that it is not ready. */
  drainSeconds: number;
  corsOrigins: string[];
  logLevel: string;
  isTraced: boolean;
}

export function readSettings(environment: NodeJS.ProcessEnv = process.env): Settings {
  const read = (name: string): string | undefined => environment[name] || undefined;
  const checked = (name: string, text: string, isGood: boolean, rule: string): string => {
    if (isGood) return text;
    throw new UserError(`${name} has "${text}", where it needs ${rule}; mend it or unset it.`);
  };
  const number = (name: string, byDefault: number): number => {
    const text = read(name)?.trim() ?? String(byDefault);
    return Number(checked(name, text, /^\d{1,9}(\.\d+)?$/.test(text), "a number, 0 or more"));
  };
  const list = (name: string, isGood: (item: string) => boolean, rule: string): string[] =>
    (read(name)?.split(",") ?? []).map((item) => checked(name, item.trim(), isGood(item.trim()), rule));

  const [jwksUrl, issuer, audience] = ["JWKS_URL", "JWT_ISSUER", "JWT_AUDIENCE"].map((name) =>
    read(`TELERISK_${name}`),
  );
  if (jwksUrl && !(/^https?:/i.test(jwksUrl) && URL.canParse(jwksUrl) && issuer && audience)) {
    throw new UserError(
      "An identity provider needs a full URL in TELERISK_JWKS_URL, with TELERISK_JWT_ISSUER and TELERISK_JWT_AUDIENCE.",
    );
  }
  const databaseUrl = read("DATABASE_URL");
  if (databaseUrl && !/^postgres(ql)?:\/\//.test(databaseUrl)) {
    throw new UserError("DATABASE_URL must look like postgres://user:password@host/database; mend it or unset it.");
  }
  const roleNames = list("TELERISK_JWT_ROLE_NAMES", (pair) => /^\w+=./.test(pair), "pairs such as admin=Risk.Admin");
  const level = read("TELERISK_LOG_LEVEL")?.toLowerCase() ?? "warn";
  const collector = read("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") ?? read("OTEL_EXPORTER_OTLP_ENDPOINT");
  return {
    home: resolve(read("TELERISK_HOME") ?? ".telerisk"),
    databaseUrl,
    postgresPrograms: read("TELERISK_POSTGRES_BIN"),
    jwksUrl,
    issuer: issuer ?? "telerisk",
    audience: audience ?? "telerisk",
    claims: {
      roles: read("TELERISK_JWT_ROLES_CLAIM"),
      subject: read("TELERISK_JWT_SUBJECT_CLAIM"),
      roleNames: roleNames.map((pair) => pair.split(/=(.*)/, 2) as [string, string]),
    },
    rateLimit: number("TELERISK_RATE_LIMIT", 500),
    costLimit: number("TELERISK_COST_LIMIT", 500_000) || Infinity,
    statementSeconds: number("TELERISK_STATEMENT_SECONDS", 30),
    drainSeconds: number("TELERISK_DRAIN_SECONDS", 0),
    corsOrigins: list("TELERISK_CORS_ORIGINS", isOrigin, "origins such as https://portal.example.com, with no path"),
    logLevel: checked("TELERISK_LOG_LEVEL", level, LOG_LEVELS.includes(level), `one of ${LOG_LEVELS.join(", ")}`),
    isTraced: collector !== undefined && read("OTEL_SDK_DISABLED")?.toLowerCase() !== "true",
  };
}

const isOrigin = (text: string): boolean => URL.canParse(text) && new URL(text).origin === text;
