import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { afterAll, beforeAll, expect, test } from "vitest";
import { requireModel } from "../../src/models/registry.js";
import { pageOf } from "../../src/report/html/page.js";
import { findingsOf } from "../../src/report/model-report.js";
import { refusal } from "../models/support.js";
import { Installation } from "../support/installation.js";
import { everyField } from "./support.js";

let site, card, report;

beforeAll(async () => {
  site = await Installation.trained();
  ({ card } = await requireModel(await site.store()));
  report = await site.json("models report");
});
afterAll(() => site.close());

function read(page) {
  const { document } = parseHTML(page);
  const textOf = (node) => node.textContent.replace(/\s+/g, " ").trim();
  const all = (selector) => [...document.querySelectorAll(selector)].map(textOf);
  expect(page).not.toMatch(/NaN|Infinity|\[object/);
  return { text: textOf(document.body), all };
}

function altered(change) {
  const copy = structuredClone(card);
  change(copy);
  return findingsOf(copy);
}

function pageWith(change, history = {}) {
  const unpromoted = { version: "risk-0", createdAt: new Date(0), inUse: false, promotions: [] };
  return read(pageOf({ ...unpromoted, ...altered(change), ...history }));
}

test("the JSON has the card's figures, and asking for it writes no file", () => {
  expect(report).toMatchObject({
    inUse: true,
    simulated: true,
    verdict: { fit: true, objections: [] },
    promotions: [{ promotedBy: "tester", isRollback: false }],
    performance: { model: { auc: { value: card.report.auc } }, mileage: card.report.performance.baseline },
    data: { all: { vehicles: card.report.counts.all.groups } },
  });
  const expectedIn = (bands) => bands.map(({ expected }) => expected);
  expect(expectedIn(report.actualAgainstExpected.decile)).toEqual(expectedIn(card.report.deciles.after));
  expect(readdirSync(site.folder).filter((name) => name.startsWith("risk-"))).toEqual([]);
});

test("GraphQL and a .json file give the same report", async () => {
  const [server] = await Promise.all([site.serve(), site.run(`models report ${report.version} --out r.json`)]);
  expect(JSON.parse(readFileSync(join(site.folder, "r.json"), "utf8"))).toEqual(report);

  const { model } = await server.data(
    "pricing",
    `{ model { version createdAt promotions { promotedBy promotedAt isRollback } report ${everyField("ModelReport")} } }`,
  );
  const { report: served, ...history } = model;
  const data = { ...report.data, recipe: "PRICING", labels: "FORWARD", basis: "RATES" };
  expect({ ...served, ...history }).toEqual({ ...report, data });
});

test("the page is VERSION.html, opens with the verdict, and needs nothing else", async () => {
  const [, refused] = await Promise.all([site.run("models report"), refusal(site, "models report --out r.pdf")]);
  expect(refused).toMatch(/end its name in .html or .json/);
  const page = readFileSync(join(site.folder, `${report.version}.html`), "utf8");
  const { text, all } = read(page);
  expect(all(".notice strong")).toEqual(["Fit to promote.", "Simulated data."]);
  expect(text).toContain(`Promoted by tester on ${report.promotions[0].promotedAt.slice(0, 10)}`);
  expect(text).toContain(`its AUC is ${card.report.auc.toFixed(3)} (`);
  expect(text).toContain(`it is ${card.auc.toFixed(3)}.`);
  expect(text).toContain(`a flat rate's is ${card.latestPeriod.flatAuc.value.toFixed(3)} (`);
  expect(all("h4")).toEqual(card.report.gains.map(({ feature }) => feature));
  expect(all('svg[aria-label="Main effect"]')).toHaveLength(card.report.gains.length);
  expect(all("script, link, img, iframe, [src], [href]")).toEqual([]);
  expect(page).not.toMatch(/url\((?!#)|@import/);
});

test("gain by family adds up its features, with the static ones as one", () => {
  const { gainByFamily, mainEffects } = altered((copy) => {
    copy.basis = "totals";
    copy.report.gains = [
      { feature: "mileage", family: null, share: 0.375 },
      { feature: "mileage__std", family: "std", share: 0.3125 },
      { feature: "urban_mileage__std", family: "std", share: 0.25 },
      { feature: "night_urban_mileage", family: "slot_and_road", share: 0.0625 },
    ];
    const points = [
      { value: 3, logOdds: 0.1 },
      { value: null, logOdds: -0.2 },
    ];
    copy.report.mainEffects = copy.report.gains.map(({ feature }) => ({ feature, points })).reverse();
  });
  expect(gainByFamily).toEqual([
    { family: "std", features: 2, share: 0.5625 },
    { family: "static", features: 2, share: 0.4375 },
  ]);
  expect(mainEffects[0]).toMatchObject({ unit: "km", points: [{ value: 3, logOdds: 0.1 }], logOddsIfMissing: -0.2 });
});

test("bands stand in their natural order", () => {
  const natural = {
    history: ["1 to 3 months", "3 to 6 months", "6 to 12 months", "over 12 months"],
    vehicleType: ["class 2", "Class 10", "van", "not stated"],
    quarter: ["2024 Q4", "2025 Q1"],
  };
  const { actualAgainstExpected } = altered(({ breakdowns }) => {
    for (const [by, names] of Object.entries(natural))
      breakdowns[by] = names.toReversed().map((band) => ({ ...breakdowns[by][0], band }));
  });
  for (const [by, names] of Object.entries({ ...natural, decile: "1 2 3 4 5 6 7 8 9 10".split(" ") }))
    expect(actualAgainstExpected[by].map(({ band }) => band)).toEqual(names);
});

test("users' text stays text", () => {
  const [type, name] = ["<script>x</script>", '"><img src=x> &amp;'];
  const promotions = [{ promotedBy: name, promotedAt: new Date(0), isRollback: true }];
  const { text, all } = pageWith((copy) => (copy.breakdowns.vehicleType[0].band = type), { promotions });
  expect(all("script, img")).toEqual([]);
  expect(all("th")).toContain(type);
  expect(text).toContain("is no longer in use");
  expect(all("li")).toContain(`Brought back by ${name} on 1970-01-01 at 00:00:00 UTC`);
});

test("a flat model's page says that it is refused and flat", () => {
  const { text, all } = pageWith((copy) => {
    copy.objections = ["it does no better than a flat rate on held-out data"];
    copy.report.gains = [{ ...copy.report.gains[0], share: 0 }];
    copy.latestPeriod = null;
  });
  expect(all(".notice strong")).toEqual(["Not fit to promote.", "Simulated data.", "A flat model."]);
  expect(text).toContain("refused because it does no better than a flat rate");
  expect(text).toContain("no check on the latest period, because it or the time before it has too few claims");
  expect(all("h4")).toEqual([]);
});

test("figures that rest on few claims say so", () => {
  const withClaims = (count) =>
    pageWith((copy) => (copy.report.counts.heldOut.claims = copy.latestPeriod.claims.actual = count)).text;
  expect(withClaims(19)).toMatch(/only 19 held-out rows.*Too few rows had a claim for that AUC/);
  expect(withClaims(20)).not.toMatch(/Few claims\.|Too few rows/);
});

test("a same-window model is unfit, whatever its figures", async () => {
  const { version } = await site.json("train risk --labels same-window");
  const [, refused] = await Promise.all([
    site.run(`models report ${version} --out same.html`),
    refusal(site, `models promote ${version}`),
  ]);
  expect(refused).toMatch(/because its features and claims come from the same days/);
  const { text, all } = read(readFileSync(join(site.folder, "same.html"), "utf8"));
  expect(all(".notice strong")[0]).toBe("Not fit to promote.");
  expect(text).toContain("has never been promoted here");
  expect(text).toContain("same-window rows cannot be divided");
});

test("a page on real data and the paper's recipe warns of totals, and not of simulation", () => {
  const { text } = pageWith((copy) => {
    Object.assign(copy, { recipe: "paper", basis: "totals", simulated: false });
    copy.report.settings.balanced = true;
  });
  expect(text).toContain("Totals over the window, which make a short history look safe");
  expect(text).toContain("The set with the highest AUC is kept");
  expect(text).toContain("Each plot has its own scale");
  expect(text).not.toMatch(/simulated/i);
});
