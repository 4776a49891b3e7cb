import fc from "fast-check";
import { expect, test } from "vitest";
import { describeSeries, STATISTICS } from "../../src/learn/series/statistics.js";
import cases from "../features/fixtures/statistics.json";

function statisticsOf(series) {
  const times = Int32Array.from([...series.keys()].filter((time) => series[time] !== 0));
  const values = Float64Array.from(times, (time) => series[time]);
  const out = new Float64Array(STATISTICS.length);
  describeSeries({ length: series.length, count: times.length, times, values }, true, out);
  return Object.fromEntries(STATISTICS.map((name, index) => [name, out[index]]));
}

/** The paper's formulas, term by term. */
function slowTwin(x) {
  const days = x.length;
  const sum = (count, term) => Array.from({ length: Math.max(count, 0) }, (_, t) => term(t)).reduce((a, b) => a + b, 0);
  const mean = sum(days, (t) => x[t]) / days;
  const variance = sum(days, (t) => (x[t] - mean) ** 2) / days;
  const wave = (n, trig) => sum(days, (t) => x[t] * trig((2 * Math.PI * n * t) / days));
  const spectrum = Array.from({ length: (days >> 1) + 1 }, (_, n) => Math.hypot(wave(n, Math.cos), wave(n, Math.sin)));
  return {
    std: Math.sqrt(variance),
    max: Math.max(...x),
    above_mean: x.filter((value) => value > mean).length,
    below_mean: x.filter((value) => value < mean).length,
    complexity: Math.sqrt(sum(days - 1, (t) => (x[t + 1] - x[t]) ** 2)),
    spectral_centroid: sum(spectrum.length, (n) => (n / days) * spectrum[n]) / sum(spectrum.length, (n) => spectrum[n]),
    autocorrelation: sum(days - 1, (t) => (x[t] - mean) * (x[t + 1] - mean)) / ((days - 1) * variance),
    mean_abs_change: sum(days - 1, (t) => Math.abs(x[t + 1] - x[t])) / days,
    c3: days > 2 ? sum(days - 2, (t) => x[t] * x[t + 1] * x[t + 2]) / (days - 2) : NaN,
  };
}

const closeTo = (expected) =>
  Object.fromEntries(
    Object.entries(expected).map(([name, value]) => [name, Number.isNaN(value) ? NaN : expect.closeTo(value, 8)]),
  );

// From NumPy, by test/reference/series-statistics.py.
test.for(cases)("a series of $series.length days has NumPy's statistics", ({ series, expected }) => {
  expect(statisticsOf(series)).toEqual(closeTo(expected));
});

test("any series has the statistics of the formulas", () => {
  const value = fc.oneof(fc.constant(0), fc.integer({ min: 1, max: 40 }));
  fc.assert(
    fc.property(fc.array(value, { minLength: 1, maxLength: 150, size: "max" }), (series) => {
      expect(statisticsOf(series)).toEqual(closeTo(slowTwin(series)));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a constant series has no autocorrelation, whatever rounding does to its mean", () => {
  expect(statisticsOf(Array(30).fill(0.1))).toMatchObject({
    std: 0,
    above_mean: 0,
    below_mean: 0,
    autocorrelation: NaN,
    spectral_centroid: 0,
  });
});

test("a series of zeros has no spectrum", () => {
  expect(statisticsOf([0, 0, 0, 0])).toMatchObject({
    std: 0,
    max: 0,
    c3: 0,
    autocorrelation: NaN,
    spectral_centroid: NaN,
  });
});
