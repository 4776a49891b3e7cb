import { UserError } from "../common/errors.js";
import { ALL_FEATURES, EVENT_FEATURES } from "../features/catalogue.js";

/** Which features may be used. A pattern is a feature's name, in which `*` stands for any text. */
export interface FeatureRule {
  onlyFeatures?: readonly string[] | null;
  /** A static feature takes its statistics with it. */
  ignoredFeatures?: readonly string[] | null;
}

const MOST_STARS = 3;

function matcherOf(pattern: string): RegExp {
  const parts = pattern.split("*");
  if (/^[\w*]+$/.test(pattern) && parts.length <= MOST_STARS + 1) {
    const matcher = new RegExp(`^${parts.join(".*")}$`);
    if ([...ALL_FEATURES, ...EVENT_FEATURES].some(({ name }) => matcher.test(name))) return matcher;
  }
  // Or a misspelling would let in what a regulator has banned.
  throw new UserError(
    `No feature matches ${JSON.stringify(pattern)}; give a name such as mileage, or one like night_*.`,
  );
}

export function allowedBy({ onlyFeatures, ignoredFeatures }: FeatureRule): (name: string) => boolean {
  const only = onlyFeatures?.map(matcherOf);
  const ignored = ignoredFeatures?.map(matcherOf) ?? [];
  return (name) =>
    (only?.some((matcher) => matcher.test(name)) ?? true) &&
    !ignored.some((matcher) => matcher.test(name) || matcher.test(name.split("__")[0]));
}
