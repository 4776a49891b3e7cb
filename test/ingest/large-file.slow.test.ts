import { readFileSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { Installation } from "../support/installation.js";

test("a file that is large enough for threads gives what the same rows give without them", async () => {
  const sites = [await Installation.empty(), await Installation.empty()];
  onTestFinished(() => Promise.all(sites.map((site) => site.close())));
  await sites[0].json("simulate --vehicles 200 --days 300 --until 2025-12-31 --out fleet");
  const lines = readFileSync(`${sites[0].folder}/fleet/trips.csv`, "utf8").trim().split("\n");
  const withDistance = (line, km) => line.split(",").with(3, km).join();
  const [corrections, faults] = [1, -1].map((km) =>
    lines.filter((_, at) => at % 997 === 1).map((line) => withDistance(line, km)),
  );
  const text = [...lines, ...corrections, ...faults].join("\n");
  const paths = [sites[0].write("trips.csv", text), sites[1].write("trips.csv.gz", gzipSync(text))];
  expect(paths.map((path) => statSync(path).size > 8_000_000)).toEqual([true, false]);

  const [threaded, plain] = await Promise.all(
    sites.map(async (site, index) => {
      const { stored, unchanged, reasons } = await site.json(
        `import trips ${paths[index]} --time-zone Europe/Rome --rejects rejects.csv`,
      );
      const [{ digest }] = await site.sql(
        "SELECT md5(string_agg(day::text, '' ORDER BY vehicle_id, date)) AS digest FROM daily_totals AS day",
      );
      return {
        stored,
        unchanged,
        reasons,
        digest,
        rejects: site.read("rejects.csv").map(({ line, reason }) => [line, reason]),
      };
    }),
  );
  expect(threaded).toEqual(plain);
  expect(threaded).toMatchObject({ stored: lines.length - 1, reasons: { IMPOSSIBLE_DISTANCE: faults.length } });
});

test.each([
  ["impossible", "-1"],
  ["unreadable", "far"],
])("a large file stores nothing if its last 15,000 rows are %s", async (_, km) => {
  const site = await Installation.empty();
  onTestFinished(() => site.close());
  const time = (minute) => new Date(Date.UTC(2024, 0, 1, 0, minute)).toISOString();
  const lines = Array.from(
    { length: 250_000 },
    (_, n) => `v${n % 50},${time(n)},${time(n + 9)},${n < 235_000 ? 5 : km}`,
  );
  const path = site.write("trips.csv", `vehicle_id,started_at,ended_at,distance_km\n${lines.join("\n")}`);
  expect((await site.run(`import trips ${path} --time-zone UTC`)).stderr).toContain("15,000 of the 250,000 rows");
  expect(await site.sql("SELECT FROM trips")).toEqual([]);
});
