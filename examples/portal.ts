// A portal's calls for a signed-in policyholder, with that person's own `customer` token.
import { graphql, TeleriskError, type Client } from "./client.js";

// No id is needed: a customer's token sees only that customer's vehicles.
const OVERVIEW = graphql(`
  query Overview {
    vehicles(first: 20) {
      nodes {
        id
        premiumAdjustment(atRenewal: true) {
          premium
          notRated {
            message
          }
        }
        safetyScore {
          __typename
          ... on SafetyScore {
            score
            bestChange {
              advice
            }
          }
        }
        trips(first: 5) {
          nodes {
            startedAt
            endedAt
            distanceKm
          }
        }
      }
    }
  }
`);

const DISOWN = graphql(`
  mutation NotDriving($input: RequestExclusionInput!) {
    requestExclusion(input: $input) {
      __typename
      ... on Exclusion {
        status
      }
      ... on Problem {
        code
        message
      }
    }
  }
`);

export interface Trip {
  startedAt: string;
  endedAt: string;
  distanceKm: number;
}

export interface Overview {
  vehicleId: string;
  premium: string | null;
  /** Why driving does not move the premium, if it does not. */
  notice: string | null;
  score: number | null;
  advice: string | null;
  trips: Trip[];
}

export async function overview(client: Client): Promise<Overview[]> {
  const { vehicles } = await client(OVERVIEW, {});
  return vehicles.nodes.map(({ id, premiumAdjustment, safetyScore, trips }) => {
    const safety = safetyScore.__typename === "SafetyScore" ? safetyScore : null;
    return {
      vehicleId: id,
      premium: premiumAdjustment.premium,
      notice: premiumAdjustment.notRated?.message ?? null,
      score: safety?.score ?? null,
      advice: safety?.bestChange?.advice ?? null,
      trips: trips?.nodes ?? [],
    };
  });
}

/** "I was not driving". The trip counts until an underwriter grants it. Asking again tells how it stands. */
export async function disownTrip(
  client: Client,
  vehicleId: string,
  trip: Trip,
  reason: string,
): Promise<"REQUESTED" | "GRANTED" | "REFUSED"> {
  const input = { vehicleId, startsAt: trip.startedAt, endsAt: trip.endedAt, reason };
  const { requestExclusion: result } = await client(DISOWN, { input });
  if (result.__typename === "Problem") throw new TeleriskError(result);
  return result.status;
}
