import { DAY_MS } from "../common/calendar.js";
import { UserError } from "../common/errors.js";
import { Problem, ProblemCode } from "../common/problem.js";
import { Zone } from "../common/zone.js";
import { lockVehicles } from "../fleet/find-vehicles.js";
import { raiseDataVersions } from "../fleet/save-vehicles.js";
import { enrolmentOn, type Vehicle } from "../fleet/vehicle.js";
import type { Exclusion } from "../store/generated/client.js";
import type { Database, Store } from "../store/store.js";
import { revise } from "./revise.js";
import { LONGEST_TRIP_MS, widened, type Span } from "./trip.js";

export type { Exclusion };

const LONGEST_DAYS = 92;
const LONGEST_REASON = 1_000;

/** Asking twice for the same span gives the same exclusion. It changes nothing until it is granted. */
export async function requestExclusion(
  { prisma }: Database,
  vehicle: Vehicle,
  span: Span,
  reason: string | null,
): Promise<Exclusion | Problem> {
  if (span.to <= span.from) throw new UserError("An exclusion must end after it starts.");
  if (span.to > Date.now()) throw new UserError("An exclusion cannot end in the future; ask once the time has passed.");
  if (span.to - span.from > LONGEST_DAYS * DAY_MS) {
    throw new UserError(`An exclusion may last ${LONGEST_DAYS} days at most; ask for several.`);
  }
  if (reason && (reason.length > LONGEST_REASON || /[\0\p{Cs}]/u.test(reason))) {
    throw new UserError(`The reason must be plain text of at most ${LONGEST_REASON} characters.`);
  }
  const [first, last] = [span.from, span.to].map((instant) =>
    enrolmentOn(vehicle, Zone.named(vehicle.timeZone).dayOf(instant)),
  );
  if (!first || first !== last)
    return new Problem(ProblemCode.NOT_ENROLLED, "The span is not within one enrolment of the caller's.");
  const identity = { vehicleKey: vehicle.key, startsAt: new Date(span.from), endsAt: new Date(span.to) };
  await prisma.exclusion.createMany({ data: [{ ...identity, reason }], skipDuplicates: true });
  return prisma.exclusion.findUniqueOrThrow({ where: { vehicleKey_startsAt_endsAt: identity } });
}

/** Oldest first, as their ids are. */
export function waitingExclusions({ prisma }: Database, count: number, afterId?: string): Promise<Exclusion[]> {
  return prisma.exclusion.findMany({
    where: { status: "requested", id: { gt: afterId } },
    orderBy: { id: "asc" },
    take: count,
  });
}

/** A decision may be reversed. */
export async function decideExclusion(
  store: Store,
  id: string,
  grant: boolean,
  decidedBy: string,
): Promise<Exclusion | Problem> {
  const isUuid = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(id);
  const found = isUuid ? await store.prisma.exclusion.findUnique({ where: { id }, include: { vehicle: true } }) : null;
  if (!found) return new Problem(ProblemCode.NOT_FOUND, "There is no such exclusion.");
  return store.transaction(async (transaction) => {
    const [vehicle] = (await lockVehicles(transaction, [found.vehicle.id])).values();
    const data = { status: grant ? "granted" : "refused", decidedBy, decidedAt: new Date() } as const;
    const exclusion = await transaction.prisma.exclusion.update({ where: { id }, data });
    const span = widened({ from: +exclusion.startsAt, to: +exclusion.endsAt }, LONGEST_TRIP_MS / 2);
    await revise(transaction, [{ vehicle, span }]);
    // Even with no trips yet, so that those to come are checked against it.
    await raiseDataVersions(transaction, [vehicle]);
    return exclusion;
  });
}
