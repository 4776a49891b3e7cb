// The limits load this file too, perhaps before the schema does.
import "reflect-metadata";
import { ArgsType, Field, Int, ObjectType, type ClassType } from "type-graphql";
import type { z } from "zod";
import { UserError } from "../../common/errors.js";

export const DEFAULT_PAGE = 50;
export const LARGEST_PAGE = 1_000;

@ArgsType()
export class PageArgs {
  @Field(() => Int, { nullable: true, description: "How many: 50 by default, and 1,000 at most." })
  first?: number | null;

  @Field(() => String, { nullable: true, description: "The `endCursor` of the page before." })
  after?: string | null;
}

@ObjectType({ description: "Where a page ends." })
export class PageInfo {
  @Field(() => Boolean, { description: "Whether more follows." })
  hasNextPage!: boolean;

  @Field(() => String, { nullable: true, description: "The `after` of the next page. Null for an empty page." })
  endCursor!: string | null;
}

export interface Page<Node> {
  nodes: Node[];
  pageInfo: PageInfo;
}

/** The base of a connection type. */
export function pageOf<Node extends object>(node: ClassType<Node>): ClassType<Page<Node>> {
  @ObjectType()
  class PageType implements Page<Node> {
    @Field(() => [node], { description: "This page's items." })
    nodes!: Node[];

    @Field(() => PageInfo, { description: "How to get the next page." })
    pageInfo!: PageInfo;
  }
  return PageType;
}

export function pageSize(first: number | null | undefined): number {
  const count = first ?? DEFAULT_PAGE;
  if (count >= 0 && count <= LARGEST_PAGE) return count;
  throw new UserError(`first is ${count}; a page holds from 0 to ${LARGEST_PAGE} items.`);
}

/** A cursor is the JSON of its node's place in the order. */
export async function paginate<Node, Place>(
  { first, after }: PageArgs,
  order: { place: z.ZodType<Place>; placeOf: (node: Node) => Place },
  load: (count: number, after?: Place) => Promise<Node[]>,
): Promise<Page<Node>> {
  const count = pageSize(first);
  const found = await load(count + 1, after == null ? undefined : readCursor(after, order.place));
  const nodes = found.slice(0, count);
  const last = nodes.at(-1);
  const endCursor = last ? cursorOf(order.placeOf(last)) : null;
  return { nodes, pageInfo: { hasNextPage: found.length > count, endCursor } };
}

export function cursorOf(place: unknown): string {
  return Buffer.from(JSON.stringify(place)).toString("base64url");
}

export function readCursor<Place>(cursor: string, place: z.ZodType<Place>): Place {
  try {
    return place.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw new UserError("after is not a cursor of this list; pass the endCursor of the page before.");
  }
}
