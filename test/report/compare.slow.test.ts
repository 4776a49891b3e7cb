import { afterAll, beforeAll, expect, test } from "vitest";
import { sumOf } from "../../src/common/collections.js";
import { conclusionOf } from "../../src/report/compare/against-claims.js";
import { cutOffsSince } from "../../src/report/compare/claim-rows.js";
import { refusal, storeAltered } from "../models/support.js";
import { FLEET_AS_OF, Installation } from "../support/installation.js";
import { everyField } from "./support.js";

const UNSEEN_FROM = "2025-08-15";
let site, early, timid;

beforeAll(async () => {
  site = await Installation.trained();
  early = await storeAltered(site, (card) => (card.claimsTo = "2025-08-14"));
  timid = await storeAltered(site, (card, model) => {
    card.claimsTo = "2025-07-01";
    model.calibration.slope /= 4;
  });
});
afterAll(() => site.close());

async function scores(asOf) {
  await site.json(`score --as-of ${asOf} --out scores.csv`);
  return site.read("scores.csv");
}

test("each side's probabilities and factors are those that it gives when promoted", async () => {
  const [comparison, before, server] = await Promise.all([
    site.json(`models compare ${timid} --out moves.csv`),
    scores(FLEET_AS_OF),
    site.serve(),
  ]);
  const query = `{ compareModels(candidate: "${timid}") ${everyField("ModelComparison")} }`;
  expect((await server.data("underwriter", query)).compareModels).toEqual({
    ...comparison,
    candidate: { version: timid },
    incumbent: { version: comparison.incumbent },
  });
  expect(comparison.claims.trainedOnTheseClaims).toEqual({ candidate: true, incumbent: true });
  expect(comparison.conclusion).toMatch(/^Both models were trained on claims of this period/);

  await server.data("admin", `mutation { promoteModel(version: "${timid}") { promotedBy } }`);
  const after = await scores(FLEET_AS_OF);
  expect(site.read("moves.csv")).toEqual(
    before.map(({ vehicle_id, status, probability, factor }, row) => ({
      ...{ vehicle_id, status, incumbent_probability: probability, incumbent_factor: factor },
      ...{ candidate_probability: after[row].probability, candidate_factor: after[row].factor },
    })),
  );
  const rises = before.map(({ factor }, row) => after[row].factor / factor - 1);
  expect(comparison.factor.largestRises[0].change).toBe(Math.max(...rises));
  expect(comparison.probability.vehicles).toBe(before.filter(({ status }) => status === "RATED").length);
});

test("claims after both trainings are used alone, and agree with a count from the scores and plain SQL", async () => {
  // That leaves long histories, for which the whole period is one row.
  await site.sql("UPDATE enrolments SET withdrawn_on = enrolled_on WHERE enrolled_on > '2025-05-01'");
  const [{ claims, conclusion }, scored, { stdout }] = await Promise.all([
    site.json(`models compare ${early} ${timid}`),
    scores(UNSEEN_FROM),
    site.run(`models compare ${timid} ${early}`),
  ]);
  expect(claims).toMatchObject({
    claimsFrom: UNSEEN_FROM,
    trainedOnTheseClaims: { candidate: false, incumbent: false },
  });
  expect(conclusion).toMatch(/^On claims that neither model was trained on, the candidate is better/);
  expect(stdout).toContain("the incumbent is better");

  const rated = new Map(scored.filter(({ status }) => status === "RATED").map((row) => [row.vehicle_id, row]));
  const rows = await site.sql(
    `SELECT id, least(withdrawn_on, $2::date) - $1::date + 1 AS days,
       EXISTS (SELECT FROM claims WHERE claims.vehicle_key = key AND at_fault IS NOT FALSE AND reported_on < $3
         AND occurred_on BETWEEN $1 AND least(withdrawn_on, $2::date)) AS claimed
     FROM vehicles JOIN enrolments ON vehicle_key = key WHERE id = ANY($4)`,
    [UNSEEN_FROM, claims.claimsTo, FLEET_AS_OF, [...rated.keys()]],
  );
  const chanceOf = ({ id, days }) => 1 - (1 - rated.get(id).probability) ** (days / 365);
  const lossOf = (row) => -Math.log(row.claimed ? chanceOf(row) : 1 - chanceOf(row));
  expect(claims.counts.rows).toBe(rows.length);
  expect(sumOf(claims.doubleLift, ({ actual }) => actual)).toBe(rows.filter(({ claimed }) => claimed).length);
  expect(sumOf(claims.doubleLift, ({ expected }) => expected.incumbent)).toBeCloseTo(sumOf(rows, chanceOf), 6);
  expect(claims.logLoss.incumbent.value).toBeCloseTo(sumOf(rows, lossOf) / rows.length, 8);
});

test("with nothing to compare on it says so, and an unknown model is refused", async () => {
  const [{ stdout }, refused] = await Promise.all([
    site.run(`models compare ${early} --as-of 2020-01-01`),
    refusal(site, `models compare ${early} risk-0`),
  ]);
  expect(stdout).toContain("Too few claims are known to say which model is better");
  expect(stdout).toMatch(/mean size +none +none/);
  expect(refused).toMatch(/^There is no model risk-0;/);
});

test("a vehicle's rows cover its exposure once", () => {
  const period = { vehicle: { id: "a" }, firstSignal: 0, exposed: [{ from: 0, until: 500 }], claimDays: [] };
  // By hand: the history doubles, in steps of at most 180 days, and the last row runs for a year.
  expect(cutOffsSince(period, 100).map(({ claims }) => [claims.from, claims.until])).toEqual([
    [100, 200],
    [200, 380],
    [380, 745],
  ]);
  expect(cutOffsSince(period, 500)).toEqual([]);
});

test.each([
  [true, false, -0.2, -0.1, /^The candidate was trained on claims of this period.*do not show which is better/],
  [false, true, -0.2, -0.1, /^The incumbent was trained on/],
  [false, false, -0.2, 0.1, /could be chance/],
])("trained on the claims: %s and %s, with a difference of %d to %d", (candidate, incumbent, low, high, words) => {
  const claims = { trainedOnTheseClaims: { candidate, incumbent }, logLoss: { difference: { low, high } } };
  expect(conclusionOf(claims)).toMatch(words);
});
