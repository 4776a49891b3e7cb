import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDay } from "../../src/common/calendar.js";
import { UserError } from "../../src/common/errors.js";
import { useGarage } from "./support.js";

const garage = useGarage();
const date = parseDay("2024-03-01");

test("any cells give a report or a plain refusal", async () => {
  const headers = fc.constantFrom("time,speed,rpm", "seconds,pid,value", "date,time,speed", "Time (ms),speed,lat");
  const cell = fc.constantFrom("", "-", "1", "-5", "1e7", "1e40", "1.234", "08:00", "2024-03-01", "speed", "∞", "x");
  const rows = fc.array(fc.array(cell, { minLength: 2, maxLength: 4 }), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(headers, rows, async (header, cells) => {
      const lines = [header, ...cells.map((row) => row.join(","))];
      const outcome = await garage
        .import("fuzz", lines, { date, dryRun: true, maxRejected: 1 })
        .catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(UserError);
      else expect(outcome.read).toBeLessThanOrEqual(cells.length);
    }),
    { seed: 1, numRuns: 80 },
  );
});
