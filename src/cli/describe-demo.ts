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
  const link = (path: string, role: Role): string => `${url}/console#/${path}?token=${tokens[role]}`;
  const links = {
    portfolio: link("portfolio", "underwriter"),
    vehicle: link(`vehicles/${encodeURIComponent(vehicleId)}`, "underwriter"),
    severity: link("severity", "underwriter"),
    models: link("models", "admin"),
    plans: link("plans", "admin"),
    driver: link("driver", "customer"),
  };
  const text = `Serving ${counted(vehicles, "simulated vehicle")} at ${url}/graphql
Their risk is exaggerated, so that so small a fleet has something to learn.
The network behind crashSeverity is fitted on simulated crashes too.

Open the console. Each link signs you in:

The portfolio, as an underwriter
${links.portfolio}

A vehicle
${links.vehicle}

Crash severity
${links.severity}

Models, as an admin
${links.models}

Rating plans
${links.plans}

The driver's page, as a customer
${links.driver}

Or paste this into another terminal:

curl -s ${url}/graphql -H 'content-type: application/json' -H 'authorization: Bearer ${tokens.pricing}' -d '${JSON.stringify({ query })}'

Or open the query explorer, signed in as an underwriter:

${url}/explorer#token=${tokens.underwriter}

Tokens, good for a day (the customer holds ${vehicleId}):

${Object.entries(tokens)
  .map(([role, token]) => `${role.padEnd(12)}${token}`)
  .join("\n")}

Other commands work on this fleet with TELERISK_HOME=${home}. Ctrl-C stops the server.`;
  return { json: { url: `${url}/graphql`, simulated: true, home, query, tokens, links }, text };
}
