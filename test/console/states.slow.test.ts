import { afterAll, beforeAll, expect, test } from "vitest";
import { simulateObdLog } from "../../src/simulate/obd.js";
import { Installation } from "../support/installation.js";
import { settled, startChromium } from "./chromium.js";
import { PHONE, Visit } from "./visit.js";

let site, api, browser, address;

beforeAll(async () => {
  site = await Installation.empty();
  [api, browser] = await Promise.all([site.serve("serve --no-worker"), startChromium()]);
  address = api.url.replace(/graphql$/, "console");
});
afterAll(async () => {
  await browser?.close();
  await site.close();
});

const open = async (who, path, prepare) =>
  Visit.open(browser, `${address}#/${path}?token=${await site.token(...who.split(":"))}`, PHONE, prepare);

test("the page needs no token, and comes with a strict policy", async () => {
  const { status, headers } = await fetch(`${address}/`);
  expect(status).toBe(200);
  expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self';/);
  expect(headers.get("content-security-policy")).not.toContain("unsafe");
  expect(headers.get("referrer-policy")).toBe("no-referrer");
  expect((await fetch(address, { headers: { "if-none-match": headers.get("etag") } })).status).toBe(304);
});

test("a refused token leads to signing in, and signing out forgets the token", async () => {
  const visit = await Visit.open(browser, `${address}#token=expired`, PHONE);
  await visit.see("That token has expired");
  await visit.audit();
  await visit.page.getByLabel("Token").fill(`Bearer ${await site.token("ingest")}`);
  await visit.press("Sign in");
  await visit.see("This token cannot open the console");
  await visit.press("Sign out");
  await visit.page.reload();
  await visit.page.getByLabel("Token").waitFor();
});

test("an empty store says what to do on each page", async () => {
  const visit = await open("admin", "portfolio");
  await visit.see("telerisk import vehicles");
  await visit.audit();
  for (const [path, advice] of [
    ["severity", "telerisk train severity"],
    ["models", "No model has been trained"],
    ["models/none", "There is no such model"],
    ["plans/0", "It prices every day that no other plan does."],
    ["plans/none", "There is no such plan"],
    ["vehicles/none", "There is no such vehicle"],
    ["driver", "This page is for drivers"],
    ["%E0%", "There is no such page"],
  ]) {
    await visit.page.goto(`${address}#/${path}`);
    await visit.see(advice);
  }

  const customer = await open("customer:nobody", "portfolio");
  await customer.see("This page is for the insurer's staff");
  await customer.press("Go to your driving");
  await customer.see("No vehicle is on your policy yet");
});

test("a slow answer shows as loading, and a lost one can be asked for again", async () => {
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  const visit = await open("admin", "plans", (page) => page.route("**/graphql", hold, { times: 1 }));
  await visit.see("Loading…");
  await (await held).abort();
  await visit.see("The server cannot be reached");
  await visit.press("Try again");
  await visit.see("In force");
});

test("an id that looks like HTML stays text on every page", async () => {
  const id = `<img src=x onerror="alert(1)">/?#%&'${"w".repeat(60)}`;
  await api.data(
    "ingest",
    "mutation ($car: VehicleInput!) { recordVehicles(input: { vehicles: [$car] }) { stored } }",
    {
      car: { vehicleId: id, timeZone: "UTC", policyholderId: "<script>", vehicleType: "<i>van</i>" },
    },
  );
  const staff = await open("underwriter", "portfolio");
  await staff.see("No risk model is in use");
  await staff.see(id);
  await staff.audit();
  await staff.press(id);
  await staff.see("No trips have been recorded");
  expect(await staff.page.locator("h1").textContent()).toBe(id);
  await staff.audit();

  const driver = await open("customer:<script>", "driver");
  await driver.see(id);
  await driver.see("You have no score yet");
  for (const { page } of [staff, driver]) {
    await settled(page);
    expect(await page.locator("main :is(img, script)").count()).toBe(0);
  }
});

test("the portfolio does not pass off old figures as today's", async () => {
  await site.sql(
    "INSERT INTO scores (vehicle_key, status, data_version, as_of, job_id) SELECT key, 'NO_MODEL', data_version, '2020-01-31', 0 FROM vehicles",
  );
  const visit = await open("admin", "portfolio");
  await visit.see("These figures are not today's: they are for 31 Jan 2020.");
  await visit.see("Out of date", visit.card("Vehicles"));
  await visit.press("Score now");
  await visit.see("Scoring is waiting for a worker.");
});

test("a vehicle with an OBD log has a style, even with no model", async () => {
  const samples = simulateObdLog({ vehicleId: "logged", startedAt: Date.parse("2024-03-01T08:00Z"), seed: 1 });
  const record =
    'mutation ($samples: [ObdSampleInput!]!) { recordObdSamples(input: { samples: $samples, timeZone: "UTC" }) { stored } }';
  await api.data("ingest", record, { samples });
  const { vehicle } = await api.data(
    "pricing",
    '{ vehicle(id: "logged") { drivingStyle { ... on DrivingStyle { urbanAggressiveness } } } }',
  );
  const visit = await open("underwriter", "vehicles/logged");
  expect(await visit.stat("In town").textContent()).toBe(`${vehicle.drivingStyle.urbanAggressiveness.toFixed(3)} g`);
});
