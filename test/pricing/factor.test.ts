import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { premiumOf } from "../../src/common/money.js";
import { priceOf } from "../../src/pricing/factor.js";
import { readDraft } from "../../src/pricing/plans/terms.js";
import { solveBalance } from "../../src/pricing/solve-balance.js";
import { sum } from "../support/driving.js";

const DEFAULTS = readDraft({ name: "defaults" });
const risk = (frequency, basePremium = null) => ({
  probability: 1 - Math.exp(-frequency),
  basePremium,
  claimCost: null,
});
const price = (plan, book, facts) =>
  priceOf(plan, book, { now: null, beforeSilence: null, previousFactor: null, ...facts });
function factorsOf(book, asked = book, plan = DEFAULTS) {
  const solved = solveBalance(book, plan, 0.1);
  return asked.map((now) => Number(price(plan, solved, { now }).factor));
}

// By hand: the square roots of the frequencies are as 9 to 11, and the factors must average 1.
test("a factor is the balanced square root of relativity", () => {
  expect(factorsOf([risk(0.081), risk(0.121)])).toEqual([expect.closeTo(0.9, 9), expect.closeTo(1.1, 9)]);
});

// By hand: the last is capped at 1.25, so the other five share 4.75.
test("the balance holds after the clamp", () => {
  expect(factorsOf([...Array(5).fill(risk(0.05)), risk(2)])).toEqual([...Array(5).fill(expect.closeTo(0.95, 9)), 1.25]);
});

test("risk that the base premium already prices is not charged again", () => {
  const book = Array.from({ length: 40 }, (_, index) => risk(0.0002 * (300 + 20 * index), 300 + 20 * index));
  expect(factorsOf(book)).toEqual(book.map(() => expect.closeTo(1, 9)));
});

test("a dearer claim counts like a likelier one", () => {
  const book = [81, 121].map((claimCost) => ({ ...risk(0.1), claimCost }));
  expect(factorsOf(book)).toEqual([0.9, 1.1]);
});

describe("for any plan and book", () => {
  const frequency = fc.double({ min: 0.005, max: 1, noNaN: true });
  const share = (most) => fc.integer({ min: 1, max: most * 10_000 }).map((steps) => steps / 10_000);
  const plans = fc
    .record({
      passThrough: share(1.5),
      largestDiscount: share(0.9),
      largestSurcharge: share(2),
      largestRenewalChange: share(0.5),
    })
    .map((terms) => readDraft({ name: "any", ...terms }));
  const books = fc
    .array(fc.tuple(frequency, fc.integer({ min: 100, max: 3_000 })), { minLength: 1, maxLength: 80, size: "max" })
    .map((pairs) => pairs.map((pair) => risk(...pair)));
  const holds = (check) =>
    fc.assert(
      fc.property(plans, books, frequency, frequency, (plan, book, a, b) => {
        const solved = solveBalance(book, plan, 0.1);
        const factor = (facts) => Number(price(plan, solved, facts).factor);
        check({ plan, book, factor, safer: risk(Math.min(a, b), 500), riskier: risk(Math.max(a, b), 500) });
      }),
      { seed: 1 },
    );

  test("the premiums balance, with the caps on", () =>
    holds(({ book, factor }) => {
      const premiums = sum(book.map((now) => now.basePremium * factor({ now })));
      expect(Math.abs(premiums / sum(book.map(({ basePremium }) => basePremium)) - 1)).toBeLessThan(0.000_051);
    }));

  test("a factor never leaves its bounds, nor moves further at renewal than the plan allows", () =>
    holds(({ plan, factor, safer, riskier }) => {
      const previous = factor({ now: riskier });
      const renewed = [{ now: safer }, { beforeSilence: safer }, {}].map((facts) =>
        factor({ ...facts, previousFactor: previous.toFixed(4) }),
      );
      for (const value of [previous, ...renewed]) {
        expect(value).toBeGreaterThanOrEqual(1 - plan.largestDiscount - 1e-9);
        expect(value).toBeLessThanOrEqual(1 + plan.largestSurcharge + 1e-9);
        expect(Math.abs(value - previous)).toBeLessThanOrEqual(plan.largestRenewalChange + 1e-9);
      }
    }));

  test("more risk never costs less, at renewal too", () =>
    holds(({ factor, safer, riskier }) => {
      for (const previousFactor of [null, "1.0000"])
        expect(factor({ now: safer, previousFactor })).toBeLessThanOrEqual(factor({ now: riskier, previousFactor }));
    }));

  test("a vehicle that goes silent never pays less for it, whatever is made of its older driving", () =>
    holds(({ factor, safer, riskier }) => {
      for (const beforeSilence of [safer, riskier])
        for (const now of [safer, riskier, null])
          expect(factor({ now, beforeSilence })).toBeGreaterThanOrEqual(factor({ now: beforeSilence }));
    }));
});

// By hand: 4 ^ 0.5 is 2, which the clamp makes 1.25 and the last term's 0.9 then holds at 1.
test("each cap that bit is listed, in order", () => {
  const book = solveBalance([], DEFAULTS, 0.1);
  expect(price(DEFAULTS, book, { now: risk(0.4), previousFactor: "0.9000" })).toMatchObject({
    factor: "1.0000",
    caps: [
      { kind: "largest-surcharge", from: "2.0000", to: "1.2500" },
      { kind: "renewal", from: "1.2500", to: "1.0000" },
    ],
  });
});

test.each([
  [{ largestSurcharge: 0 }, "cannot balance"],
  [{ largestDiscount: 0 }, "cannot balance"],
  [{ largestDiscount: 25 }, "at largestDiscount"],
  [{ unratedFactor: 1.3 }, "within the largest"],
  [{ passthrough: 1 }, 'Unrecognized key: "passthrough"'],
  [{ startsOn: "2026-02-30" }, "real day"],
  [{ ignoredFeatures: ["nihgt_*"] }, "No feature matches"],
])("a plan with %j is refused", (terms, message) => {
  expect(() => readDraft({ name: "wrong", ...terms })).toThrow(message);
});

test("a premium is exact and rounded once, half up", () => {
  // In binary floating point, 1.005 is just under, and would round down.
  expect(premiumOf("1.005", "1.0000")).toBe("1.01");
  expect(premiumOf("999999999999.99", "1.2499")).toBe("1249899999999.99");
});
