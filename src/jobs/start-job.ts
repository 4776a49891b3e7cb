import { randomUUID } from "node:crypto";
import { UserError } from "../common/errors.js";
import { currentScheduleId } from "../pricing/schedule.js";
import type { Database, Store } from "../store/store.js";
import { findJob } from "./find-jobs.js";
import { VEHICLES_PER_PART, type Job, type JobKind, type JobOptions } from "./job.js";
import { enqueue, prepareQueue } from "./queue.js";

interface Range {
  afterId: string;
  lastId: string | null;
  total: number;
}

const MOST_PARTS = 1_000;
const LIMITS = { seed: [0, 2 ** 31 - 1], threads: [1, 256], vehiclesPerPart: [1, 2 ** 31 - 1] };
const WHOLE_BOOK = { afterId: "", lastId: null, total: 0 };

/** Queues a job. If one was already made for the same `occasion`, it gives that one. */
export async function startJob<Kind extends JobKind>(
  store: Store,
  kind: Kind,
  given: JobOptions[Kind],
  requestedBy: string,
  occasion?: string,
): Promise<Job> {
  const options = checked(given);
  // Chosen now, so that a promotion meanwhile cannot leave the book scored by two models.
  const schedule = kind === "rescoring" ? { scheduleId: await currentScheduleId(store) } : {};
  const isSplit = kind === "rescoring" || kind === "rebuilding";
  const ranges = isSplit ? await splitBook(store, options.vehiclesPerPart ?? VEHICLES_PER_PART) : [WHOLE_BOOK];

  await prepareQueue(store);
  return store.transaction(async (transaction) => {
    const { job, jobPart } = transaction.prisma;
    const data = [{ kind, options: { ...options, ...schedule }, requestedBy, occasion }];
    const [made] = await job.createManyAndReturn({ data, skipDuplicates: true });
    if (made) {
      const parts = ranges.map((range) => ({ ...range, id: randomUUID(), jobId: made.id }));
      await jobPart.createMany({ data: parts });
      await enqueue(
        transaction,
        parts.map(({ id }) => id),
      );
    }
    return (await findJob(transaction, (made ?? (await job.findUniqueOrThrow({ where: { occasion } }))).id))!;
  });
}

/** Without its nulls, which in GraphQL ask for the default. */
function checked(given: object): Partial<Record<keyof typeof LIMITS, number>> {
  const options = Object.fromEntries(Object.entries(given).filter(([, value]) => value != null)) as Record<
    string,
    number
  >;
  for (const [name, [lowest, highest]] of Object.entries(LIMITS)) {
    if (options[name] < lowest || options[name] > highest)
      throw new UserError(`${name} is ${options[name]}; it must be from ${lowest} to ${highest}.`);
  }
  return options;
}

/** The ranges touch, and the outer two are open, so a vehicle that is added meanwhile falls in exactly one. */
async function splitBook({ prisma, sql }: Database, vehiclesPerPart: number): Promise<Range[]> {
  const size = Math.max(vehiclesPerPart, Math.ceil((await prisma.vehicle.count()) / MOST_PARTS));
  const { rows } = await sql.query<{ last: string; total: number }>(
    `SELECT max(id) AS last, count(*)::int AS total
     FROM (SELECT id, (row_number() OVER (ORDER BY id) - 1) / $1 AS part FROM vehicles) AS numbered
     GROUP BY part ORDER BY part`,
    [size],
  );
  if (rows.length === 0) return [WHOLE_BOOK];
  return rows.map(({ last, total }, index) => ({
    afterId: rows[index - 1]?.last ?? "",
    lastId: index < rows.length - 1 ? last : null,
    total,
  }));
}
