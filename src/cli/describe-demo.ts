import type { Role } from "../api/auth/roles.js";
import { counted } from "../common/text.js";
import type { Output } from "./action.js";

interface Demo {
  url: string;
  home: string;
  vehicles: number;
  vehicleId: string;
  tokens: Record<Role, string>;
}

export function describeDemo({ url, home, vehicles, vehicleId, tokens }: Demo): Output {
  const query =
    `{ vehicle(id: "${vehicleId}") { risk { ... on RiskAssessment { probability attributions(first: 3) { label logOdds } } } ` +
    "premiumAdjustment { factor premium } } }";
  const text = `Serving ${counted(vehicles, "simulated vehicle")} at ${url}/graphql
Their risk is exaggerated, so that so small a fleet has something to learn.
The network behind crashSeverity is fitted on simulated crashes too.

Paste this into another terminal:

curl -s ${url}/graphql -H 'content-type: application/json' -H 'authorization: Bearer ${tokens.pricing}' -d '${JSON.stringify({ query })}'

Or open the query explorer, signed in as an underwriter:

${url}/explorer#token=${tokens.underwriter}

Tokens, good for a day (the customer holds ${vehicleId}):

${Object.entries(tokens)
  .map(([role, token]) => `${role.padEnd(12)}${token}`)
  .join("\n")}

Other commands work on this fleet with TELERISK_HOME=${home}. Ctrl-C stops the server.`;
  return { json: { url: `${url}/graphql`, simulated: true, home, query, tokens }, text };
}
