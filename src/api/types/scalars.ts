import { GraphQLError, GraphQLScalarType, Kind } from "graphql";
import { formatDay, parseDay, type Day } from "../../common/calendar.js";

export { GraphQLDateTime as DateTimeScalar } from "graphql-scalars";

function readDay(value: unknown): Day {
  const day = typeof value === "string" ? parseDay(value) : null;
  if (day === null) throw new GraphQLError("A Date must be a real day, written as YYYY-MM-DD.");
  return day;
}

export const DateScalar = new GraphQLScalarType<Day, string>({
  name: "Date",
  description: "A calendar day, written as YYYY-MM-DD.",
  serialize: (day) => formatDay(day as Day),
  parseValue: readDay,
  parseLiteral: (node) => readDay(node.kind === Kind.STRING ? node.value : undefined),
});

function readDecimal(value: unknown): string {
  const text = typeof value === "number" ? String(value) : value;
  if (typeof text === "string" && /^-?\d{1,20}(\.\d{1,18})?$/.test(text)) return text;
  throw new GraphQLError('A Decimal must be plain digits with at most one point, such as "540.25".');
}

export const DecimalScalar = new GraphQLScalarType<string, string>({
  name: "Decimal",
  description: "An exact decimal, written as a string.",
  serialize: String,
  parseValue: readDecimal,
  parseLiteral: (node) => readDecimal("value" in node ? node.value : undefined),
});
