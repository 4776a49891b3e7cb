import type { MiddlewareFn } from "type-graphql";
import { parseDay } from "../../common/calendar.js";

/** For a Date field of a report, whose days are already written out for its JSON. */
export const writtenDay: MiddlewareFn = async (_, next) => parseDay((await next()) as string);
