import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Authenticator } from "../../src/api/auth/authenticator.js";
import { ROLES } from "../../src/api/auth/roles.js";
import { createLog } from "../../src/common/log.js";
import { readSettings } from "../../src/common/settings.js";
import { standIn } from "./support.js";

const [old, fresh] = await Promise.all(
  ["old", "fresh"].map(async (kid) => {
    const { publicKey, privateKey } = await generateKeyPair("ES256");
    return { kid, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
  }),
);

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => vi.useRealTimers());
const pass = (minutes) => vi.setSystemTime(Date.now() + minutes * 60_000);

async function withProvider(env = {}) {
  const provider = { keys: [old], isAway: false, fetches: 0 };
  const url = await standIn((_, response) => {
    provider.fetches++;
    response.writeHead(provider.isAway ? 502 : 200).end(JSON.stringify({ keys: provider.keys.map(({ jwk }) => jwk) }));
  });
  const settings = readSettings({
    TELERISK_JWKS_URL: url,
    TELERISK_JWT_ISSUER: "idp",
    TELERISK_JWT_AUDIENCE: "api",
    ...env,
  });
  const authenticator = new Authenticator(settings, createLog("silent"));
  /** Whom a new token is taken for, or why it is not. */
  const judge = async ({ kid, privateKey }, claims = { role: "admin" }) => {
    const payload = { iss: "idp", aud: ["account", "api"], sub: "sam", exp: Date.now() / 1000 + 600, ...claims };
    const token = await new SignJWT(payload).setProtectedHeader({ alg: "ES256", kid }).sign(privateKey);
    return authenticator.viewerOf(`Bearer ${token}`).then(
      (viewer) => (viewer ? `${viewer.subject}: ${ROLES.filter((role) => viewer.may([role]))}` : "refused"),
      ({ status }) => status,
    );
  };
  return { provider, judge };
}

test("a new key is taken up within seconds, and a withdrawn one dropped within minutes", async () => {
  const { provider, judge } = await withProvider();
  expect([await judge(old), await judge(fresh)]).toEqual(["sam: admin", "refused"]);
  provider.keys = [old, fresh];
  pass(0.05);
  expect([await judge(fresh), await judge({ ...fresh, kid: undefined })]).toEqual(["sam: admin", "sam: admin"]);
  provider.keys = [fresh];
  pass(6);
  expect([await judge(old), await judge(fresh)]).toEqual(["refused", "sam: admin"]);
});

test("the last keys serve through a day's outage, and a token that cannot be judged is not called bad", async () => {
  const { provider, judge } = await withProvider();
  await judge(old);
  provider.isAway = true;
  pass(23 * 60);
  expect([await judge(old), await judge(fresh)]).toEqual(["sam: admin", 503]);
  pass(2 * 60);
  expect(await judge(old)).toBe(503);
  provider.isAway = false;
  pass(0.05);
  expect(await judge(old)).toBe("sam: admin");
});

test.for([false, true])("unknown keys do not flood the provider (away: %s)", async (isAway) => {
  const { provider, judge } = await withProvider();
  provider.isAway = isAway;
  for (let kid = 0; kid < 10; kid++) expect(await judge({ ...fresh, kid: String(kid) })).toBe(isAway ? 503 : "refused");
  expect(provider.fetches).toBe(1);
});

test("the provider's clock may be a little ahead, but an expired token is expired", async () => {
  const { judge } = await withProvider();
  const now = Date.now() / 1000;
  expect(await judge(old, { role: "admin", nbf: now + 10 })).toBe("sam: admin");
  expect(await judge(old, { role: "admin", exp: now - 1 })).toBe("refused");
});

const HOLDER = { SUBJECT_CLAIM: "https://insurer.example/holder" };

test.for([
  [
    "Keycloak's realm",
    { ROLES_CLAIM: "realm_access.roles" },
    { realm_access: { roles: ["offline_access", "pricing"] } },
    "sam: pricing",
  ],
  [
    "Keycloak's client",
    { ROLES_CLAIM: "resource_access.risk.api.roles" },
    { role: "admin", resource_access: { risk: { roles: ["admin"] }, "risk.api": { roles: ["ingest"] } } },
    "sam: ingest",
  ],
  [
    "Auth0's namespace",
    { ROLES_CLAIM: "https://insurer.example/roles" },
    { "https://insurer.example/roles": ["underwriter"] },
    "sam: underwriter",
  ],
  [
    "Entra ID's app roles",
    { ROLE_NAMES: "pricing=Risk.Read, ingest=Risk.Write" },
    { roles: ["Risk.Read", "admin"] },
    "sam: pricing",
  ],
  [
    "a scope",
    { ROLES_CLAIM: "scope", ROLE_NAMES: "ingest=write:trips" },
    { scope: "openid write:trips" },
    "sam: ingest",
  ],
  [
    "a policyholder's id",
    HOLDER,
    { role: "customer", "https://insurer.example/holder": "holder-7" },
    "holder-7: customer",
  ],
  ["a customer with no such id", HOLDER, { role: "customer" }, "sam: "],
  ["a claim of another shape", { ROLES_CLAIM: "realm_access.roles" }, { realm_access: "admin" }, "sam: "],
])("claims are read from %s", async ([, settings, claims, expected]) => {
  const { judge } = await withProvider(
    Object.fromEntries(Object.entries(settings).map(([name, value]) => [`TELERISK_JWT_${name}`, value])),
  );
  expect(await judge(old, claims)).toBe(expected);
});
