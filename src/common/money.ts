import { Decimal } from "decimal.js";

/** Wide enough that a product of an amount and a factor is exact. */
const Exact = Decimal.clone({ precision: 40, rounding: Decimal.ROUND_HALF_UP });

const STORED_PLACES = 4;
const CEILING = 1e12;

export const AMOUNT_RULE = "a decimal number above 0 and below 1,000,000,000,000";

/** An amount as it is stored, or null if it is negative or too large to be. */
export function storableAmount(text: string): string | null {
  const amount = new Exact(text).toDecimalPlaces(STORED_PLACES);
  return amount.gte(0) && amount.lt(CEILING) ? amount.toFixed() : null;
}

export function isBasePremium(text: string): boolean {
  return (storableAmount(text) ?? "0") !== "0";
}

export function isSameAmount(a: string, b: string): boolean {
  return new Exact(a).eq(b);
}

/** The one place where a premium is rounded: half up, to the cent. */
export function premiumOf(basePremium: string, factor: string): string {
  return new Exact(basePremium).times(factor).toFixed(2);
}
