import { DAY_MS, formatDay, utcDayOf, type Instant } from "../common/calendar.js";
import { writeTable, type Cells, type OutputColumn } from "../files/write-table.js";

/** A file's columns, each with how to get it from an item. */
export type Layout<Item> = Record<string, { text: (item: Item) => string | null } | { number: (item: Item) => number }>;

/** Gives the number of rows. */
export function writeItems<Item>(path: string, layout: Layout<Item>, batches: Iterable<Item[]>): Promise<number> {
  return writeTable(path, columnsOf(layout), cellsOf(layout, batches));
}

function columnsOf<Item>(layout: Layout<Item>): OutputColumn[] {
  return Object.entries(layout).map(([name, column]) => ({ name, type: "text" in column ? "text" : "number" }));
}

function* cellsOf<Item>(layout: Layout<Item>, batches: Iterable<Item[]>): Generator<Cells[]> {
  for (const items of batches) {
    yield Object.values(layout).map((column) =>
      "text" in column ? items.map(column.text) : new Float64Array(items.map(column.number)),
    );
  }
}

const dayTexts: string[] = [];
const secondTexts: string[] = [];

/** From two tables, since `toISOString` would take half of the whole simulation's time. */
export function formatInstant(instant: Instant): string {
  const day = utcDayOf(instant);
  const second = (instant - day * DAY_MS) / 1000;
  return (
    (dayTexts[day] ??= formatDay(day)) + (secondTexts[second] ??= `${new Date(instant).toISOString().slice(10, 19)}Z`)
  );
}
