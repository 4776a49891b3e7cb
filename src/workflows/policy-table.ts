// A table with a row for each policy, as the booster takes it.
import { UserError } from "../common/errors.js";
import type { Table, TableColumn } from "../files/read-table.js";
import type { Feature } from "../learn/dataset.js";

const CLAIM_WORDS = new Map([
  ...["yes", "y", "true"].map((word) => [word, 1] as const),
  ...["no", "n", "false"].map((word) => [word, 0] as const),
]);

export function labelsOf(path: string, table: Table, name: string): Uint8Array {
  const column = table.find(name)!;
  return Uint8Array.from(table.lines, (line, row) => {
    const cell = "numbers" in column ? column.numbers[row] : column.texts[row];
    const value = typeof cell === "string" ? (CLAIM_WORDS.get(cell.toLowerCase()) ?? Number(cell)) : (cell ?? NaN);
    if (!Number.isNaN(value)) return Number(value > 0);
    const found = typeof cell === "string" ? JSON.stringify(cell) : "empty";
    throw new UserError(
      `The label ${name} is ${found} on line ${line} of ${path}; it must be a number, yes or no, or true or false.`,
    );
  });
}

/** In years; 1 for every row where there is no such column. */
export function exposuresOf(path: string, table: Table, name: string | null, mayBeZero: boolean): Float64Array {
  const column = name === null ? undefined : table.find(name);
  if (!column || !("numbers" in column)) return new Float64Array(table.rowCount).fill(1);
  const row = column.numbers.findIndex((years) => !(years > 0 || (mayBeZero && years === 0)));
  if (row < 0) return column.numbers;
  const found = Number.isNaN(column.numbers[row]) ? "empty" : column.numbers[row];
  throw new UserError(
    `The exposure ${name} is ${found} on line ${table.lines[row]} of ${path}; it must be a number of years above 0.`,
  );
}

export function featureOf(column: TableColumn): Feature {
  if ("numbers" in column) return { name: column.name };
  return {
    name: column.name,
    categories: [...new Set(column.texts.flatMap((text) => (text === null ? [] : [categoryOf(text)])))].sort(),
  };
}

/** A category that the model has not seen counts as missing. */
export function valueReader({ categories = [] }: Feature): (column: TableColumn) => Float32Array {
  const indexes = new Map(categories.map((category, index) => [category, index]));
  const indexOf = (text: string | null): number => (text === null ? NaN : (indexes.get(categoryOf(text)) ?? NaN));
  return (column) => new Float32Array("numbers" in column ? column.numbers : column.texts.map(indexOf));
}

/** "Sedan" and "SEDAN" are one category. */
function categoryOf(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}
