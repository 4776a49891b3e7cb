import { isDeepStrictEqual } from "node:util";
import { isPlainName } from "../../common/text.js";
import { tileAt, xOf, yOf } from "../../roads/grid.js";
import type { Prisma } from "../../store/generated/client.js";
import type { Database, Transaction } from "../../store/store.js";
import { ROAD_USERS, starsField, type Segment } from "./segment.js";

/** What a row says of a segment. A field that is absent stays as it is, and null empties it. */
export interface Amendment extends Partial<Omit<Segment, "key" | "tile" | "attributes">> {
  id: string;
  road: string;
  attributes: Record<string, number | null>;
}

type Unsaved = Omit<Segment, "key"> & { key?: number };

const PAGE_ROWS = 5_000;

const BLANK = {
  ...{ section: null, distanceKm: null, simulated: false, tile: null },
  ...{ startLatitude: null, startLongitude: null, endLatitude: null, endLongitude: null },
  ...{ carStars: null, motorcycleStars: null, pedestrianStars: null, bicycleStars: null },
};

export async function findSegments({ prisma }: Database, query: Prisma.RoadSegmentFindManyArgs): Promise<Segment[]> {
  return (await prisma.roadSegment.findMany(query)) as Segment[];
}

export async function findSegment(database: Database, id: string): Promise<Segment | null> {
  return isPlainName(id) ? ((await findSegments(database, { where: { id } })).at(0) ?? null) : null;
}

/** In the order in which they were first imported, road by road. */
export async function listSegments(database: Database, count: number, after = 0, road?: string): Promise<Segment[]> {
  if (road !== undefined && !isPlainName(road)) return [];
  return findSegments(database, { where: { road, key: { gt: after } }, orderBy: { key: "asc" }, take: count });
}

/** Those that have stars for any road user. */
export async function* ratedSegments(database: Database): AsyncGenerator<Segment> {
  const isRated = ROAD_USERS.map((user) => ({ [starsField(user)]: { not: null } }));
  for (let after: number | undefined = 0; after !== undefined;) {
    const where: Prisma.RoadSegmentWhereInput = { key: { gt: after }, OR: isRated };
    const page = await findSegments(database, { where, orderBy: { key: "asc" }, take: PAGE_ROWS });
    yield* page;
    after = page.at(-1)?.key;
  }
}

/** Gives how many segments changed, or in a dry run would. */
export async function amendSegments(
  transaction: Transaction,
  amendments: readonly Amendment[],
  dryRun: boolean,
): Promise<number> {
  const { prisma, sql } = transaction;
  // Two imports at once would each amend what they had read before the other wrote. Readers are not held up.
  await sql.query("LOCK TABLE road_segments IN SHARE ROW EXCLUSIVE MODE");
  const found = await findSegments(transaction, { where: { id: { in: amendments.map(({ id }) => id) } } });
  const stored = new Map<string, Unsaved>(found.map((segment) => [segment.id, segment]));
  const amended = new Map<string, Unsaved>();
  for (const amendment of amendments) {
    amended.set(amendment.id, amend(amended.get(amendment.id) ?? stored.get(amendment.id), amendment));
  }
  const changed = [...amended.values()].filter((segment) => !isDeepStrictEqual(segment, stored.get(segment.id)));
  if (dryRun) return changed.length;
  // A corrected segment goes back under its old key, and so keeps its place along the road.
  await prisma.roadSegment.deleteMany({ where: { key: { in: changed.flatMap(({ key }) => key ?? []) } } });
  await prisma.roadSegment.createMany({ data: changed });
  return changed.length;
}

function amend(before: Unsaved | undefined, amendment: Amendment): Unsaved {
  const codes = Object.entries({ ...before?.attributes, ...amendment.attributes });
  const attributes = Object.fromEntries(codes.filter((entry): entry is [string, number] => entry[1] != null));
  const segment: Unsaved = { ...BLANK, ...before, ...amendment, attributes };
  const { startLatitude: latitude, startLongitude: longitude } = segment;
  return { ...segment, tile: latitude === null || longitude === null ? null : tileAt(xOf(longitude), yOf(latitude)) };
}
