import { z } from "zod";

/** The order of a list that is paged by falling serial numbers. */
export const NEWEST_FIRST = { place: z.int32(), placeOf: ({ id }: { id: number }): number => id };
