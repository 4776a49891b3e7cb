import { UserError } from "../common/errors.js";
import { sum, type Range } from "./arithmetic.js";

export interface Feature {
  name: string;
  categories?: string[];
  /** Risk never falls (1) or never rises (-1) as this number grows, the others held. */
  monotone?: 1 | -1;
}

/** What became of each row. */
export interface Outcomes {
  /** 0 or 1. */
  claimed: Uint8Array;
  /** In years, above 0. */
  exposure: Float64Array;
  /** Rows of one group never part across folds, and count as one unit in intervals and tests. */
  group: Int32Array;
}

/** A number to predict for each row, of the order of 1 to 10. */
export interface Targets extends Pick<Outcomes, "group"> {
  target: Float32Array;
  /** Of the targets. One at an end stands for all beyond it too, so a prediction past that end is no error. */
  range: Range;
}

export interface Dataset extends Outcomes {
  features: Feature[];
  /** One for each feature. NaN is missing, and a category is its index in `categories`. */
  columns: Float32Array[];
}

const FEWEST_GROUPS = 20;
/** Beyond this an annual probability is all but 1, and can no longer tell one risk from another. */
const MOST_CLAIMS_A_YEAR = 5;

export function indexesUpTo(count: number): Int32Array {
  return new Int32Array(count).map((_, index) => index);
}

export function pick<Values extends Uint8Array | Int32Array | Float32Array | Float64Array>(
  values: Values,
  rows: Int32Array,
): Values {
  const picked = values.slice(0, rows.length) as Values;
  for (let at = 0; at < rows.length; at++) picked[at] = values[rows[at]];
  return picked;
}

export function concatenate<Values extends Int32Array | Float64Array>(
  Type: new (length: number) => Values,
  parts: Values[],
): Values {
  const whole = new Type(parts.reduce((length, part) => length + part.length, 0));
  let start = 0;
  for (const part of parts) {
    whole.set(part, start);
    start += part.length;
  }
  return whole;
}

export function outcomesOf({ claimed, exposure, group }: Outcomes, rows: Int32Array): Outcomes {
  return { claimed: pick(claimed, rows), exposure: pick(exposure, rows), group: pick(group, rows) };
}

export function checkTrainable({ features, columns, claimed, exposure, group }: Dataset): void {
  if (features.length === 0) throw new UserError("Training needs at least one feature, and there is none.");
  if (columns.length !== features.length || [...columns, exposure, group].some((c) => c.length !== claimed.length)) {
    throw new RangeError("A dataset needs a column for each feature, all of one length.");
  }
  const unexposed = exposure.findIndex((years) => !(years > 0 && years < Infinity));
  if (unexposed >= 0) {
    throw new UserError(`Exposure must be above 0 years, but is ${exposure[unexposed]} in row ${unexposed + 1}.`);
  }
  checkEnoughClaims({ claimed, exposure, group });
  const frequency = sum(claimed) / sum(exposure);
  if (frequency > MOST_CLAIMS_A_YEAR) {
    throw new UserError(`These exposures imply ${Math.round(frequency)} claims a year each; give exposure in years.`);
  }
}

export function checkEnoughClaims({ claimed, group }: Outcomes): void {
  const [without, withClaim] = [0, 1].map((label) => new Set(group.filter((_, row) => claimed[row] === label)).size);
  if (Math.min(without, withClaim) < FEWEST_GROUPS) {
    throw new UserError(
      `Training needs at least ${FEWEST_GROUPS} insured risks with a claim and ${FEWEST_GROUPS} without, ` +
        `but there are ${withClaim} with and ${without} without; add more data.`,
    );
  }
}
