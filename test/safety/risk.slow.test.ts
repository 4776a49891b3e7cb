import { expect, test } from "vitest";
import { rating, sum } from "../support/driving.js";
import { FLEET_AS_OF, FLEET_UNTIL, Installation } from "../support/installation.js";

test("rates of events become features once a fleet has events, and more events never lower a risk", async () => {
  const site = await Installation.trained();
  await site.json(
    `simulate --vehicles 400 --days 300 --until ${FLEET_UNTIL} --signal 2 --claim-rate 8 --events --out fleet`,
  );
  await site.json("import events fleet/events.csv");

  const id = "sim-1-000003";
  const own = (file) => site.read(`fleet/${file}.csv`).filter(({ vehicle_id }) => vehicle_id === id);
  const trips = own("trips");
  const brakes = own("events").filter(({ type }) => type === "harsh_braking");
  const per100Km = (100 * brakes.length) / sum(trips.map(({ distance_km }) => distance_km));
  expect(await site.json(`features --as-of ${FLEET_AS_OF} --out features.csv`)).toMatchObject({ features: 1643 });
  expect(+site.read("features.csv")[2].harsh_braking_rate).toBeCloseTo(per100Km, 9);

  await site.json("train risk --only mileage,harsh_* --promote");
  const api = await site.serve("serve --no-worker");
  const before = await rating(api, id, FLEET_AS_OF);
  expect(before.attributions.find(({ feature }) => feature === "harsh_braking_rate").value).toBeCloseTo(per100Km, 5);

  const more = trips.map(({ started_at }) => ({ vehicle_id: id, occurred_at: started_at, type: "harsh_braking" }));
  await site.json(`import events ${site.write("more.csv", more)}`);
  expect((await rating(api, id, FLEET_AS_OF)).probability).toBeGreaterThan(before.probability);
  await site.close();
});
