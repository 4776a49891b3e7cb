import type { Store, Transaction } from "../store/store.js";
import { briefTransaction } from "./attempts.js";

export class LeaseLost extends Error {}

type Delegates = Record<string, Record<string, (args: unknown) => Promise<unknown>>>;

/**
 * The store, for work that may lose its right to write at any moment. Transactions, and Prisma's writes outside them,
 * commit only if `mayCommit`, their last step, says so. Plain SQL outside a transaction must only read.
 */
export function fencedStore(store: Store, mayCommit: (transaction: Transaction) => Promise<boolean>): Store {
  const transaction: Store["transaction"] = (work) =>
    briefTransaction(store, async (transaction) => {
      const result = await work(transaction);
      if (await mayCommit(transaction)) return result;
      throw new LeaseLost();
    });
  const prisma = store.prisma.$extends({
    query: {
      $allModels: {
        $allOperations: ({ model, operation, args, query }) =>
          /^(create|update|upsert|delete)/.test(operation)
            ? transaction(({ prisma }) => (prisma as unknown as Delegates)[model][operation](args))
            : query(args),
      },
    },
  });
  return Object.assign(Object.create(store) as Store, { transaction, prisma });
}

/** The lock keeps the lease from being taken away between this answer and the commit. */
export async function holdsLease({ sql }: Transaction, lease: string): Promise<boolean> {
  return (await sql.query("SELECT FROM job_parts WHERE lease = $1 FOR SHARE", [lease])).rowCount === 1;
}
