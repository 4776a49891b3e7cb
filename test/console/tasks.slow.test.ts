import { afterAll, beforeAll, expect, test } from "vitest";
import { rating } from "../support/driving.js";
import { Installation } from "../support/installation.js";
import { settled, startChromium } from "./chromium.js";
import { PHONE, Visit } from "./visit.js";

let site, demo, browser;

beforeAll(async () => {
  site = await Installation.empty();
  [demo, browser] = await Promise.all([site.serve("demo"), startChromium()]);
});
afterAll(async () => {
  await browser?.close();
  await site.close();
});

const percent = (share) => `${(share * 100).toFixed(1)}%`;
const amount = async (figure) => Number((await figure.textContent()).replace(/[,%]/g, ""));

test("an underwriter finds the riskiest vehicle, reads why, and tries a change", async () => {
  const visit = await Visit.open(browser, demo.links.portfolio);
  const { page } = visit;
  await visit.audit();
  expect(await amount(visit.stat("Vehicles"))).toBe(1_200);
  await visit.see("Stable", visit.card("Drift"));
  expect(await page.locator(".notice").count()).toBe(0);

  const list = visit.card("Vehicles");
  const id = await list.getByRole("link").first().textContent();
  await visit.press("Not enrolled");
  await visit.see("Not enrolled", list.getByRole("table"));
  await list.getByLabel("Status").selectOption("");
  await list.getByLabel("Vehicle or policyholder").fill(id.toUpperCase());
  await list.locator("tbody tr:only-child").waitFor();
  await visit.press(id);

  const { probability, premium, attributions } = await rating(demo, id);
  expect(await visit.stat("Risk").textContent()).toBe(percent(probability));
  expect(await amount(visit.stat("Premium"))).toBe(Number(premium));
  await visit.see(attributions[0].label, visit.card("What makes up the risk"));
  await visit.audit();

  await page.getByLabel("Speeding:").press("Home");
  const { whatIf } = (
    await demo.data(
      "pricing",
      `{ vehicle(id: "${id}") { whatIf(changes: [{ speeding: 0 }]) { risk { ... on RiskAssessment { probability } } } } }`,
    )
  ).vehicle;
  expect(whatIf.risk.probability).toBeLessThan(probability);
  await visit.see(percent(whatIf.risk.probability), visit.stat("Risk", visit.card("What if")));

  await page.goBack();
  expect(await list.getByLabel("Vehicle or policyholder").inputValue()).toBe(id.toUpperCase());
});

test("an underwriter sets two crashes side by side", async () => {
  const visit = await Visit.open(browser, demo.links.severity, { ...PHONE, colorScheme: "dark" });
  await visit.page.getByLabel("Alcohol", { exact: true }).selectOption("yes");
  const { crashSeverity } = await demo.data(
    "pricing",
    `{ crashSeverity(evidence: [{ factor: "alcohol", state: "yes" }]) {
    ... on Posterior { states { state probability interval { low high } } } } }`,
  );
  const { probability, interval } = crashSeverity.states.find(({ state }) => state === "injury");
  await visit.see(`${percent(interval.low)} to ${percent(interval.high)}`, visit.card("Answer"));
  expect(await visit.stat("Chance of injury").textContent()).toBe(percent(probability));

  await visit.press("Keep as a scenario");
  await visit.press("Pedestrian: yes");
  const scenarios = visit.card("Scenarios side by side");
  await visit.see("Alcohol: yes · Pedestrian: yes", scenarios);
  expect(await scenarios.locator(".figure").nth(1).textContent()).toBe(percent(probability));
  await visit.audit();
});

test("a driver on a phone says that they were not driving, and an underwriter agrees", async () => {
  const driver = await Visit.open(browser, demo.links.driver, PHONE);
  await driver.audit();
  const mine =
    "{ vehicles { nodes { id safetyScore { ... on SafetyScore { score } } premiumAdjustment { premium } } } }";
  const [{ id, safetyScore, premiumAdjustment }] = (await (await demo.post(demo.tokens.customer, mine)).json()).data
    .vehicles.nodes;
  await driver.page.getByRole("img", { name: `${Math.round(safetyScore.score)} out of 100` }).waitFor();
  expect(await amount(driver.stat("Premium"))).toBe(Number(premiumAdjustment.premium));
  await driver.card("Your trips").locator("svg [aria-label=line]").first().waitFor();

  await driver.press("I was not driving");
  await driver.page.keyboard.type("<b>On a bus</b>");
  await driver.press("Send");
  await driver.see("Sent for review");

  const underwriter = await Visit.open(browser, demo.links.vehicle, PHONE);
  await underwriter.page.getByRole("heading", { name: id }).waitFor();
  await underwriter.see("<b>On a bus</b>");
  await underwriter.audit();
  await underwriter.press("Portfolio");
  await underwriter.press("Grant", underwriter.card("Waiting for a decision"));
  await underwriter.card("Waiting for a decision").waitFor({ state: "detached" });
  await driver.page.reload();
  await driver.see("Not counted");
});

test("an actuary trains, compares and promotes a model", async () => {
  const visit = await Visit.open(browser, demo.links.models);
  await visit.page.getByLabel("Only these features").fill("mileage");
  await visit.press("Start training");
  const trainings = visit.card("Recent trainings");
  await trainings.getByRole("progressbar").waitFor();
  const version = await trainings.getByRole("link").textContent();
  await visit.see(version, visit.card("Stored models"));
  await visit.audit();

  await visit.press(version);
  await visit.press("Compare");
  await visit.see("The largest moves");
  await visit.audit();
  await visit.confirm("Promote");
  await visit.page.locator(".tag.good", { hasText: "In use" }).waitFor();
  expect(await demo.data("pricing", "{ model { version } }")).toEqual({ model: { version } });
});

test("an actuary drafts, tries and activates a plan, and the portfolio follows", async () => {
  const visit = await Visit.open(browser, demo.links.plans);
  const { page } = visit;
  await visit.audit();
  await page.getByLabel("Name").fill("Gentle");
  await page.getByLabel("Largest discount").fill("500");
  await visit.press("Save draft");
  await visit.see(/discount/i, page.getByRole("alert"));
  await page.getByLabel("Largest discount").fill("8.2");
  await visit.press("Save draft");
  await visit.press("Try on the book");
  expect(await amount(visit.stat("Pay more"))).toBeGreaterThan(0);
  await visit.audit();

  await visit.confirm("Activate");
  await visit.see("In force");
  expect((await demo.data("pricing", "{ planInForce { name largestDiscount } }")).planInForce).toEqual({
    name: "Gentle",
    largestDiscount: 0.082,
  });

  await demo.data("admin", "mutation { startRescoring { id } }");
  await page.goto(`${demo.links.plans.split("#")[0]}#/portfolio?sort=FACTOR&ascending=yes`);
  await visit.see("0.9180", visit.card("Vehicles"));
  await settled(page);
  await page.locator(".notice").waitFor({ state: "detached" });
});

test("a pricing token is told why it sees no trips, and is offered nothing of an admin's", async () => {
  const visit = await Visit.open(browser, demo.links.vehicle.replace(/token=.*/, `token=${demo.tokens.pricing}`));
  await visit.see("It needs one of these roles: underwriter, customer, admin.", visit.card("Trips"));
  await visit.press("Models");
  await visit.see("In use");
  expect(await visit.page.getByRole("button").allTextContents()).toEqual(["Sign out"]);
});

test("no token has reached the server's log", () => {
  for (const token of Object.values(demo.tokens)) expect(demo.output.stderr).not.toContain(token.split(".")[2]);
});
