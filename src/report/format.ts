import type { Estimate } from "../learn/report.js";

export function fixed(value: number, places = 0): string {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return value.toLocaleString("en", { ...digits, signDisplay: "negative" });
}

export function signed(value: number, places = 0): string {
  const text = fixed(value, places);
  return value > 0 && /[1-9]/.test(text) ? `+${text}` : text;
}

export function percent(share: number, places = 1): string {
  return `${fixed(100 * share, places)}%`;
}

export function interval({ low, high }: Estimate, places = 3): string {
  return `${fixed(low, places)} to ${fixed(high, places)}`;
}

export function withInterval(estimate: Estimate | null | undefined, places = 3): string {
  return estimate ? `${fixed(estimate.value, places)} (${interval(estimate, places)})` : "undefined";
}
