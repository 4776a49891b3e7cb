import { randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SignJWT } from "jose/jwt/sign";
import { UserError } from "../../common/errors.js";
import type { Settings } from "../../common/settings.js";
import type { Role } from "./roles.js";

export const LOCAL_ALGORITHM = "HS256";
export const KEY_FILE = "signing-key";

const KEY_LENGTH = 64;

/** Made on first use, by whichever command gets there first. */
export function localKey(home: string): Uint8Array {
  const path = join(home, KEY_FILE);
  if (!existsSync(path)) {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    const aside = `${path}-${process.pid}`;
    writeFileSync(aside, randomBytes(KEY_LENGTH / 2).toString("hex"), { mode: 0o600, flush: true });
    try {
      // Unlike a rename, a link never replaces a key that has already signed something.
      linkSync(aside, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(aside);
    }
  }
  const key = readFileSync(path);
  if (key.length < KEY_LENGTH)
    throw new UserError(`The signing key ${path} is too short; delete it, and a new one will be made.`);
  return key;
}

export function signToken(
  settings: Settings,
  role: Role,
  subject: string | undefined,
  seconds: number,
): Promise<string> {
  if (settings.jwksUrl) {
    throw new UserError(
      "TELERISK_JWKS_URL is set, so only the identity provider's tokens are accepted; get one from it.",
    );
  }
  return new SignJWT({ role, sub: subject })
    .setProtectedHeader({ alg: LOCAL_ALGORITHM, typ: "JWT" })
    .setIssuer(settings.issuer)
    .setAudience(settings.audience)
    .setIssuedAt()
    .setExpirationTime(Math.floor(Date.now() / 1000) + seconds)
    .sign(localKey(settings.home));
}
