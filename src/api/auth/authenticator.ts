import { createRemoteJWKSet, errors, jwtVerify, type JWTVerifyGetKey, type JWTVerifyOptions } from "jose";
import { LRUCache } from "lru-cache";
import type { Settings } from "../../common/settings.js";
import { isPlainName } from "../../common/text.js";
import { LOCAL_ALGORITHM, localKey } from "./local-key.js";
import { Viewer } from "./roles.js";

const PROVIDER_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"];
/** How long a token is trusted without checking its signature again. */
const REMEMBER_MS = 60_000;

/** The token could not be judged, which is not the caller's fault. */
export class ProviderUnreachable extends Error {}

/** Checks tokens against the identity provider if one is set, and otherwise against the local key. */
export class Authenticator {
  private readonly checked = new LRUCache<string, { viewer: Viewer; trustedUntil: number }>({ max: 10_000 });
  private readonly key: JWTVerifyGetKey;
  private readonly rules: JWTVerifyOptions;

  constructor({ jwksUrl, issuer, audience, home }: Settings) {
    const secret = jwksUrl ? undefined : localKey(home);
    this.key = secret ? () => secret : providerKeys(new URL(jwksUrl!));
    this.rules = {
      issuer,
      audience,
      requiredClaims: ["exp"],
      algorithms: secret ? [LOCAL_ALGORITHM] : PROVIDER_ALGORITHMS,
    };
  }

  /** Null unless the header holds a good token. */
  async viewerOf(authorization = ""): Promise<Viewer | null> {
    const known = this.checked.get(authorization);
    if (known && Date.now() < known.trustedUntil) return known.viewer;
    const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    if (!token) return null;
    try {
      const { payload } = await jwtVerify(token, this.key, this.rules);
      const subject = typeof payload.sub === "string" && isPlainName(payload.sub) ? payload.sub : undefined;
      const viewer = new Viewer(subject, [payload.role, payload.roles].flat());
      this.checked.set(authorization, {
        viewer,
        trustedUntil: Math.min(payload.exp! * 1000, Date.now() + REMEMBER_MS),
      });
      return viewer;
    } catch (error) {
      if (error instanceof ProviderUnreachable) throw error;
      return null;
    }
  }
}

function providerKeys(url: URL): JWTVerifyGetKey {
  const keys = createRemoteJWKSet(url);
  return (header, token) =>
    keys(header, token).catch((error: unknown) => {
      const isTokensFault =
        error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys;
      throw isTokensFault
        ? error
        : new ProviderUnreachable("The identity provider's keys could not be fetched.", { cause: error });
    });
}
