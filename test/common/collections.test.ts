import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { chunksByWeight, mapAhead, sumOf } from "../../src/common/collections.js";

const WEIGHTS = fc.array(fc.integer({ min: 1, max: 12 }));
const SEEDED = { seed: 1, numRuns: 50 };
const itself = (weight) => weight;

test("chunks by weight keep the order, and are as full as they may be", () => {
  const holds = (weights) => {
    const chunks = [...chunksByWeight(weights, 10, itself)];
    expect(chunks.flat()).toEqual(weights);
    chunks.forEach((chunk, at) => {
      expect(chunk.length === 1 || sumOf(chunk, itself) <= 10).toBe(true);
      expect(sumOf(chunk, itself) + (chunks[at + 1]?.[0] ?? Infinity)).toBeGreaterThan(10);
    });
  };
  fc.assert(fc.property(WEIGHTS, holds), SEEDED);
});

test("no work starts while that under way weighs as much as the width", async () => {
  const holds = async (weights) => {
    const results = [];
    let load = 0;
    async function work(weight) {
      expect(load).toBeLessThan(8);
      load += weight;
      await setImmediate();
      load -= weight;
      return weight;
    }
    for await (const result of mapAhead(weights, 8, work, itself)) results.push(result);
    expect(results).toEqual(weights);
  };
  await fc.assert(fc.asyncProperty(WEIGHTS, holds), SEEDED);
});
