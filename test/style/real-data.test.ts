import { readdirSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { parseDay } from "../../src/common/calendar.js";
import { sumOf } from "../../src/common/collections.js";
import { clusterAndName, papersInputs, partDrive } from "../../src/style/clusters.js";
import { cutDrives } from "../../src/style/drives.js";
import { secondsOf } from "../../src/style/seconds.js";
import { dataset, describeRealData } from "../support/datasets.js";
import { useGarage } from "./support.js";

const INDEXES = ["urbanAggressiveness", "highwayAggressiveness"];

describeRealData("OBD logs", () => {
  const garage = useGarage();
  const date = parseDay("2024-03-01");
  const kit = (inTown) =>
    readdirSync(dataset("obd/kit"))
      .filter((name) => name.includes("KA_KA") === inTown)
      .map((name) => dataset(`obd/kit/${name}`));

  beforeAll(async () => {
    for (const [id, paths] of Object.entries({ town: kit(true), between: kit(false) }))
      expect(await garage.importFiles(id, paths, { timeZone: "Europe/Berlin" })).toMatchObject({ rejected: 0 });
  });

  // A separate study of these drives, with its own clustering and resampling, gave 0.063 g and 0.033 g.
  test("the KIT drives between towns have both indexes, and those in town only one", async () => {
    const style = await garage.style("between");
    expect(Math.abs(style.urbanAggressiveness - 0.063)).toBeLessThan(0.007);
    expect(Math.abs(style.highwayAggressiveness - 0.033)).toBeLessThan(0.007);
    expect(await garage.style("town")).toMatchObject({ highwaySeconds: 0, highwayAggressiveness: null });
  });

  // From pandas, by test/reference/driving-style.py, which labels each second by its speed and does no clustering.
  test("the indexes between towns are within 5% of those of the labelled seconds", async () => {
    const style = await garage.style("between");
    expect(Math.abs(style.urbanAggressiveness / 0.0618 - 1)).toBeLessThan(0.05);
    expect(Math.abs(style.highwayAggressiveness / 0.0393 - 1)).toBeLessThan(0.05);
  });

  test("at most 15% of the KIT seconds are wrongly clustered, even without speed", async () => {
    const counts = { seconds: 0, withoutSpeed: 0, asServed: 0 };
    for (const id of ["between", "town"]) {
      for (const log of cutDrives(await garage.log(id))) {
        const seconds = secondsOf(log);
        const labels = seconds.speedKmh.map((_, at, speeds) => {
          const minute = speeds.slice(Math.max(0, at - 30), at + 31);
          return sumOf(minute, (kmh) => kmh) / minute.length >= 80;
        });
        const wrong = (isHighway) => labels.filter((label, at) => label !== isHighway[at]).length;
        counts.seconds += labels.length;
        counts.withoutSpeed += wrong(clusterAndName(papersInputs(log, seconds), seconds));
        counts.asServed += wrong(partDrive(log, seconds).isHighway);
      }
      console.log(`Wrongly clustered, up to and including the drives "${id}":`, counts);
      expect(counts.withoutSpeed / counts.seconds).toBeLessThan(0.15);
      expect(counts.asServed / counts.seconds).toBeLessThan(0.05);
    }
  });

  test("each drive has the same indexes, within 5%, at 1 Hz and in whole miles an hour", async () => {
    for (const [number, path] of kit(false).entries()) {
      await garage.importFiles(`${number}`, [path]);
      const samples = (await garage.samples(`${number}`)).filter(({ speedKmh }) => speedKmh !== undefined);
      const row = ({ at, rpm = "" }, speed) => `${new Date(at).toISOString()},${rpm},${speed}`;
      const eachSecond = samples.filter(
        ({ at }, index) => Math.floor(at / 1000) !== Math.floor(samples[index - 1]?.at / 1000),
      );
      const versions = {
        slow: ["time,rpm,speed (km/h)", ...eachSecond.map((sample) => row(sample, sample.speedKmh))],
        miles: [
          "time,rpm,speed (mph)",
          ...samples.map((sample) => row(sample, Math.round(sample.speedKmh / 1.609344))),
        ],
      };
      const original = await garage.style(`${number}`);
      for (const [name, lines] of Object.entries(versions)) {
        await garage.import(`${number} ${name}`, lines);
        const style = await garage.style(`${number} ${name}`);
        for (const index of INDEXES) expect(Math.abs(style[index] / original[index] - 1)).toBeLessThan(0.05);
      }
    }
  });

  test.each([
    ["torque", {}, { drives: 1 }],
    ["etios-campus", { date }, { urbanAggressiveness: expect.any(Number), highwayAggressiveness: null }],
    // The car never moves.
    ["car-scanner", { date }, { code: "INSUFFICIENT_DATA" }],
  ])("%s.csv imports as it is, and again changes nothing", async (name, options, style) => {
    const paths = [dataset(`obd/${name}.csv`)];
    const report = await garage.importFiles(name, paths, options);
    expect(report.rejected).toBe(0);
    expect(report.stored).toBeGreaterThan(400);
    expect(await garage.importFiles(name, paths, options)).toMatchObject({ stored: 0 });
    expect(await garage.style(name)).toMatchObject(style);
  });
});
