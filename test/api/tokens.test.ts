import { once } from "node:events";
import { createServer, request } from "node:http";
import { text } from "node:stream/consumers";
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { localKey } from "../../src/api/auth/local-key.js";
import { Installation } from "../support/installation.js";

let site, api;
const now = Math.floor(Date.now() / 1000);
const GOOD = { role: "admin", iss: "telerisk", aud: "telerisk", exp: now + 600 };
const sign = (claims, key = localKey(site.env.TELERISK_HOME), alg = "HS256") =>
  new SignJWT({ ...GOOD, ...claims }).setProtectedHeader({ alg }).sign(key);

async function answerTo(server, token) {
  const response = await server.post(token, "{ vehicles { nodes { id } } }");
  const { data, errors } = await response.json();
  return { status: response.status, data, code: errors?.[0].extensions.code };
}
const SERVED = { status: 200, data: { vehicles: { nodes: [] } } };
const REFUSED = { status: 401, data: undefined, code: "UNAUTHENTICATED" };

beforeAll(async () => {
  site = await Installation.empty();
  api = await site.serve("serve --no-worker");
});
afterAll(() => site.close());

test("`token` prints a token that works, and nothing else", async () => {
  const { stdout, stderr } = await site.run("token --role pricing");
  expect([stdout, stderr]).toEqual([expect.stringMatching(/^[\w-]+\.[\w-]+\.[\w-]+\n$/), ""]);
  expect(await answerTo(api, stdout.trim())).toEqual(SERVED);
  expect(await answerTo(api, await sign({}))).toEqual(SERVED);
});

test.for(
  Object.entries({
    missing: () => undefined,
    malformed: () => "not.a.token",
    expired: () => sign({ exp: now - 1 }),
    everlasting: () => sign({ exp: undefined }),
    "not yet valid": () => sign({ nbf: now + 300 }),
    unsigned: () => new UnsecuredJWT(GOOD).encode(),
    "wrongly signed": () => sign({}, new Uint8Array(64)),
    "signed by another algorithm": () => sign({}, undefined, "HS512"),
    "for another audience": () => sign({ aud: "billing" }),
    "from another issuer": () => sign({ iss: "someone" }),
  }),
)("a token that is %s gets nothing", async ([, token]) => {
  expect(await answerTo(api, await token())).toEqual(REFUSED);
});

test("a token that has been seen before still expires", async () => {
  const exp = Math.floor(Date.now() / 1000) + 2;
  const token = await sign({ exp });
  expect(await answerTo(api, token)).toEqual(SERVED);
  await new Promise((resolve) => setTimeout(resolve, exp * 1000 - Date.now() + 20));
  expect(await answerTo(api, token)).toEqual(REFUSED);
});

test.for([{ role: "root" }, { role: undefined }, { role: "customer", sub: undefined }])(
  "the claims %o give no rights",
  async (claims) => {
    expect(await answerTo(api, await sign(claims))).toEqual({ status: 200, data: null, code: "FORBIDDEN" });
  },
);

test("health checks and the explorer need no token, and the explorer needs no network", async () => {
  for (const path of ["healthz", "readyz"]) expect((await fetch(new URL(path, api.url))).status).toBe(200);
  const page = await (await fetch(new URL("explorer", api.url))).text();
  const files = [...page.matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)].map(([, path]) => new URL(path, api.url));
  expect(files.map(({ origin }) => origin)).toEqual(Array(5).fill(new URL(api.url).origin));
  for (const file of files) expect((await fetch(file)).ok, file.pathname).toBe(true);
});

test("a request past the stated size is refused", async () => {
  // Only the length is sent: the refusal must not wait for the body.
  const headers = {
    authorization: `Bearer ${await sign({})}`,
    "content-type": "application/json",
    "content-length": 17 * 2 ** 20,
  };
  const sent = request(api.url, { method: "POST", headers });
  sent.flushHeaders();
  const [response] = await once(sent, "response");
  expect([response.statusCode, await text(response)]).toEqual([413, expect.stringContaining("16 MB at most")]);
  sent.destroy();
});

describe("with an identity provider", () => {
  test("only its tokens are accepted", async () => {
    const { publicKey, privateKey } = await generateKeyPair("RS256");
    const keys = JSON.stringify({ keys: [await exportJWK(publicKey)] });
    const provider = createServer((_, response) => response.end(keys)).listen(0, "127.0.0.1");
    await once(provider, "listening");
    const TELERISK_JWKS_URL = `http://127.0.0.1:${provider.address().port}`;
    Object.assign(site.env, { TELERISK_JWKS_URL, TELERISK_JWT_ISSUER: "telerisk", TELERISK_JWT_AUDIENCE: "telerisk" });
    const federated = await site.serve("serve --no-worker");

    expect(
      await answerTo(federated, await sign({ role: undefined, roles: ["other", "pricing"] }, privateKey, "RS256")),
    ).toEqual(SERVED);
    expect(await answerTo(federated, await sign({}))).toEqual(REFUSED);
    expect(await answerTo(federated, await sign({}, (await generateKeyPair("RS256")).privateKey, "RS256"))).toEqual(
      REFUSED,
    );
    provider.close();
  });
});
