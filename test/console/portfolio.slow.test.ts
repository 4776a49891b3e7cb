import { afterAll, beforeAll, expect, test } from "vitest";
import { parseDay } from "../../src/common/calendar.js";
import { startDailyRescoring } from "../../src/jobs/daily-rescoring.js";
import { Schedule } from "../../src/pricing/schedule.js";
import { rescore, rescoreWithoutJob } from "../../src/workflows/rescore.js";
import { engineOn } from "../pricing/support.js";
import { sum } from "../support/driving.js";
import { FLEET_AS_OF, Installation } from "../support/installation.js";

let site, api, store;

beforeAll(async () => {
  site = await Installation.trained();
  [api, store] = await Promise.all([site.serve("serve --no-worker"), site.store()]);
});
afterAll(() => site.close());

const portfolio = async (fields) => (await api.data("pricing", `{ portfolio { ${fields} } }`)).portfolio;
const freshness = async () =>
  (await portfolio("freshness { isCurrent asOf scored unscored withOldPrices ofAnotherDay withNewData }")).freshness;
const enrol = (vehicles) =>
  api.data(
    "admin",
    "mutation ($vehicles: [VehicleInput!]!) { recordVehicles(input: { vehicles: $vehicles }) { stored } }",
    {
      vehicles: vehicles.map((vehicle) => ({ timeZone: "UTC", ...vehicle })),
    },
  );

/** Every page of a listing. */
async function list(options, first = 97) {
  const entries = [];
  for (let after = null, more = true; more;) {
    const { vehicles } = await portfolio(`vehicles(${options} first: ${first}, after: ${JSON.stringify(after)}) {
      nodes { id status probability factor premium isStale } pageInfo { hasNextPage endCursor } }`);
    entries.push(...vehicles.nodes);
    ({ endCursor: after, hasNextPage: more } = vehicles.pageInfo);
  }
  return entries;
}

test("before any scoring it lists the vehicles, and has no figures", async () => {
  expect(await freshness()).toMatchObject({ isCurrent: false, asOf: null, scored: 0, unscored: 400, withOldPrices: 0 });
  expect(await portfolio("probabilities { from } totals { statuses { status } meanProbability }")).toEqual({
    probabilities: [],
    totals: { statuses: [], meanProbability: null },
  });
  expect(await list("status: UNSCORED, orderBy: PROBABILITY,", 1_000)).toHaveLength(400);
});

test("its figures are those that each vehicle gives when it is asked", async () => {
  await rescore(store, await Schedule.load(store), { asOf: parseDay(FLEET_AS_OF), jobId: 0 });
  const book = await engineOn(api).book("factor premium basePremium notRated { code } steps { probability }");
  const enrolled = book.filter(({ notRated }) => notRated?.code !== "NOT_ENROLLED");
  const rated = book.filter(({ notRated }) => !notRated);
  expect(await list("")).toMatchObject(
    book.map((each) => ({
      id: each.id,
      status: each.notRated?.code ?? "RATED",
      ...(enrolled.includes(each) ? { factor: each.factor, premium: each.premium } : { factor: null, premium: null }),
    })),
  );

  const { totals, factors, probabilities } = await portfolio(
    "totals { premium basePremium meanProbability } factors { from to vehicles } probabilities { from to vehicles }",
  );
  expect(Number(totals.premium)).toBeCloseTo(sum(enrolled.map(({ premium }) => premium)), 2);
  expect(Number(totals.basePremium)).toBeCloseTo(sum(enrolled.map(({ basePremium }) => basePremium)), 2);
  const risks = (await list("status: RATED,", 1_000)).map(({ probability }) => probability);
  expect(totals.meanProbability).toBeCloseTo(sum(risks) / rated.length, 12);
  for (const [steps, values] of [
    [factors, rated.map(({ factor }) => Number(factor))],
    [probabilities, risks],
  ]) {
    expect(sum(steps.map(({ vehicles }) => vehicles))).toBe(rated.length);
    for (const { from, to, vehicles } of steps)
      expect(values.filter((value) => from <= value && value < to)).toHaveLength(vehicles);
  }
});

test.for(["probability", "factor", "premium"])(
  "pages by %s hold each vehicle once, and those without it last",
  async (figure) => {
    for (const sign of [1, -1]) {
      const entries = await list(`orderBy: ${figure.toUpperCase()}, descending: ${sign < 0},`);
      expect(new Set(entries.map(({ id }) => id)).size).toBe(entries.length);
      expect(entries).toHaveLength(400);
      const values = entries.map((entry) => (entry[figure] === null ? 1e9 : sign * entry[figure]));
      expect(values).toEqual(values.toSorted((a, b) => a - b));
      expect(values.at(-1)).toBe(1e9);
    }
  },
);

test("it says when its figures are for another day, lack vehicles, or have old prices", async () => {
  expect(await freshness()).toMatchObject({ isCurrent: false, asOf: FLEET_AS_OF, ofAnotherDay: 400 });
  await rescoreWithoutJob(store);
  expect(await freshness()).toMatchObject({ isCurrent: true, scored: 400, withNewData: 0 });

  await enrol([
    { vehicleId: "100%_new", policyholderId: "newcomer" },
    { vehicleId: "sim-1-000001", timeZone: "Asia/Tokyo" },
  ]);
  expect(await freshness()).toMatchObject({ isCurrent: false, unscored: 1, withNewData: 1, withOldPrices: 0 });
  await engineOn(api).activate({ passThrough: 0.2 });
  expect(await freshness()).toMatchObject({ isCurrent: false, withOldPrices: 400 });
  expect(await list('search: "000001",')).toMatchObject([{ isStale: true }]);
  await rescoreWithoutJob(store);
  expect(await freshness()).toMatchObject({ isCurrent: true, scored: 401 });
});

test("a search is for plain text in the id, or for a holder", async () => {
  const ids = async (search) =>
    (await list(`search: ${JSON.stringify(search)}, orderBy: PROBABILITY,`)).map(({ id }) => id);
  for (const search of ["%", "_", " NEW ", "newcomer"]) expect(await ids(search)).toEqual(["100%_new"]);
  expect(await ids("\\")).toEqual([]);
  for (const bad of ['search: "\\u0000"', 'after: "e30"']) {
    const { errors } = await api.ask("pricing", `{ portfolio { vehicles(${bad}) { nodes { id } } } }`);
    expect(errors[0].extensions.code).toBe("BAD_USER_INPUT");
  }
});

test("workers start one rescoring a day, and another when prices change", async () => {
  const startAndCount = async () => {
    await Promise.all([1, 2, 3].map(() => startDailyRescoring(store)));
    return (await site.sql("SELECT FROM jobs WHERE kind = 'rescoring'")).length;
  };
  expect([await startAndCount(), await startAndCount()]).toEqual([1, 1]);
  expect(await portfolio("rescoring { done total }")).toEqual({ rescoring: { done: 0, total: 401 } });
  await engineOn(api).rollBack();
  expect(await startAndCount()).toBe(2);
});

test("it is for staff, and anyone may ask who they are", async () => {
  for (const [who, viewer] of [
    ["customer:newcomer", { subject: "newcomer", roles: ["CUSTOMER"] }],
    ["ingest", { roles: ["INGEST"] }],
  ]) {
    expect((await api.ask(who, "{ portfolio { rescoring { done } } }")).errors[0].extensions.code).toBe("FORBIDDEN");
    expect(await api.data(who, "{ viewer { subject roles } }")).toMatchObject({ viewer });
  }
});
