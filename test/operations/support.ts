import { once } from "node:events";
import { createServer } from "node:http";
import * as gql from "graphql";
import { onTestFinished } from "vitest";
import { FLEET_AS_OF } from "../support/installation.js";

export const idOf = (number) => `sim-1-${String(number).padStart(6, "0")}`;

export const PRICE = `risk(asOf: "${FLEET_AS_OF}") {
    ... on RiskAssessment { probability model { version } attributions(first: 5) { feature logOdds } } ... on Problem { code } }
  premiumAdjustment(asOf: "${FLEET_AS_OF}") { factor premium }`;

export const PRICES = `query ($ids: [ID!]!) { vehiclesByIds(ids: $ids) { id ${PRICE} } }`;

/** A stand-in for another service, on loopback until the test ends. Gives its URL. */
export async function standIn(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export async function outcomeOf(responding) {
  const response = await responding;
  const { errors } = await response.json();
  return { status: response.status, code: errors?.[0].extensions.code, message: errors?.[0].message };
}

const ARGUMENTS = { asOf: `"${FLEET_AS_OF}"`, from: '"2025-12-01"', to: '"2025-12-31"' };

/** A selection of every field that needs no more than dates, down to `depth`. It grows with the schema. */
export function everyFieldOf(type, depth) {
  if (gql.isUnionType(type))
    return `{ __typename ${type
      .getTypes()
      .map((member) => `... on ${member} ${everyFieldOf(member, depth)}`)
      .join(" ")} }`;
  const fields = Object.values(type.getFields()).flatMap(({ name, args, type }) => {
    const named = gql.getNamedType(type);
    const given = args.filter((each) => each.name === "asOf" || gql.isRequiredArgument(each));
    if (given.some((each) => !ARGUMENTS[each.name] || !/^Date!?$/.test(each.type))) return [];
    const call = given.length > 0 ? `${name}(${given.map((each) => `${each.name}: ${ARGUMENTS[each.name]}`)})` : name;
    if (gql.isLeafType(named)) return call;
    return depth > 0 && named.name !== "Vehicle"
      ? `${call} ${named.name === "Model" ? "{ version }" : everyFieldOf(named, depth - 1)}`
      : [];
  });
  return `{ __typename ${fields.join(" ")} }`;
}
