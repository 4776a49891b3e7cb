import fc from "fast-check";
import { expect, test } from "vitest";
import { premiumOf } from "../../src/common/money.js";
import { DEFAULT_PLAN, factorOf, relativityOf } from "../../src/pricing/plan.js";
import { solveBalance } from "../../src/pricing/solve-balance.js";
import { sum } from "../support/driving.js";

const risk = (frequency, basePremium = null) => ({ probability: 1 - Math.exp(-frequency), basePremium });
function factorsOf(book, asked = book) {
  const solved = solveBalance(book, DEFAULT_PLAN, 0.1);
  return asked.map((rated) => factorOf(relativityOf(rated, solved), solved.balance, DEFAULT_PLAN));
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

test("in any book the premiums balance, factors stay in bounds, and more risk never costs less", () => {
  const frequency = fc.double({ min: 0.005, max: 1, noNaN: true });
  const book = fc.array(fc.tuple(frequency, fc.integer({ min: 100, max: 3_000 })), {
    minLength: 1,
    maxLength: 80,
    size: "max",
  });
  fc.assert(
    fc.property(book, frequency, frequency, (pairs, a, b) => {
      const rated = pairs.map(([frequency, basePremium]) => risk(frequency, basePremium));
      const factors = factorsOf(rated);
      expect(
        sum(rated.map(({ basePremium }, index) => basePremium * factors[index])) /
          sum(rated.map(({ basePremium }) => basePremium)),
      ).toBeCloseTo(1, 8);
      expect(factors.every((factor) => factor >= 0.75 && factor <= 1.25)).toBe(true);
      const [safer, riskier] = factorsOf(rated, [risk(Math.min(a, b), 500), risk(Math.max(a, b), 500)]);
      expect(safer).toBeLessThanOrEqual(riskier);
    }),
    { seed: 1 },
  );
});

test("a premium is exact and rounded once, half up", () => {
  // In binary floating point, 1.005 is just under, and would round down.
  expect(premiumOf("1.005", "1.0000")).toBe("1.01");
  expect(premiumOf("999999999999.99", "1.2499")).toBe("1249899999999.99");
});
