import * as gql from "graphql";
import { parseDay } from "../../common/calendar.js";
import { pastLimit } from "../refusal.js";
import { DEFAULT_PAGE, LARGEST_PAGE } from "../types/pagination.js";

/** As they were sent, so of any type. Execution refuses the wrong ones. */
export type Variables = Record<string, unknown>;

interface Size {
  /** How many items the field gives, if its arguments tell. */
  items: number | undefined;
  /** How many rows it is given. */
  inputs: number;
}

const LONGEST_RANGE_DAYS = 36_600;
/** A longer range asks for all that there is, and no vehicle has more. */
const LONGEST_RECORD_DAYS = 3_660;

/** Reads a field's size from its arguments: `first`, or the days `from` and `to`, or the length of a list. */
export function sizeOf(field: gql.GraphQLField<unknown, unknown>, node: gql.FieldNode): (variables: Variables) => Size {
  const reader = (name: string): ((variables: Variables) => unknown) | undefined => {
    const argument = field.args.find((each) => each.name === name);
    const given = node.arguments?.find((each) => each.name.value === name)?.value;
    return argument && ((variables) => (given && gql.valueFromASTUntyped(given, variables)) ?? argument.defaultValue);
  };
  const [first, from, to, everyDays] = ["first", "from", "to", "everyDays"].map(reader);
  const lists = field.args.filter(({ type }) => mayHoldRows(type)).map(({ name }) => reader(name)!);
  const isList = gql.isListType(gql.getNullableType(field.type));

  return (variables) => {
    const rows = lists.reduce((total, read) => total + rowsIn(read(variables)), 0);
    const days = from && to && daysBetween(from(variables), to(variables));
    const asked = first?.(variables);
    let items = isList && rows > 0 ? rows : undefined;
    if (typeof asked === "number") items = Math.max(0, Math.min(asked, LARGEST_PAGE));
    else if (first && !isList) items = DEFAULT_PAGE;
    else if (days && isList)
      items = Math.ceil(Math.min(days / Math.max(1, Number(everyDays?.(variables)) || 1), LONGEST_RECORD_DAYS));
    return { items, inputs: rows };
  };
}

/** A list of enums is a filter, and says nothing of size. */
function mayHoldRows(type: gql.GraphQLInputType): boolean {
  const named = gql.getNamedType(type);
  return gql.isInputObjectType(named) || (gql.isListType(gql.getNullableType(type)) && !gql.isEnumType(named));
}

/** Of a list, or of the lists directly within an input object. */
function rowsIn(value: unknown): number {
  if (Array.isArray(value)) return value.length;
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce<number>((total, part) => total + (Array.isArray(part) ? part.length : 0), 0);
}

function daysBetween(from: unknown, to: unknown): number | undefined {
  const [first, last] = [from, to].map((end) => (typeof end === "string" ? parseDay(end.slice(0, 10)) : null));
  if (first === null || last === null || last < first) return undefined;
  if (last - first >= LONGEST_RANGE_DAYS)
    throw pastLimit('The days from "from" to "to" may be', LONGEST_RANGE_DAYS, "ask for a shorter range");
  return last - first + 1;
}
