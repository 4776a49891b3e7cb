import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { groupBy } from "../../src/common/collections.js";
import { scoreOf } from "../../src/safety/score.js";
import { detectEvents } from "../../src/telemetry/events/detect-events.js";
import { HARSH_TYPES } from "../../src/telemetry/events/event.js";
import { dataset, describeRealData } from "../support/datasets.js";

describeRealData("the safety score", () => {
  test("gives the two scores that Microsoft and Pointer Telocation published, from their parameters", () => {
    const published = JSON.parse(readFileSync(dataset("events/pointer-parameters.json"), "utf8"));
    const behaviourOf = (at) => ({
      ...{ type: HARSH_TYPES[at], lowest: published.min[at], highest: published.max[at], shareAtLowest: 0 },
      distribution: { family: "exponential", location: published.expon_loc[at], scale: published.expon_scale[at] },
      quantiles: Array(19).fill(0),
    });
    expect(published.cases).toHaveLength(2);
    for (const { rates, metric } of published.cases) {
      const { score } = scoreOf(rates.map((events, at) => ({ behaviour: behaviourOf(at), weight: 1, events, km: 1 })));
      expect(Math.abs(1 - score / 100 - metric)).toBeLessThan(1e-12);
    }
  });

  test("detected events fall near the Omaha device's own far more often than by chance", () => {
    const text = readFileSync(dataset("gps/omaha-drives.csv"), "utf8");
    const points = Papa.parse(text, { header: true, skipEmptyLines: true }).data.map((row) => ({
      ...{ at: Date.parse(row.time_utc), latitude: +row.gps_lat, longitude: +row.gps_long },
      ...{ speedKmh: row.speed_mph * 1.609344, heading: +row.gps_heading_raw },
      ...{ drive: row.drive, isFlagged: row.accel_event !== "" },
    }));
    const drives = [...groupBy(points, ({ drive }) => drive).values()];
    const flagged = points.filter(({ isFlagged }) => isFlagged);
    const near = (some, others) =>
      some.filter(({ at }) => others.some((other) => Math.abs(other.at - at) <= 5000)).length;
    const chance = near(points, flagged) / points.length;
    expect(flagged).toHaveLength(128);

    for (const [along, across] of [
      [0.3, 0.4],
      [0.25, 0.3],
      [0.2, 0.25],
    ]) {
      const thresholds = { harsh_acceleration: along, harsh_braking: along, harsh_cornering: across };
      const found = drives.flatMap((drive) => detectEvents(drive, thresholds).events);
      console.log(
        `At ${along} g and ${across} g: ${found.length} detected, ${near(found, flagged)} of them near a flag ` +
          `(${(100 * chance).toFixed(1)}% by chance), and ${near(flagged, found)} flags near one.`,
      );
      expect(near(found, flagged) / found.length).toBeGreaterThan(5 * chance);
    }
  });
});
