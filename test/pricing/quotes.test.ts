import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { premiumOf } from "../../src/common/money.js";
import { promote } from "../../src/workflows/promote.js";
import { storeAltered } from "../models/support.js";
import { daysAfter } from "../support/driving.js";
import { FLEET_AS_OF, Installation } from "../support/installation.js";
import { engineOn, today } from "./support.js";

let site, api, engine, book, cheap, dear;

beforeAll(async () => {
  site = await Installation.trained();
  api = await site.serve("serve --no-worker");
  engine = engineOn(api);
  book = await engine.book("factor notRated { code }");
  const at = (wanted) => book.filter(({ factor, notRated }) => factor === wanted && !notRated).map(({ id }) => id);
  [cheap, dear] = [at("0.7500"), at("1.2500")];
});
afterAll(() => site.close());

const holderOf = async (id) =>
  (await site.sql("SELECT policyholder_id FROM enrolments JOIN vehicles ON key = vehicle_key WHERE id = $1", [id]))[0]
    .policyholder_id;

test("a batch of 1,000 gives each vehicle its adjustment, and reasons unless it has the best factor", async () => {
  const asked = Array.from({ length: 1_000 }, (_, index) => book[index % book.length]);
  const quotes = await engine.quotes(
    asked.map(({ id }) => engine.request(id)),
    "... on Quote { factor simulated reasons { feature text } } ... on Problem { code }",
  );
  expect(quotes.map(({ factor, code }) => factor ?? code)).toEqual(
    asked.map(({ factor, notRated }) => (notRated?.code === "NOT_ENROLLED" ? notRated.code : factor)),
  );
  for (const { factor, reasons, simulated } of quotes.filter(({ factor }) => factor)) {
    expect([simulated, reasons.length > 0, reasons.length <= 4]).toEqual([true, factor !== "0.7500", true]);
  }
  await expect(engine.quotes(Array(1_001).fill(engine.request("any")))).rejects.toThrow("1000 at most");
});

test("a surcharge's reasons are the features that raise the risk most", async () => {
  const { vehicle } = await api.data(
    "pricing",
    `{ vehicle(id: "${dear[0]}") { risk(asOf: "${FLEET_AS_OF}") { ... on RiskAssessment { attributions { feature label logOdds } } } } }`,
  );
  const raising = vehicle.risk.attributions.filter(({ logOdds }) => logOdds > 0).slice(0, 4);
  expect((await engine.quote(dear[0])).reasons).toEqual(
    raising.map(({ feature, label }) => ({ feature, text: expect.stringContaining(label) })),
  );
});

test("twenty parallel calls with one key give one quote, and other input is a conflict", async () => {
  const once = { idempotencyKey: "once" };
  const quotes = await Promise.all(Array.from({ length: 20 }, () => engine.quote(dear[0], once)));
  expect(quotes).toEqual(Array(20).fill({ ...quotes[0], premium: "625.00" }));
  expect(await site.sql("SELECT FROM quotes WHERE id NOT IN (SELECT quote_id FROM quote_subjects)")).toEqual([]);
  expect(await engine.quote(dear[0], { ...once, basePremium: "500.000" })).toEqual(quotes[0]);
  for (const other of [{ basePremium: "500.01" }, { vehicleId: dear[1] }, { asOf: "2025-12-31" }, { asOf: null }])
    expect(await engine.quote(dear[0], { ...once, ...other })).toEqual({
      code: "CONFLICT",
      message: expect.stringContaining(Object.keys(other)[0]),
    });
});

test("the same request gives the same cent", async () => {
  const amounts = fc
    .bigInt({ min: 1n, max: 10n ** 15n - 1n })
    .map((units) => `${units / 1000n}.${String(units % 1000n).padStart(3, "0")}`);
  const vehicles = fc.constantFrom(...book.filter(({ notRated }) => !notRated));
  const cases = fc.sample(fc.tuple(vehicles, amounts), { seed: 1, numRuns: 50 });
  const premiums = async () =>
    (
      await engine.quotes(
        cases.map(([{ id }, basePremium]) => engine.request(id, { basePremium })),
        "... on Quote { premium }",
      )
    ).map(({ premium }) => premium);
  const expected = cases.map(([{ factor }, amount]) => premiumOf(amount, factor));
  expect([await premiums(), await premiums()]).toEqual([expected, expected]);
});

test.for([
  [{ basePremium: "0" }, "INVALID_INPUT", "basePremium must be"],
  [{ basePremium: "-5" }, "INVALID_INPUT", "basePremium must be"],
  [{ basePremium: "1000000000000" }, "INVALID_INPUT", "basePremium must be"],
  [{ asOf: "2999-01-01" }, "INVALID_INPUT", "in the future"],
  [{ asOf: "2001-01-01" }, "NOT_ENROLLED", "not enrolled"],
  [{ idempotencyKey: "" }, "INVALID_INPUT", "idempotencyKey must be"],
  [{ idempotencyKey: "a\0" }, "INVALID_INPUT", "idempotencyKey must be"],
  [{ vehicleId: "nobody" }, "NOT_FOUND", "no such vehicle"],
])("a request with %j gets a clear answer", async ([input, code, message]) => {
  expect(await engine.quote(dear[0], input)).toEqual({ code, message: expect.stringContaining(message) });
});

test("a malformed amount is an error, and only an admin may quote as of long ago", async () => {
  for (const basePremium of ["1e3", "1,000", "NaN", ""])
    await expect(engine.quote(dear[0], { basePremium })).rejects.toThrow("A Decimal must be");
  expect((await engine.quote(dear[0], {}, "pricing")).message).toContain("only an admin");
  expect(await engine.quote(dear[0], { asOf: null }, "pricing")).toMatchObject({
    factor: "1.2500",
    notRated: { code: "STALE_DATA" },
  });
});

test("a renewal moves at most 0.10 from the last term, and there is no way round that", async () => {
  const [first, rival] = [await engine.quote(cheap[0]), await engine.quote(cheap[0], { asOf: null })];
  const accepted = await engine.accept(first.id, FLEET_AS_OF);
  expect(accepted.acceptance).toEqual({ coverStartsOn: FLEET_AS_OF, coverEndsOn: "2026-12-31" });
  expect(await engine.accept(first.id, FLEET_AS_OF)).toEqual(accepted);
  expect((await engine.accept(first.id, "2026-02-01")).code).toBe("CONFLICT");
  expect((await engine.accept(rival.id, today())).message).toContain("Another quote has been accepted");

  const second = await engine.quote(cheap[0], { asOf: null });
  expect(second).toMatchObject({ factor: "0.8500", renews: { id: first.id } });
  expect(second.caps.at(-1)).toEqual({ kind: "RENEWAL", from: "1.0000", to: "0.8500" });
  const { vehicle } = await api.data(
    "pricing",
    `{ vehicle(id: "${cheap[0]}") { premiumAdjustment(atRenewal: true) { factor } } }`,
  );
  expect(vehicle.premiumAdjustment.factor).toBe("0.8500");
  await engine.accept(second.id, daysAfter(today(), 1));
  const third = await engine.quote(cheap[0], { asOf: null });
  expect((await engine.accept(third.id, daysAfter(today(), 2))).message).toContain("The last term runs until");
  expect((await engine.accept(third.id, "2020-01-01")).code).toBe("INVALID_INPUT");
});

test("a new holder neither renews nor sees the last one's quotes", async () => {
  const [id, holder] = [cheap[1], await holderOf(cheap[1])];
  const [old, unaccepted] = [await engine.quote(id), await engine.quote(id)];
  const seenBy = async (who) =>
    await api.data(
      `customer:${who}`,
      `{ quote(id: "${old.id}") { id } vehicle(id: "${id}") { quotes { nodes { id } } } }`,
    );
  expect((await seenBy(holder)).quote).toEqual({ id: old.id });
  await engine.accept(old.id, FLEET_AS_OF);
  await api.data(
    "ingest",
    `mutation { recordVehicles(input: { vehicles: [{ vehicleId: "${id}", timeZone: "UTC", policyholderId: "buyer", enrolledOn: "2026-06-01" }] }) { stored } }`,
  );

  const fresh = await engine.quote(id, { asOf: null });
  expect(fresh).toMatchObject({ factor: "1.0000", renews: null });
  expect(await seenBy("buyer")).toEqual({ quote: null, vehicle: { quotes: { nodes: [{ id: fresh.id }] } } });
  expect((await engine.accept(unaccepted.id, today())).code).toBe("NOT_ENROLLED");
  expect(
    (
      await api.ask(
        "customer:buyer",
        `mutation { acceptQuote(input: { quoteId: "${fresh.id}", coverStartsOn: "${today()}" }) { __typename } }`,
      )
    ).errors[0].extensions.code,
  ).toBe("FORBIDDEN");
});

test("a quote expires", async () => {
  const { id, issuedAt, expiresAt } = await engine.quote(dear[2]);
  expect(Date.parse(expiresAt) - Date.parse(issuedAt)).toBe(30 * 86_400_000);
  await site.sql("UPDATE quotes SET expires_at = now() WHERE id = $1", [id]);
  expect((await engine.accept(id, today())).code).toBe("EXPIRED");
  expect((await engine.accept("no-such-id", today())).code).toBe("NOT_FOUND");
});

test("every quote replays after trips are corrected and the model and plan replaced, and an altered one does not", async () => {
  const { id: vehicleId } = book.find(({ factor, notRated }) => !notRated && factor > 0.9 && factor < 1.1);
  const quote = await engine.quote(vehicleId, { idempotencyKey: "kept" });
  const trip = {
    vehicleId,
    startedAt: "2025-12-20T00:00:00Z",
    endedAt: "2025-12-20T20:00:00Z",
    distanceKm: 2_000,
    speedingCount: 500,
  };
  await api.data("ingest", "mutation ($trip: TripInput!) { recordTrips(input: { trips: [$trip] }) { stored } }", {
    trip,
  });
  await promote(await site.store(), await storeAltered(site, (_, model) => (model.calibration.slope /= 2)), "tester");
  await engine.activate({ passThrough: 1 });

  expect((await engine.quote(vehicleId)).factor).not.toBe(quote.factor);
  expect(await engine.quote(vehicleId, { idempotencyKey: "kept" })).toEqual(quote);
  const [{ count }] = await site.sql("SELECT count(*)::int FROM quotes");
  expect(await site.json("quotes replay")).toEqual({ replayed: count, erased: 0, differing: [] });

  await site.sql("UPDATE quotes SET premium = premium + 0.01 WHERE id = $1", [quote.id]);
  const { replay } = (await api.data("underwriter", `{ quote(id: "${quote.id}") { replay { premium matches } } }`))
    .quote;
  expect(replay).toEqual({ premium: quote.premium, matches: false });
});
