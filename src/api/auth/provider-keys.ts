import { createRemoteJWKSet, errors, type JWTVerifyGetKey } from "jose";
import type { Log } from "../../common/log.js";
import { Refusal } from "../refusal.js";

/** After which a key that the provider has withdrawn is noticed. */
const REFRESH_MS = 5 * 60_000;
/** How long the last keys serve while the provider is away. */
const LAST_GOOD_MS = 24 * 3_600_000;
/** Between fetches, so that tokens with made-up keys cannot have us flood the provider. */
const PAUSE_MS = 2_000;

/**
 * The identity provider's keys. Left to itself, jose would refuse every token ten minutes into an outage, ask again for
 * each of them, and not see a new key for half a minute. So it only fetches and parses here, and we say when.
 */
export function providerKeys(url: URL, log: Log): JWTVerifyGetKey {
  const keys = createRemoteJWKSet(url, { cacheMaxAge: Infinity, cooldownDuration: Infinity });
  let [fetchedAt, triedAt, isAway] = [-Infinity, -Infinity, false];
  let fetching: Promise<void> | undefined;

  async function fetchKeys(): Promise<void> {
    try {
      await keys.reload();
      [fetchedAt, isAway] = [Date.now(), false];
    } catch (error) {
      isAway = true;
      log.error({ err: error }, "The identity provider's keys could not be fetched.");
    }
    [triedAt, fetching] = [Date.now(), undefined];
  }
  const refresh = async (): Promise<void> => (Date.now() - triedAt < PAUSE_MS ? undefined : (fetching ??= fetchKeys()));
  const refuseIfAway = (): void => {
    // The token could not be judged, which is not the caller's fault.
    if (isAway)
      throw new Refusal("UNAVAILABLE", "The identity provider's keys could not be fetched; try again shortly.");
  };

  return async (header, token) => {
    const age = Date.now() - fetchedAt;
    if (age > LAST_GOOD_MS) await refresh().then(refuseIfAway);
    // Once the provider is known to be away, no request waits for it.
    else if (age > REFRESH_MS) await (isAway ? void refresh() : refresh());
    try {
      return await keys(header, token);
    } catch (error) {
      if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
      await refresh().then(refuseIfAway);
      return keys(header, token);
    }
  };
}
