import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { packageFile } from "../src/common/package-file.js";
import { Dice } from "../src/learn/dice.js";
import { readDraft } from "../src/pricing/plans/terms.js";
import { simulateObdLog } from "../src/simulate/obd.js";
import { drawSegments } from "../src/simulate/roads.js";
import { osmFile } from "./roads/osm.js";
import { Installation } from "./support/installation.js";
import { track } from "./telemetry/tracks.js";

// The README's first, since the other pages build on its fleet. The contributor's commands need a clone.
const PAGES = [
  "README.md",
  ...readdirSync(packageFile("docs"), { recursive: true })
    .map((name) => `docs/${name}`)
    .sort(),
].filter((path) => path.endsWith(".md"));
const textOf = (page) => readFileSync(packageFile(page), "utf8");
const blocksIn = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(([, text]) => text);

let site, api;

/** The files that the manual takes its reader to have. */
function writeReadersFiles() {
  const dice = new Dice(1, 1);
  const policies = Array.from({ length: 2_000 }, (_, policy_id) => {
    const km = dice.between(1_000, 30_000);
    return { policy_id, km, years: 1, claims: Number(dice.chance(km / 60_000)), claim_cost: 0 };
  });
  for (const name of ["policies.csv", "new.csv"]) site.write(name, policies);
  const points = track(5, [[10, 50]]).map(
    ({ recordedAt, latitude, longitude }) =>
      `<trkpt lat="${latitude}" lon="${longitude}"><time>${recordedAt.toISOString()}</time></trkpt>`,
  );
  site.write("drive.gpx", `<gpx><trk><trkseg>${points.join("")}</trkseg></trk></gpx>`);
  site.write("log.nmea", "$GPRMC,120000,A,4500.000,N,00900.000,E,0.0,0.0,020324,,\r\n");
  site.write(
    "italy-latest.osm.pbf",
    osmFile([
      { tags: { highway: "primary" }, places: [45, 45.05, 45.1].map((latitude) => ({ latitude, longitude: 9 })) },
    ]),
  );
  site.write(
    "survey.csv",
    drawSegments({ roads: 6, segmentsPerRoad: 50, seed: 1 }).map((row, at) => ({
      ...row,
      segment_id: `a1-${String(at).padStart(4, "0")}`,
    })),
  );
  const log = simulateObdLog({ vehicleId: "car-1", startedAt: Date.now() - 3 * 86_400_000, seed: 1 });
  site.write(
    "trackLog.csv",
    log.map(({ recordedAt, speedKmh, rpm }) => ({ recorded_at: recordedAt, speed_kmh: speedKmh, rpm })),
  );
}

beforeAll(() => {
  site = new Installation();
  writeReadersFiles();
});
afterAll(() => site.close());

async function runCommands(lines) {
  const command = `telerisk() { [ "$1" = serve ] || "${process.execPath}" "${packageFile("dist/cli/main.js")}" "$@"; }`;
  await promisify(execFile)("bash", ["-ec", `${command}\n${lines}`], { cwd: site.folder, env: site.env });
}

test.for(PAGES.filter((page) => /^```(sh|graphql|yaml)/m.test(textOf(page)) && !page.includes("contributing")))(
  "the examples of %s work",
  async (page) => {
    // Started first, so that the embedded Postgres stays up between commands.
    api ??= await site.serve("serve --no-worker");
    for (const plan of blocksIn(page, "yaml")) {
      expect(readDraft({ name: "An example", ...parse(plan) })).toMatchObject({ largestDiscount: expect.any(Number) });
      const [, name] = /^# (\S+)/.exec(plan) ?? [];
      if (name) site.write(name, plan);
    }
    for (const lines of blocksIn(page, "sh")) if (!lines.startsWith("npm")) await runCommands(lines);
    for (const query of blocksIn(page, "graphql")) {
      const data = await api.data("admin", query);
      // Neither an unknown id, nor a Problem in place of the answer. A history may start with some.
      expect(Object.values(data).flat()).not.toContain(null);
      expect(JSON.stringify(data, (key, value) => (key.endsWith("History") ? value.length : value))).not.toMatch(
        /\{\}|"code":/,
      );
    }
  },
);

test("every link in the manual leads somewhere", () => {
  const anchorsOf = (page) =>
    [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(packageFile(target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : [`${page} ${link}`];
    }),
  );
  expect(broken).toEqual([]);
});
