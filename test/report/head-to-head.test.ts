import { expect, test } from "vitest";
import { logit } from "../../src/learn/exposure.js";
import { headToHead } from "../../src/learn/validation/head-to-head.js";

// Every expected number is a hand calculation on these four vehicles.
function contest(copies = 1, exposure = [1, 1, 1, 1]) {
  const repeated = (values) => Array.from({ length: copies }, () => values).flat();
  const logOdds = (probabilities) => Float64Array.from(repeated(probabilities), logit);
  return headToHead(
    { candidate: logOdds([0.8, 0.4, 0.6, 0.2]), incumbent: logOdds([0.4, 0.5, 0.6, 0.25]) },
    {
      claimed: Uint8Array.from(repeated([1, 0, 1, 0])),
      exposure: Float64Array.from(repeated(exposure)),
      group: Int32Array.from(repeated([0, 1, 2, 3])),
    },
    2,
  );
}

const near = (value) => expect.closeTo(value, 5);
const around = (value, margin) => ({ value: near(value), low: near(value - margin), high: near(value + margin) });

// Copies of a vehicle's row tell nothing new, so must not narrow an interval.
test.each([1, 3])("the differences have paired intervals, with %i of each row", (copies) => {
  const { logLoss, auc } = contest(copies);
  // The gaps are ln(1/2), ln(5/6), 0 and ln(15/16), whose mean has a standard error of 0.157310.
  expect(logLoss.difference).toEqual(around(-0.235002, 0.308321));
  // The incumbent gets one pair of four wrong. Each row's term is 1/8 either way: the variance is 4/64 x 4/3.
  expect([auc.candidate.value, auc.incumbent.value]).toEqual([1, 0.75]);
  expect(auc.difference).toEqual(around(0.25, 0.565793));
});

test("double lift sorts by the annual ratio, and expects claims over each row's exposure", () => {
  const { doubleLift, flatAuc } = contest(1, [2, 1, 1, 1]);
  // The ratios are 2, 0.8, 1 and 0.8. Over two years 0.8 becomes 0.96, and 0.4 becomes 0.64.
  expect(doubleLift).toEqual([
    { band: 1, rows: 2, ratio: near(0.8), actual: 0, expected: { candidate: near(0.6), incumbent: near(0.75) } },
    { band: 2, rows: 2, ratio: near(1.5), actual: 2, expected: { candidate: near(1.56), incumbent: near(1.24) } },
  ]);
  // Exposure wins two pairs and ties two.
  expect(flatAuc).toBe(0.75);
});
