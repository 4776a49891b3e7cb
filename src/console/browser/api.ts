import type { TadaDocumentNode } from "gql.tada";
import { print } from "graphql";
import { session, signOut } from "./session.js";

export class Failure extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

interface Answer<Data> {
  data?: Data;
  errors?: { message: string; extensions?: { code?: string } }[];
}

export function failureOf(error: unknown): Failure {
  return error instanceof Failure ? error : new Failure(String(error));
}

/** Any error fails the whole request, so that a missing figure is never shown as an empty one. */
export async function request<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: NoInfer<Variables>,
  signal?: AbortSignal,
): Promise<Data> {
  const { token } = session.value;
  const response = await fetch("graphql", {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
    body: JSON.stringify({ query: print(document), variables }),
    signal,
  }).catch(() => {
    throw new Failure("The server cannot be reached. Check your connection.");
  });
  if (response.status === 401 && token === session.value.token) signOut(true);
  const { data, errors } = (await response.json().catch(() => ({}))) as Answer<Data>;
  if (errors) throw new Failure(errors[0].message, errors[0].extensions?.code);
  if (!data) throw new Failure(`The server answered with status ${response.status}, and no data.`);
  return data;
}

type Problem = { __typename: "Problem"; message: string };

/** For a mutation whose `Problem` is shown like any other failure. */
export function unlessProblem<Result extends { __typename: string }>(result: Result): Exclude<Result, Problem> {
  if (result.__typename === "Problem") throw new Failure((result as Result & Problem).message);
  return result as Exclude<Result, Problem>;
}
