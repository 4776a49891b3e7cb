import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { areaUnderRoc } from "../../src/learn/validation/ranking.js";
import { Dice } from "../../src/learn/dice.js";
import { dataset, describeRealData } from "../support/datasets.js";
import { sum } from "../support/driving.js";
import { Installation } from "../support/installation.js";

const site = new Installation();
afterAll(() => site.close());

// Simulated: vans and fast drivers claim more.
const dice = new Dice(1, 1);
const policies = Array.from({ length: 1_500 }, () => {
  const [body, speed, years] = [dice.chance(0.3) ? "Van" : "car", dice.between(30, 90), dice.chance(0.5) ? 1 : 0.5];
  return {
    body,
    speed,
    years,
    claim: dice.chance(years * ((body === "Van" ? 0.3 : 0.02) + speed / 400)) ? "Yes" : "no",
  };
});
site.write("policies.csv", policies);

test("fit and predict work on a table of numbers and categories, with no database", async () => {
  const fitted = await site.json(
    "fit policies.csv --label claim --exposure years --depth 2 --trees 40 --rate 0.1 --out model",
  );
  expect(fitted).toMatchObject({
    version: expect.any(String),
    fitSeconds: expect.any(Number),
    features: ["body", "speed"],
  });
  site.write("new.csv", "Years;Speed;BODY\n1;60;van\n0,5;60;VAN\n1;60;car\n1;;tractor\n");
  const predicted = await site.json("predict model new.csv --explain --out out.csv");
  expect(predicted.unseen).toMatchObject([{ column: "body", cells: 1 }]);
  const [van, halfYear, car, unseen] = site
    .read("out.csv")
    .map((row) => Object.fromEntries(Object.entries(row).map(([name, text]) => [name, +text])));
  expect(halfYear.probability).toBeCloseTo(1 - Math.sqrt(1 - van.annual_probability), 12);
  expect(van.probability).toBeGreaterThan(1.5 * car.probability);
  for (const { annual_probability: p, base_log_odds, body_log_odds, speed_log_odds } of [van, car, unseen]) {
    expect(base_log_odds + body_log_odds + speed_log_odds).toBeCloseTo(Math.log(p / (1 - p)), 6);
  }
});

describeRealData("real policies (de Jong and Heller's dataCar)", () => {
  test("held-out AUC is at least 0.657, and the probabilities sum to the claims", async () => {
    const [header, ...lines] = readFileSync(dataset("claims/dataCar.csv"), "utf8").trim().split("\n");
    const [aucs, totals] = [[], []];
    for (let fifth = 0; fifth < 5; fifth++) {
      const held = lines.filter((_, row) => row % 5 === fifth);
      site.write("train.csv", [header, ...lines.filter((_, row) => row % 5 !== fifth)].join("\n"));
      site.write("test.csv", [header, ...held].join("\n"));
      await site.json(
        "fit train.csv --label numclaims --exposure exposure --ignore clm,claimcst0,X_OBSTAT_ --out cars",
      );
      await site.json("predict cars test.csv --out cars.csv");
      const probabilities = site.read("cars.csv").map(({ probability }) => +probability);
      aucs.push(
        areaUnderRoc(
          Float64Array.from(probabilities),
          Uint8Array.from(held, (line) => +(line.split(",")[3] > 0)),
        ),
      );
      totals.push(sum(probabilities));
    }
    expect(sum(aucs) / 5).toBeGreaterThanOrEqual(0.657);
    expect(Math.abs(sum(totals) / 4_624 - 1)).toBeLessThan(0.02);
  }, 240_000);
});
