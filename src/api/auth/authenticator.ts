import { errors, jwtVerify, type JWTPayload, type JWTVerifyGetKey, type JWTVerifyOptions } from "jose";
import { LRUCache } from "lru-cache";
import type { Log } from "../../common/log.js";
import type { Settings } from "../../common/settings.js";
import { Refusal } from "../refusal.js";
import { OWN_CLAIMS, viewerReader } from "./claims.js";
import { LOCAL_ALGORITHM, localKey } from "./local-key.js";
import { providerKeys } from "./provider-keys.js";
import type { Viewer } from "./roles.js";

const PROVIDER_ALGORITHMS = [
  "RS256",
  "RS384",
  "RS512",
  "PS256",
  "PS384",
  "PS512",
  "ES256",
  "ES384",
  "ES512",
  "EdDSA",
  "Ed25519",
];
/** How long a token is trusted without checking its signature again. */
const REMEMBER_MS = 60_000;
/** How far the provider's clock may be ahead of ours. Expiry gets no such grace. */
const SKEW_SECONDS = 30;

/** Checks tokens against the identity provider if one is set, and otherwise against the local key. */
export class Authenticator {
  private readonly checked = new LRUCache<string, { viewer: Viewer; trustedUntil: number }>({ max: 10_000 });
  private readonly key: JWTVerifyGetKey;
  private readonly rules: JWTVerifyOptions;
  private readonly viewerIn: (payload: JWTPayload) => Viewer;

  constructor({ jwksUrl, issuer, audience, home, claims }: Settings, log: Log) {
    const secret = jwksUrl ? undefined : localKey(home);
    this.key = secret ? () => secret : providerKeys(new URL(jwksUrl!), log);
    this.viewerIn = viewerReader(secret ? OWN_CLAIMS : claims);
    this.rules = {
      issuer,
      audience,
      requiredClaims: ["exp"],
      clockTolerance: secret ? 0 : SKEW_SECONDS,
      algorithms: secret ? [LOCAL_ALGORITHM] : PROVIDER_ALGORITHMS,
    };
  }

  /** Null unless the header holds a good token. */
  async viewerOf(authorization = ""): Promise<Viewer | null> {
    const known = this.checked.get(authorization);
    if (known && Date.now() < known.trustedUntil) return known.viewer;
    const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    const payload = token && (await this.verify(token, this.key));
    if (!payload || payload.exp! * 1000 <= Date.now()) return null;
    const viewer = this.viewerIn(payload);
    this.checked.set(authorization, { viewer, trustedUntil: Math.min(payload.exp! * 1000, Date.now() + REMEMBER_MS) });
    return viewer;
  }

  private async verify(token: string, key: JWTVerifyGetKey): Promise<JWTPayload | undefined> {
    try {
      return (await jwtVerify(token, key, this.rules)).payload;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (!(error instanceof errors.JWKSMultipleMatchingKeys)) return undefined;
      // A token that names no key, during a rotation: jose leaves it to us to try each.
      for await (const candidate of error) {
        const payload = await this.verify(token, () => candidate);
        if (payload) return payload;
      }
      return undefined;
    }
  }
}
