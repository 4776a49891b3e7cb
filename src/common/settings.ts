import { resolve } from "node:path";
import { UserError } from "./errors.js";

export interface Settings {
  /** Holds the embedded Postgres and the local signing key. */
  home: string;
  databaseUrl: string | undefined;
  /** A folder with `postgres` and `initdb`, to use before any other. */
  postgresPrograms: string | undefined;
  jwksUrl: string | undefined;
  issuer: string;
  audience: string;
}

export function readSettings(environment: NodeJS.ProcessEnv = process.env): Settings {
  const read = (name: string): string | undefined => environment[name] || undefined;
  const [jwksUrl, issuer, audience] = ["JWKS_URL", "JWT_ISSUER", "JWT_AUDIENCE"].map((name) =>
    read(`TELERISK_${name}`),
  );
  if (jwksUrl && !(URL.canParse(jwksUrl) && issuer && audience)) {
    throw new UserError(
      "An identity provider needs a full URL in TELERISK_JWKS_URL, with TELERISK_JWT_ISSUER and TELERISK_JWT_AUDIENCE.",
    );
  }
  const databaseUrl = read("DATABASE_URL");
  if (databaseUrl && !/^postgres(ql)?:\/\//.test(databaseUrl)) {
    throw new UserError("DATABASE_URL must look like postgres://user:password@host/database; mend it or unset it.");
  }
  return {
    home: resolve(read("TELERISK_HOME") ?? ".telerisk"),
    databaseUrl,
    postgresPrograms: read("TELERISK_POSTGRES_BIN"),
    jwksUrl,
    issuer: issuer ?? "telerisk",
    audience: audience ?? "telerisk",
  };
}
