import { expect, test } from "vitest";
import { groupByTheme } from "../../src/risk/themes.js";
import { surpriseIn } from "../../src/risk/what-if.js";

const less = [{ driving: 0.5, speeding: 1 }];

test("an answer says so when driving less raises the risk, and only then", () => {
  expect(surpriseIn(less, { probability: 0.1 }, { probability: 0.11 })).toMatch(/Driving less .* raises/);
  expect(surpriseIn(less, { probability: 0.1 }, { probability: 0.09 })).toBeNull();
  expect(surpriseIn([...less, { driving: 2, speeding: 1 }], { probability: 0.1 }, { probability: 0.11 })).toBeNull();
});

test("each feature goes to its theme, and one of a time and a road to both", () => {
  const logOdds = {
    mileage: 1,
    night_mileage: 2,
    highway_driving_time: 4,
    night_urban_mileage: 16,
    urban_speeding_count: -32,
    mileage__std: 64,
  };
  const themes = groupByTheme(Object.entries(logOdds).map(([feature, logOdds]) => ({ feature, logOdds })));
  expect(themes.map(({ theme, logOdds }) => [theme, logOdds])).toEqual([
    ["HOW_REGULARLY", 64],
    ["HOW_FAST", -32],
    ["WHERE", 12],
    ["WHEN", 10],
    ["HOW_MUCH", 1],
  ]);
});
