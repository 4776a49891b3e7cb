import { expect, test } from "vitest";
import { sum } from "../support/driving.js";
import { FLEET_AS_OF, FLEET_UNTIL, Installation } from "../support/installation.js";

// The fleet is simulated, and losses are the true expected ones, since the claims of so few would be mostly luck.
test("a plan flattens loss ratios by factor, and leaves them level by base premium", async ({ onTestFinished }) => {
  const site = await Installation.empty();
  onTestFinished(() => site.close());
  await site.importFleet(`--vehicles 3000 --days 300 --until ${FLEET_UNTIL} --claim-rate 8`);
  await site.json("train risk --promote");
  site.write(
    "full.yaml",
    "{ name: Full, startsOn: 2020-01-01, passThrough: 1, largestDiscount: 0.6, largestSurcharge: 1.5 }",
  );
  const truth = new Map(site.read("fleet/truth.csv").map((row) => [row.vehicle_id, -Math.log(1 - row.probability)]));

  /** For each fifth, its loss ratio over the book's. */
  async function ratios() {
    await site.json(`score --as-of ${FLEET_AS_OF} --out scores.csv`);
    const rated = site.read("scores.csv").filter(({ status }) => status === "RATED");
    const book = rated.map(({ vehicle_id, factor, premium }) => ({
      factor: +factor,
      premium: +premium,
      base: premium / factor,
      loss: truth.get(vehicle_id),
    }));
    const ratio = (part, earned) => sum(part.map(({ loss }) => loss)) / sum(part.map((vehicle) => vehicle[earned]));
    const fifths = (by, earned) => {
      const sorted = book.toSorted((a, b) => a[by] - b[by]);
      return [0, 1, 2, 3, 4].map(
        (fifth) =>
          ratio(sorted.slice((fifth * book.length) / 5, ((fifth + 1) * book.length) / 5), earned) / ratio(book, earned),
      );
    };
    return {
      without: fifths("factor", "base"),
      withPlan: fifths("factor", "premium"),
      byBase: fifths("base", "premium"),
    };
  }
  const spread = (values) => Math.max(...values) - Math.min(...values);

  const usual = await ratios();
  await site.json(`plans activate ${(await site.json("plans draft full.yaml")).id}`);
  const full = await ratios();
  if (process.env.TELERISK_FIGURES) console.log(usual, full);
  // The default plan passes half of the difference through, and so can take out only half.
  expect(spread(usual.withPlan) / spread(usual.without)).toBeLessThan(0.6);
  expect(spread(full.withPlan) / spread(full.without)).toBeLessThan(0.2);
  for (const ratio of [...usual.byBase, ...full.byBase]) expect(Math.abs(ratio - 1)).toBeLessThan(0.05);
});
