// The road and the drives are made up.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { points } from "../../src/ingest/kinds/points.js";
import { recordList } from "../../src/ingest/record-list.js";
import { importMap } from "../../src/roads/stored-maps.js";
import { checkAgainstMap } from "../../src/style/map-check.js";
import { osmFile } from "../roads/osm.js";
import { MORNING, useGarage } from "./support.js";

const garage = useGarage();
const placeAt = (km) => ({ latitude: 45 + km / 111.195, longitude: 9 });
const way = (tags, fromKm, toKm) => ({
  tags,
  places: Array.from({ length: 5 * (toKm - fromKm) + 1 }, (_, step) => placeAt(fromKm + step / 5)),
});

/** Due north, along 3 km of street in 300 s, and then along the motorway for 200 s. No fix is on the junction. */
function drive(vehicleId, motorwayKmh) {
  return Array.from({ length: 500 }, (_, second) => ({
    vehicleId,
    recordedAt: new Date(MORNING + 1000 * second),
    speedKmh: second < 300 ? 36 : motorwayKmh,
    ...placeAt(0.005 + (second < 300 ? second / 100 : 3 + ((second - 300) * motorwayKmh) / 3600)),
  }));
}

const check = async (id) => checkAgainstMap(garage.store, (await garage.style(id)).scope);

test("the share is of the seconds on a road of the other kind, by the log's positions or the vehicle's points", async () => {
  await garage.record([...drive("brisk", 108), ...drive("jammed", 36)]);
  await garage.record(drive("apart", 36).map((sample) => ({ ...sample, latitude: null, longitude: null })));
  expect(await check("brisk")).toBeNull();

  const path = join(garage.site.folder, "north.osm.pbf");
  writeFileSync(
    path,
    osmFile([way({ highway: "residential", maxspeed: "IT:urban" }, 0, 3), way({ highway: "motorway" }, 3, 10)]),
  );
  await importMap(garage.store, path);
  expect((await check("brisk")).wronglyClusteredShare).toBeLessThan(0.025);
  expect(await check("jammed")).toEqual({ wronglyClusteredShare: 199 / 498, seconds: 498 });

  expect(await check("apart")).toBeNull();
  await recordList(garage.store, points, drive("apart", 36));
  expect(await check("apart")).toEqual(await check("jammed"));
});
