import { expect, test } from "vitest";
import { readTable } from "../../src/files/read-table.js";
import { dataset, describeRealData } from "../support/datasets.js";
import { read, vehicle } from "./support.js";

const POINTS = {
  vehicle,
  at: { header: "recorded_at", type: "time", required: true },
  latitude: { header: "latitude", type: "number", required: true, aliases: ["lat"] },
  longitude: { header: "longitude", type: "number", required: true, aliases: ["long"] },
  speed: { header: "speed_kmh", type: "number", units: { speed_mph: 1.609344 } },
};

describeRealData("reading real files", () => {
  test("truck pings", async () => {
    const column = ["vehicle_id=driver", "recorded_at=ping_time", "latitude=lat", "longitude=lon", "speed_mph=speed"];
    const rows = await read(dataset("gps/truck-pings.csv"), { column }, POINTS);
    expect(rows).toHaveLength(62_987);
    expect(new Set(rows.map(({ vehicle }) => vehicle)).size).toBe(5);
    expect(rows.find(({ fault, at }) => fault || at.isWallClock)).toBeUndefined();
  });

  test("drives in Curitiba, with decimal commas and the day first", async () => {
    const column = ["vehicle_id=DRIVER", "recorded_at=DAY+PR"];
    const rows = await read(dataset("gps/curitiba-A.csv"), { column }, POINTS);
    const isInTown = ({ latitude, longitude }) => Math.hypot(latitude + 25.4, longitude + 49.3) < 0.5;
    expect(rows.find((row) => row.fault || !isInTown(row))).toBeUndefined();
    expect(new Set(rows.map(({ at }) => new Date(at.ms).getUTCMonth() + 1))).toEqual(new Set([8, 9]));
  });

  test("Australian policies", async () => {
    const policies = await readTable(dataset("claims/dataCar.csv"), { expect: ["numclaims"], ignore: ["X_OBSTAT_"] });
    expect(policies.rowCount).toBe(67_856);
    expect(policies.find("numclaims").numbers.filter((count) => count > 0)).toHaveLength(4624);
    expect(policies.columns.filter(({ texts }) => texts).map(({ name }) => name)).toEqual([
      "veh_body",
      "gender",
      "area",
    ]);
  });
});
