// All that a typed client needs: gql.tada, which types each query by schema.graphql, and fetch.
import { initGraphQLTada, type TadaDocumentNode } from "gql.tada";
import { print } from "graphql";
import type { introspection } from "./graphql-env.js";

export const graphql = initGraphQLTada<{
  introspection: introspection;
  disableMasking: true;
  // Money stays text, so that no cent is lost to floating point.
  scalars: { ID: string; Date: string; DateTime: string; Decimal: string };
}>();

export type Client = <Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
) => Promise<Data>;

/** A `code` of the API's: a GraphQL error's, such as FORBIDDEN, or a `Problem`'s, such as EXPIRED. */
export class TeleriskError extends Error {
  readonly code: string;

  constructor({ code, message }: { code: string; message: string }) {
    super(message);
    this.code = code;
  }
}

/** `url` ends in /graphql. */
export function connect(url: string, token: string): Client {
  return async (document, variables) => {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
      body: JSON.stringify({ query: print(document), variables }),
      signal: AbortSignal.timeout(60_000),
    });
    const { data, errors } = (await response.json().catch(() => ({}))) as {
      data?: never;
      errors?: { message: string; extensions: { code: string } }[];
    };
    if (errors) throw new TeleriskError({ code: errors[0].extensions.code, message: errors[0].message });
    if (!data) throw new TeleriskError({ code: "UNAVAILABLE", message: `${url} answered ${response.status}.` });
    return data;
  };
}
