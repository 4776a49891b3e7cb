import { expect, test } from "vitest";
import { MovementTally } from "../../src/report/compare/movement.js";

function movementTo(candidates) {
  const tally = new MovementTally();
  for (const candidate of candidates) tally.add(`to ${candidate}`, { candidate, incumbent: 1 });
  return tally.movement;
}

test("a change on an edge is in the band further from zero", () => {
  const { bands, meanSize } = movementTo([0.8, 0.9, 0.99, 1, 1.02, 1.2, 1.5]);
  expect(bands.filter(({ vehicles }) => vehicles > 0)).toEqual([
    { from: null, to: -0.2, vehicles: 1 },
    { from: -0.2, to: -0.1, vehicles: 1 },
    { from: -0.02, to: 0.02, vehicles: 2 },
    { from: 0.02, to: 0.05, vehicles: 1 },
    { from: 0.2, to: null, vehicles: 2 },
  ]);
  // By hand: 0.2 + 0.1 + 0.01 + 0 + 0.02 + 0.2 + 0.5.
  expect(meanSize).toBeCloseTo(1.03 / 7, 12);
});

test("the movers are the ten largest each way, and no vehicle that stays", () => {
  const { largestRises, largestFalls } = movementTo([5, 2, 13, 1, 0.75, 9, 3, 12, 4, 0.5, 11, 6, 10, 7, 8]);
  expect(largestRises.map(({ candidate }) => candidate)).toEqual([13, 12, 11, 10, 9, 8, 7, 6, 5, 4]);
  expect(largestFalls).toEqual([
    { vehicleId: "to 0.5", candidate: 0.5, incumbent: 1, change: -0.5 },
    { vehicleId: "to 0.75", candidate: 0.75, incumbent: 1, change: -0.25 },
  ]);
});
