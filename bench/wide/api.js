// Times each query, each field of a vehicle and each mutation once, over HTTP.
import { getNamedType, isLeafType, isRequiredArgument, isUnionType } from "graphql";
import { WHOLE_BOOK } from "../../dist/api/limits/cost.js";
import { schema } from "../../dist/api/schema.js";
import { DAY_MS, formatDay, utcDayOf } from "../../dist/common/calendar.js";
import { show } from "./commands.js";
import { TAXI_DAYS, today, TRACED_DAYS } from "./inputs.js";

const ROWS = 1_000;

/** Every field that needs no argument, to this depth, without going back to a vehicle or over the whole book. */
function everything(type, depth) {
  if (isLeafType(type)) return "";
  if (isUnionType(type)) {
    const problem = type.getTypes().some(({ name }) => name === "Problem") ? "... on Problem { problem: code }" : "";
    return `{ __typename ... on ${type.getTypes()[0]} ${everything(type.getTypes()[0], depth)} ${problem} }`;
  }
  const fields = Object.values(type.getFields()).filter(({ name, type, args, extensions }) => {
    const inner = getNamedType(type);
    const isWanted = isLeafType(inner) || (depth > 0 && inner.name !== "Vehicle" && name !== "whatIf");
    return isWanted && !args.some(isRequiredArgument) && !(extensions.complexity >= WHOLE_BOOK);
  });
  return `{ __typename ${fields.map(({ name, type }) => `${name} ${everything(getNamedType(type), depth - 1)}`).join(" ")} }`;
}

/** As a GraphQL literal. */
const literal = (value) => JSON.stringify(value).replace(/"(\w+)":/g, "$1:");

export async function timeApi(url, token, ids) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
  const timed = new Set();

  /** `within` puts the field in a request. Gives the field's answer. */
  async function time(type, name, args = "", { within = (field) => `{ ${field} }`, label = "", variables } = {}) {
    const result = getNamedType(schema.getType(type).getFields()[name].type);
    const depth = ["Vehicle", "_Entity", "Model"].includes(result.name) || type === "Mutation" ? 0 : 2;
    const query = within(`answer: ${name}${args && `(${args})`} ${everything(result, depth)}`);
    const started = performance.now();
    const response = await fetch(url, { method: "POST", headers, body: JSON.stringify({ query, variables }) });
    const { data, errors } = await response.json();
    const answer = (data?.vehicle ?? data)?.answer;
    const note = errors?.[0].message ?? answer?.problem ?? (answer?.rejected ? `${answer.rejected} rejected` : "");
    show(`\`${type}.${name}\`${label}`, (performance.now() - started) / 1000, note);
    timed.add(`${type}.${name}`);
    return answer;
  }
  const mutate = (name, args) => time("Mutation", name, args, { within: (field) => `mutation { ${field} }` });
  function send(name, input, label) {
    const { type } = schema.getMutationType().getFields()[name].args[0];
    const within = (field) => `mutation ($input: ${type}) { ${field} }`;
    return time("Mutation", name, "input: $input", { within, variables: { input }, label });
  }
  const workingFields = (type) =>
    Object.values(schema.getType(type).getFields()).filter(
      (field) => type !== "Vehicle" || !isLeafType(getNamedType(field.type)),
    );

  const span = `from: "${formatDay(today - TAXI_DAYS)}", to: "${formatDay(today)}"`;
  const vehicleArgs = {
    riskHistory: span,
    safetyHistory: `${span}, everyDays: 30`,
    dailyAggregates: span,
    whatIf: "changes: [{ driving: 0.5 }]",
    trips: "first: 200",
    starExposure: `from: "${formatDay(today - TRACED_DAYS)}", to: "${formatDay(today - 1)}"`,
  };
  for (const id of [ids[2], "taxi", "commuter"]) {
    const within = (field) => `{ vehicle(id: "${id}") { ${field} } }`;
    for (const { name } of workingFields("Vehicle"))
      await time("Vehicle", name, vehicleArgs[name], { within, label: ` of ${id}` });
  }

  await timeRecords(send, ids);
  const quoteFor = (vehicleId) => ({ vehicleId, basePremium: "500", idempotencyKey: vehicleId });
  await send("issueQuotes", { quotes: ids.slice(0, ROWS).map(quoteFor) }, " of 1,000");
  const quote = await send("issueQuote", quoteFor(ids[ROWS]));
  await send("acceptQuote", { quoteId: quote.id, coverStartsOn: formatDay(today + 1) });
  const [startsAt, endsAt] = [900, 899].map((days) => new Date((today - days) * DAY_MS));
  const exclusion = await send("requestExclusion", { vehicleId: "taxi", startsAt, endsAt });
  await send("decideExclusion", { exclusionId: exclusion.id, grant: true });
  const plan = await send("draftPlan", { name: "Milder", passThrough: 0.3 });
  let job;
  for (const name of ["startTraining", "startRescoring", "startRebuilding", "startMonitoring"]) {
    job = await mutate(name);
    await mutate("cancelJob", `id: "${job.id}"`);
  }

  const { version } = await time("Query", "model");
  const queryArgs = {
    _entities: `representations: ${literal(ids.slice(0, ROWS).map((id) => ({ __typename: "Vehicle", id })))}`,
    vehiclesByIds: `ids: ${literal(ids.slice(0, ROWS))}`,
    crashScenarios: `scenarios: ${literal(["a", "b"].map((name) => ({ name, evidence: [] })))}`,
    compareModels: `candidate: "${version}"`,
    personalData: 'vehicleId: "taxi"',
    roadSegments: 'road: "sim-1-road-1"',
    ...Object.fromEntries(
      Object.entries({
        vehicle: "taxi",
        job: job.id,
        plan: plan.id,
        tryPlan: plan.id,
        quote: quote.id,
        roadSegment: "sim-1-road-1-1",
      }).map(([name, id]) => [name, `id: "${id}"`]),
    ),
  };
  for (const { name } of workingFields("Query")) if (name !== "model") await time("Query", name, queryArgs[name]);

  await mutate("activatePlan", `id: "${plan.id}"`);
  await mutate("rollBackPlan");
  await mutate("rollBackModel", "kind: RISK");
  await mutate("promoteModel", `version: "${version}"`);
  await mutate("setPositionRetention", "days: 300");
  await send("eraseVehicle", { vehicleId: "taxi" });
  const missed = workingFields("Mutation").filter(({ name }) => !timed.has(`Mutation.${name}`));
  if (missed.length > 0) throw new Error(`These were not timed: ${missed.map(({ name }) => name).join(", ")}.`);
}

/** Each kind of record: one for the taxi, 1,000 for it, and one for each of 1,000 vehicles. */
async function timeRecords(send, ids) {
  const start = (today - 20) * DAY_MS;
  const kinds = {
    Trips: (at) => ({ startedAt: new Date(at), endedAt: new Date(at + 900), distanceKm: 0.01 }),
    Points: (at, row) => ({ recordedAt: new Date(at), latitude: 45 + row / 1e4, longitude: 9 }),
    Events: (at) => ({ occurredAt: new Date(at), type: "harsh_braking" }),
    ObdSamples: (at, row) => ({ recordedAt: new Date(at), speedKmh: 40 + (row % 7) }),
    Claims: (at) => ({ claimId: `c${at}`, occurredOn: formatDay(utcDayOf(at)) }),
    Vehicles: () => ({ timeZone: "UTC", vehicleType: "van" }),
  };
  const shapes = {
    "one for the taxi": ["taxi"],
    "1,000 for the taxi": Array(ROWS).fill("taxi"),
    "one each for 1,000": ids.slice(0, ROWS),
  };
  for (const [kind, recordOf] of Object.entries(kinds)) {
    for (const [day, [shape, vehicles]] of Object.entries(shapes).entries()) {
      const idOf = (id, row) => (kind === "Vehicles" ? `new-${day}-${row}` : id);
      const rows = vehicles.map((id, row) => ({
        vehicleId: idOf(id, row),
        ...recordOf(start + day * DAY_MS + 1000 * row, row),
      }));
      await send(`record${kind}`, { [kind.replace("Obd", "").toLowerCase()]: rows }, `, ${shape}`);
    }
  }
}
