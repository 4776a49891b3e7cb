import { GraphQLError } from "graphql";
import type { Store } from "../store/store.js";

let isBusy = false;

/**
 * For work on the whole book inside a request, of which a server does one piece at a time. Use the store that `work` is
 * given, whose statements have no time limit: `oneAtATime(store, (store) => promote(store, version, name))`.
 */
export async function oneAtATime<Result>(store: Store, work: (store: Store) => Promise<Result>): Promise<Result> {
  if (isBusy) {
    throw new GraphQLError("This server is already rating the whole book for another request; ask again later.", {
      extensions: { code: "BUSY" },
    });
  }
  isBusy = true;
  try {
    return await work(store.unlimited);
  } finally {
    isBusy = false;
  }
}
