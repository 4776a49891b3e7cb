import { UserError } from "../../common/errors.js";
import { type Column, type Columns, headerKey } from "../columns.js";
import { cellText, numberText, type RawRow, type Sheet } from "../formats/sheet.js";
import { findColumn, findMapped, type Mapping, missingColumn } from "../match-headers.js";
import { quote } from "../wording.js";

/** One of our columns, and where this file keeps it. */
export interface Field extends Column {
  name: string;
  /** The file's column, two that are joined, or none for a constant. */
  sources: number[];
  constant?: string;
  /** From the file's unit to ours. */
  factor: number;
  /** The end of the header, such as "km", which a number may repeat. */
  unit?: string;
}

/** Every header that stands for a column, best first. */
export function headersOf({ header, aliases = [], units = {} }: Column): string[] {
  return [header, ...aliases, ...Object.keys(units)];
}

/** The fields that the file has. Refuses if it lacks a required one. */
export function locateFields(
  sheet: Sheet,
  columns: Columns,
  mappings: Mapping[],
  constants: Record<string, string> = {},
): Field[] {
  checkMappings(sheet.path, Object.values(columns), mappings);
  const mapped = mappings.map((mapping) => ({ header: mapping.ours, sources: findMapped(sheet, mapping) }));
  const taken = new Set(mapped.flatMap(({ sources }) => sources));

  function locate(column: Column): Pick<Field, "header" | "sources"> | undefined {
    const chosen = mapped.find(({ header }) => standsFor(header, column));
    if (chosen) return chosen;
    for (const header of headersOf(column)) {
      const source = findColumn(sheet, header);
      // A column that the user has said is something else keeps no second meaning.
      if (source !== undefined && (!taken.has(source) || column.required)) return { header, sources: [source] };
    }
    return undefined;
  }

  return Object.entries(columns).flatMap(([name, column]): Field | [] => {
    const found = locate(column);
    if (found) {
      const { header, sources } = found;
      return { ...column, name, sources, factor: factorOf(header, column), unit: header.split("_").at(-1) };
    }
    const constant = constants[column.header]?.trim();
    if (constant) return { ...column, name, sources: [], constant, factor: 1 };
    if (column.required) throw missingColumn(sheet, column.header);
    return [];
  });
}

export function holdsNumbers({ type }: Column): boolean {
  return type === "number" || type === "decimal";
}

/** A row's text for a field. */
export function textOf(field: Field, { cells }: RawRow): string {
  const { sources } = field;
  if (sources.length === 1) return holdsNumbers(field) ? numberText(cells[sources[0]]) : cellText(cells[sources[0]]);
  const parts = sources.map((source) => cellText(cells[source]));
  return field.constant ?? parts.join(" ").trim();
}

/** A cell without its padding or, for a number, its column's own unit. Text is tidy already. */
export function bareText({ type, unit }: Field, cell: string): string {
  if (type === "text") return cell;
  const text = cell.trim();
  const suffix = type === "number" ? /(?<=\d)\s*[a-z/]+$/i.exec(text) : null;
  return suffix && headerKey(suffix[0]) === unit ? text.slice(0, suffix.index) : text;
}

function standsFor(header: string, column: Column): boolean {
  return headersOf(column).some((known) => headerKey(known) === headerKey(header));
}

function factorOf(header: string, { units = {} }: Column): number {
  return Object.entries(units).find(([unit]) => headerKey(unit) === headerKey(header))?.[1] ?? 1;
}

function checkMappings(path: string, columns: Column[], mappings: Mapping[]): void {
  const seen = new Set<Column>();
  for (const { ours } of mappings) {
    const column = columns.find((candidate) => standsFor(ours, candidate));
    if (!column) {
      const known = columns.flatMap(({ header, units = {} }) => [header, ...Object.keys(units)]).join(", ");
      throw new UserError(`No column ${quote(ours)} is read from ${path}; begin --column with one of ${known}.`);
    }
    if (seen.has(column)) throw new UserError(`--column says twice where ${path} has ${column.header}; keep one.`);
    seen.add(column);
  }
}
