// The logs are simulated.
import { statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { DAY_MS } from "../../src/common/calendar.js";
import { commute, MORNING, useGarage } from "./support.js";

const garage = useGarage();
const THREADED_BYTES = 8_000_000;

const command = (id, path) => `import obd ${path} --vehicle ${id} --time-zone UTC`;

test("a log that is large enough for threads gives the drives that it gives without them", async () => {
  const samples = Array.from({ length: 160 }, (_, day) =>
    commute("", { seed: day, startedAt: MORNING + day * DAY_MS }),
  );
  const lines = samples.flat().map((row) => [row.recordedAt.toISOString(), row.speedKmh, row.rpm, row.massAirFlowGps]);
  const text = ["recorded_at,speed_kmh,rpm,maf_gps", ...lines].join("\n");
  const paths = [garage.site.write("log.csv", text), garage.site.write("log.csv.gz", gzipSync(text))];
  expect(paths.map((path) => statSync(path).size > THREADED_BYTES)).toEqual([true, false]);

  await garage.site.json(command("threaded", paths[0]));
  await garage.site.json(command("plain", paths[1]));
  expect(await garage.drives("threaded")).toHaveLength(160);
  expect(await garage.drives("threaded")).toEqual(await garage.drives("plain"));
});

test("a large undated log is not laid over another drive", async () => {
  const logAt = (kmh) => {
    const lines = Array.from({ length: 20_000 }, (_, second) => `${second},${kmh},${"x".repeat(400)}`);
    return garage.site.write(`${kmh}.csv`, ["elapsed_s,speed_kmh,note", ...lines].join("\n"));
  };
  expect(statSync(logAt(30)).size).toBeGreaterThan(THREADED_BYTES);
  await garage.site.json(`${command("undated", logAt(30))} --date 2024-03-01`);
  const { stderr } = await garage.site.run(`${command("undated", logAt(90))} --date 2024-03-01`);
  expect(stderr).toContain("would overlap another drive");
});
