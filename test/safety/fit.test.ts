import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Dice } from "../../src/learn/dice.js";
import { boxCoxCap } from "../../src/safety/fit/box-cox.js";
import { fitCurve, shareBelow } from "../../src/safety/fit/curve.js";
import { fitExponential, fitGamma } from "../../src/safety/fit/distributions.js";
import { readWeights } from "../../src/safety/settings.js";
// From test/reference/safety-fits.py.
import scipy from "./scipy-fits.json";

describe.each(scipy.cases)("SciPy agrees on rates that are $name", (expected) => {
  const rates = Float64Array.from(expected.rates);

  test("the Box-Cox power and the cap", () => {
    const { lambda, cap } = boxCoxCap(rates, 2.5);
    expect(lambda).toBeCloseTo(expected.lambda, 6);
    expect(cap / expected.cap).toBeCloseTo(1, 6);
  });

  test("the exponential and the gamma", () => {
    const [exponential, gamma] = [fitExponential(rates), fitGamma(rates)];
    const near = (value) => expect.closeTo(value, 10);
    expect([exponential.location, exponential.scale]).toEqual(expected.exponential.map(near));
    expect([gamma.shape, gamma.location, gamma.scale]).toEqual(expected.gamma.map(near));
  });

  test("the whole fit", () => {
    const fit = fitCurve(rates);
    expect([fit.distribution.family, fit.capped]).toEqual([expected.family, expected.capped]);
    expect(fit.distance).toBeCloseTo(expected.distance, 6);
    for (const [rate, share] of expected.sharesBelow) expect(shareBelow(fit, rate)).toBeCloseTo(share, 6);
  });
});

test("drivers with no event do not spoil the fit, and all stand below a driver with one", () => {
  const dice = new Dice(1, 1);
  const fit = fitCurve(Float64Array.from({ length: 1000 }, (_, at) => (at < 400 ? 0 : dice.exponential())).sort());
  expect(fit.distance).toBeLessThan(0.03);
  expect([shareBelow(fit, 0), shareBelow(fit, 1e-9)]).toEqual([0, expect.closeTo(0.4, 3)]);
});

test("any rates give no curve, or one that rises from 0 to at most 1", () => {
  const rates = fc.array(fc.tuple(fc.nat(40), fc.integer({ min: 100, max: 90_000 })), { maxLength: 40 });
  const holds = (drivers) => {
    const sorted = Float64Array.from(drivers, ([events, km]) => events / km).sort();
    const fit = fitCurve(sorted);
    if (!fit) return true;
    const shares = [0, ...sorted, 1e6].map((rate) => shareBelow(fit, rate));
    return (
      shares[0] === 0 && fit.distance <= 1 && shares.every((share, at) => share <= 1 && share >= (shares[at - 1] ?? 0))
    );
  };
  fc.assert(fc.property(rates, holds), { seed: 1, numRuns: 300 });
});

test("a behaviour that is not named has no weight, and a slip is refused", () => {
  expect(readWeights(["acceleration=0.4", "harsh_braking=.2", "Cornering = 2"])).toEqual({
    harsh_acceleration: 0.4,
    harsh_braking: 0.2,
    harsh_cornering: 2,
    speeding: 0,
  });
  for (const slip of ["braking", "braking=-1", "breaking=1", "braking=1e999", ""])
    expect(() => readWeights([slip])).toThrow("is no weight");
  expect(() => readWeights(["braking=0"])).toThrow("Every weight is 0");
});
