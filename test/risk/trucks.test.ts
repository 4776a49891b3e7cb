import { expect, test } from "vitest";
import { dataset, describeRealData } from "../support/datasets.js";
import { daysAfter, rating } from "../support/driving.js";
import { Installation } from "../support/installation.js";

describeRealData("real trucks (Miao Cai's pings), with a model of the simulated fleet", () => {
  test("each gets a risk and its reasons, as of the day after its last ping", async () => {
    const site = await Installation.trained();
    const columns = ["vehicle_id=driver", "recorded_at=ping_time", "speed_mph=speed"].flatMap((mapping) => [
      "--column",
      mapping,
    ]);
    await site.json([
      "import",
      "points",
      dataset("gps/truck-pings.csv"),
      ...columns,
      "--time-zone",
      "America/New_York",
    ]);
    const api = await site.serve("serve --no-worker");
    const lastPings = ["2014-08-26", "2014-10-31", "2014-07-04", "2015-10-01", "2014-08-11"];
    for (const [index, date] of lastPings.entries()) {
      const { probability, baseLogOdds, attributions } = await rating(api, `truck-${index + 1}`, daysAfter(date, 1));
      const logOdds = attributions.reduce((total, { logOdds }) => total + logOdds, baseLogOdds);
      expect(probability).toBeCloseTo(1 / (1 + Math.exp(-logOdds)), 6);
    }
    await site.close();
  });
});
