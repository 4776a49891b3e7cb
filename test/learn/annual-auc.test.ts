import { expect, test } from "vitest";
import { annualAuc } from "../../src/learn/validation/ranking.js";

const outcomes = { claimed: Uint8Array.of(1, 0, 1, 0, 0), exposure: Float64Array.of(0.3, 1, 1, 0.5, 0.25) };

// By hand: of 1.75 years without a claim, one claim outranks all, and the other 0.25 and half of a tied 0.5.
test("rows without a claim count by their exposure", () => {
  expect(annualAuc(Float64Array.of(0.9, 0.5, 0.2, 0.2, 0.1), outcomes)).toBeCloseTo((1.75 + 0.5) / (2 * 1.75), 12);
});

test("a flat rate has 0.5, whatever the exposures", () => {
  expect(annualAuc(new Float64Array(5).fill(0.1), outcomes)).toBe(0.5);
});
