import { FLEET_AS_OF } from "../support/installation.js";

export const QUOTE = `... on Problem { code message } ... on Quote {
  id factor premium basePremium asOf issuedAt expiresAt simulated vehicle { id } model { version } plan { id } notRated { code }
  caps { kind from to } reasons { feature text } acceptance { coverStartsOn coverEndsOn } renews { id } }`;

export const today = () => new Date().toISOString().slice(0, 10);

/** The calls of a pricing engine, on a server from `Installation.serve`. */
export function engineOn(api) {
  const mutate = async (who, name, type, input, fields) =>
    (await api.data(who, `mutation ($input: ${type}!) { ${name}(input: $input) { ${fields} } }`, { input }))[name];
  let keys = 0;
  const request = (vehicleId, more) => ({
    vehicleId,
    basePremium: "500",
    asOf: FLEET_AS_OF,
    idempotencyKey: `key-${keys++}`,
    ...more,
  });
  const draft = async (plan) =>
    (await mutate("pricing", "draftPlan", "DraftPlanInput", { name: "A plan", startsOn: "2020-01-01", ...plan }, "id"))
      .id;
  return {
    request,
    draft,
    quote: (vehicleId, more = {}, who = "admin") =>
      mutate(who, "issueQuote", "IssueQuoteInput", request(vehicleId, more), QUOTE),
    quotes: (quotes, fields = QUOTE) => mutate("admin", "issueQuotes", "IssueQuotesInput", { quotes }, fields),
    accept: (quoteId, coverStartsOn) =>
      mutate("pricing", "acceptQuote", "AcceptQuoteInput", { quoteId, coverStartsOn }, QUOTE),
    erase: (vehicleId) =>
      mutate(
        "admin",
        "eraseVehicle",
        "EraseVehicleInput",
        { vehicleId },
        "... on Erasure { erasedAt } ... on Problem { code message }",
      ),
    async activate(plan) {
      const id = await draft(plan);
      await api.data("admin", `mutation { activatePlan(id: ${id}) { id } }`);
      return id;
    },
    rollBack: () => api.data("admin", "mutation { rollBackPlan { id status } }"),
    /** Every vehicle's adjustment, with its id. */
    async book(fields = "factor", asOf = FLEET_AS_OF) {
      const query = `{ vehicles(first: 1000) { nodes { id premiumAdjustment(asOf: "${asOf}") { ${fields} } } } }`;
      return (await api.data("pricing", query)).vehicles.nodes.map(({ id, premiumAdjustment }) => ({
        id,
        ...premiumAdjustment,
      }));
    },
  };
}

/** For the network that `severityOf` trains. */
export const SEVERITY = {
  costs: [
    { state: "damage_only", cost: 2_000 },
    { state: "injury", cost: 30_000 },
  ],
  darkness: { factor: "lighting", light: "daylight", dark: "dark_unlit" },
  road: { factor: "road_class", urban: "urban", extraurban: "rural", highway: "highway" },
  speed: {
    factor: "speed_limit",
    bands: [
      { fromKmh: 0, state: "50" },
      { fromKmh: 45, state: "90" },
      { fromKmh: 85, state: "130" },
    ],
  },
};

/** Stores a network of simulated crashes, and gives its version. */
export async function severityOf(site, baseRate) {
  const { writeCrashes } = await import("../../src/simulate/write-fleet.js");
  const { trainSeverity } = await import("../../src/severity/training/train-severity.js");
  await writeCrashes(4_000, 1, site.folder);
  const options = { target: "worst_injury", damageOnly: "none", structure: ["paper"], baseRate };
  return (await trainSeverity(await site.store(), `${site.folder}/crashes.csv`, options)).version;
}
