import { expect, test } from "vitest";
import { allowedBy } from "../../src/risk/feature-rule.js";
import { supportedPassThrough } from "../../src/risk/pass-through.js";

/** Each cell is 1,000 vehicles for a year: a predicted frequency, a base premium, and how many had a claim. */
function estimate(cells) {
  const rows = cells.flatMap(([frequency, premium, claims]) =>
    Array.from({ length: 1_000 }, (_, row) => ({ frequency, premium, claimed: Number(row < claims) })),
  );
  return supportedPassThrough(
    Float64Array.from(rows, ({ frequency }) => frequency),
    rows.map(({ premium }) => premium),
    {
      claimed: Uint8Array.from(rows, ({ claimed }) => claimed),
      exposure: Float64Array.from(rows, () => 1),
      group: Int32Array.from(rows.keys()),
    },
  );
}

// By hand: 10% and 19% with a claim are frequencies f and 2f, so a fourfold prediction has the power 0.5. By the delta
// method each ln(frequency) has the variance p / (1000 (1 - p) f^2), 0.010009 and 0.005283, and 1.96 x their root sum / ln 4 is 0.1748.
test("claims that double where the prediction quadruples support a pass-through of one half", () => {
  const { value, low, high } = estimate([
    [0.05, null, 100],
    [0.2, null, 190],
  ]);
  expect([value, high - value, value - low]).toEqual([
    expect.closeTo(0.5, 8),
    expect.closeTo(0.1748, 3),
    expect.closeTo(0.1748, 3),
  ]);
});

test("what the base premium already tells is no support", () => {
  expect(
    estimate([
      [0.05, 400, 100],
      [0.1, 400, 100],
      [0.1, 800, 190],
      [0.2, 800, 190],
    ]).value,
  ).toBeCloseTo(0, 8);
  expect(
    estimate([
      [0.05, 400, 100],
      [0.1, 800, 190],
    ]),
  ).toBeNull();
});

test("a feature that is left out takes its statistics with it, and one that is allowed does not", () => {
  const names = ["mileage", "mileage__std", "night_mileage", "night_urban_mileage__c3", "average_speed"];
  expect(names.filter(allowedBy({ ignoredFeatures: ["mileage", "night_*"] }))).toEqual(["average_speed"]);
  expect(names.filter(allowedBy({ onlyFeatures: ["mileage"] }))).toEqual(["mileage"]);
});
