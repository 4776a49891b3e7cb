import { afterAll, beforeAll, expect, test } from "vitest";
import { connect } from "../../examples/client.js";
import { disownTrip, overview } from "../../examples/portal.js";
import { bind, quoteRenewals } from "../../examples/pricing-engine.js";
import { today } from "../pricing/support.js";
import { daysAfter, rating } from "../support/driving.js";
import { Installation } from "../support/installation.js";

let site, api;
const clientFor = async (...who) => connect(api.url, await site.token(...who));

beforeAll(async () => {
  site = await Installation.trained();
  api = await site.serve("serve --no-worker");
  const dates = Array.from({ length: 60 }, (_, day) => daysAfter(today(), day - 60));
  await api.data(
    "ingest",
    `mutation ($car: VehicleInput!, $trips: [TripInput!]!) {
      recordVehicles(input: { vehicles: [$car] }) { stored } recordTrips(input: { trips: $trips }) { stored } }`,
    {
      car: { vehicleId: "car", timeZone: "UTC", policyholderId: "holder", basePremium: "500" },
      trips: dates.map((date) => ({
        vehicleId: "car",
        startedAt: `${date}T10:00:00Z`,
        endedAt: `${date}T11:00:00Z`,
        distanceKm: 30,
        roadType: "urban",
        speedingCount: 0,
      })),
    },
  );
});
afterAll(() => site.close());

test("the pricing engine quotes renewals, gets the same on a second run, and binds one", async () => {
  const client = await clientFor("pricing");
  const renewsOn = daysAfter(today(), 10);
  const renewals = ["car", "unknown"].map((vehicleId) => ({ vehicleId, basePremium: "500", renewsOn }));
  const [{ offer }, { refusal }] = await quoteRenewals(client, renewals);
  expect(offer).toMatchObject({ premium: (await rating(api, "car")).premium, notRated: null });
  expect(refusal.code).toBe("NOT_FOUND");
  expect((await quoteRenewals(client, renewals))[0].offer).toEqual(offer);

  expect((await bind(client, offer.id, renewsOn)).premium).toBe(offer.premium);
  await expect(bind(client, offer.id, today())).rejects.toMatchObject({ code: "CONFLICT" });
  await expect(quoteRenewals(await clientFor("ingest"), renewals)).rejects.toMatchObject({ code: "FORBIDDEN" });
});

test("the portal shows a customer their own vehicle, and disowns a trip", async () => {
  const client = await clientFor("customer", "holder");
  const vehicles = await overview(client);
  expect(vehicles).toMatchObject([
    { vehicleId: "car", premium: (await rating(api, "car")).premium, notice: null, score: null },
  ]);
  const [trip] = vehicles[0].trips;
  expect(await disownTrip(client, "car", trip, "I was a passenger")).toBe("REQUESTED");
  expect(await api.data("underwriter", "{ waitingExclusions { nodes { startsAt reason } } }")).toEqual({
    waitingExclusions: { nodes: [{ startsAt: trip.startedAt, reason: "I was a passenger" }] },
  });
  await expect(disownTrip(client, "sim-1-000001", trip, "")).rejects.toMatchObject({ code: "NOT_FOUND" });
});
