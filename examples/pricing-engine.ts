// A pricing engine's renewal run, with a `pricing` token: quote the policies, then bind those that are accepted.
import type { ResultOf } from "gql.tada";
import { graphql, TeleriskError, type Client } from "./client.js";

const OFFER = graphql(`
  fragment Offer on Quote {
    id
    factor
    premium
    expiresAt
    notRated {
      code
    }
    reasons {
      text
    }
  }
`);

const ISSUE = graphql(
  `
    mutation QuoteRenewals($quotes: [IssueQuoteInput!]!) {
      issueQuotes(input: { quotes: $quotes }) {
        __typename
        ...Offer
        ... on Problem {
          code
          message
        }
      }
    }
  `,
  [OFFER],
);

const ACCEPT = graphql(`
  mutation Bind($input: AcceptQuoteInput!) {
    acceptQuote(input: $input) {
      __typename
      ... on Quote {
        premium
        acceptance {
          coverEndsOn
        }
      }
      ... on Problem {
        code
        message
      }
    }
  }
`);

export interface Renewal {
  vehicleId: string;
  basePremium: string;
  /** The first day of the new term. */
  renewsOn: string;
}

export type Quoted = { renewal: Renewal } & ({ offer: ResultOf<typeof OFFER> } | { refusal: TeleriskError });

const LARGEST_BATCH = 1_000;

/** Each key names the policy and its term, so a run that broke off is simply run again, and gets the same quotes. */
export async function quoteRenewals(client: Client, renewals: Renewal[]): Promise<Quoted[]> {
  const quoted: Quoted[] = [];
  for (let start = 0; start < renewals.length; start += LARGEST_BATCH) {
    const batch = renewals.slice(start, start + LARGEST_BATCH);
    const quotes = batch.map(({ vehicleId, basePremium, renewsOn }) => ({
      vehicleId,
      basePremium,
      idempotencyKey: `renewal ${renewsOn} ${vehicleId}`,
    }));
    const { issueQuotes: results } = await client(ISSUE, { quotes });
    results.forEach((result, index) => {
      const renewal = batch[index];
      quoted.push(
        result.__typename === "Quote" ? { renewal, offer: result } : { renewal, refusal: new TeleriskError(result) },
      );
    });
  }
  return quoted;
}

/** When the customer says yes. It is safe to repeat. */
export async function bind(
  client: Client,
  quoteId: string,
  coverStartsOn: string,
): Promise<{ premium: string; coverEndsOn: string }> {
  const { acceptQuote: result } = await client(ACCEPT, { input: { quoteId, coverStartsOn } });
  if (result.__typename === "Problem") throw new TeleriskError(result);
  return { premium: result.premium, coverEndsOn: result.acceptance!.coverEndsOn };
}
