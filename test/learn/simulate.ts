// Simulated data, whose true risk is known.
import { probabilityOver, sigmoid } from "../../src/learn/exposure.js";
import { uniform } from "../../src/learn/random.js";

export function randomSource(seed) {
  let drawn = 0;
  const next = () => uniform(seed, drawn++);
  const normal = () => Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
  return { next, normal };
}

/** A row for each policy. `draw` gives one's values, and `logOdds` its true annual risk from them. */
export function simulatePolicies({ features, count, draw, logOdds, seed = 1, exposure = () => 1 }) {
  const random = randomSource(seed);
  const rows = Array.from({ length: count }, () => draw(random).map(Math.fround));
  const years = Float64Array.from(rows, () => exposure(random));
  const truth = Float64Array.from(rows, (row) => sigmoid(logOdds(row)));
  return {
    features,
    columns: features.map((_, feature) => Float32Array.from(rows, (row) => row[feature])),
    claimed: Uint8Array.from(truth, (annual, row) => +(random.next() < probabilityOver(annual, years[row]))),
    exposure: years,
    group: Int32Array.from(rows.keys()),
    truth,
  };
}

/** Numbers with gaps, a column of mostly zeros, categories, an interaction, noise and uneven exposure. */
export function mixedPolicies(count, seed = 1) {
  const regions = Array.from({ length: 12 }, (_, index) => `region ${index}`);
  const noise = Array.from({ length: 4 }, (_, index) => ({ name: `noise ${index}` }));
  return simulatePolicies({
    features: [
      { name: "mileage", monotone: 1 },
      { name: "night" },
      { name: "speed" },
      { name: "region", categories: regions },
      ...noise,
    ],
    count,
    seed,
    draw: ({ next, normal }) => [
      Math.exp(normal() / 2),
      next() < 0.8 ? 0 : next(),
      next() < 0.2 ? NaN : normal(),
      next() < 0.05 ? NaN : Math.floor(12 * next()),
      ...noise.map(normal),
    ],
    logOdds: ([mileage, night, speed, region]) =>
      -2.2 + Math.log(mileage) + 1.5 * night + (Number.isNaN(speed) ? 0.6 : 0.4 * speed) + (region % 3 === 0 ? 0.7 : 0),
    exposure: ({ next }) => 0.1 + 1.4 * next(),
  });
}

/** The columns that a model takes, row by row. */
export function rowsFor({ features }, data) {
  const columns = features.map(({ name }) => data.columns[data.features.findIndex((one) => one.name === name)]);
  const rows = new Float32Array(data.claimed.length * columns.length);
  return rows.map((_, cell) => columns[cell % columns.length][Math.floor(cell / columns.length)]);
}
