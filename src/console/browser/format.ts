const DAY_MS = 86_400_000;
export const NONE = "–";

/** Decimals arrive as text. */
type Figure = number | string | null | undefined;

function written(value: Figure, places: number, options: Intl.NumberFormatOptions = {}): string {
  if (value == null) return NONE;
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return new Intl.NumberFormat("en", { signDisplay: "negative", ...digits, ...options })
    .format(value as number)
    .replace("-", "−");
}

export const number = (value: Figure, places = 0): string => written(value, places);
export const signed = (value: Figure, places = 2): string => written(value, places, { signDisplay: "exceptZero" });
export const percent = (value: Figure, places = 1): string => written(value, places, { style: "percent" });
export const change = (value: Figure, places = 1): string =>
  written(value, places, { style: "percent", signDisplay: "exceptZero" });

/** The API names no currency. */
export const money = (value: Figure): string => written(value, 2);

/** Three digits, for a value of any size. */
export const roughly = (value: number): string =>
  value.toLocaleString("en", { maximumSignificantDigits: 3 }).replace("-", "−");

export const counted = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export function interval(estimate: { low: number; high: number }, write: (value: number) => string): string {
  return `${write(estimate.low)} to ${write(estimate.high)}`;
}

/** `road_surface` and `IN_FORCE`, as words. */
export function words(name: string): string {
  const text = name
    .replaceAll("_", " ")
    .toLowerCase()
    .replace(/\b(gps|v2[iv])\b/g, (initials) => initials.toUpperCase());
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function day(date: string | null): string {
  return date
    ? new Date(date).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" }).replaceAll(" ", "\u00a0")
    : NONE;
}

/** By default, in the reader's zone. */
export function moment(instant: string | null, timeZone?: string): string {
  if (!instant) return NONE;
  return new Date(instant).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone });
}

export function duration(from: string, to: string): string {
  const minutes = Math.max(1, Math.round((Date.parse(to) - Date.parse(from)) / 60_000));
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function todayIn(timeZone: string): string {
  return new Date().toLocaleDateString("sv", { timeZone });
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

export function sumOf<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0);
}
