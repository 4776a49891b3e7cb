import { UserError } from "../common/errors.js";
import { headerKey, type ReadOptions } from "./columns.js";
import type { Sheet } from "./formats/sheet.js";
import { quote, quoteAll } from "./wording.js";

/** One `--column ours=theirs`. */
export interface Mapping {
  ours: string;
  theirs: string;
}

export function parseMappings({ column = [] }: ReadOptions): Mapping[] {
  return column.map((text) => {
    const [, ours, theirs] = /^([^=]+)=(.+)$/.exec(text.trim()) ?? [];
    if (!ours) throw new UserError(`--column ${quote(text)} lacks a name; write it as --column ours=theirs.`);
    return { ours: ours.trim(), theirs: theirs.trim() };
  });
}

/** The headers that mappings lead us to expect in the file. */
export function mappedHeaders(mappings: Mapping[]): string[] {
  return mappings.flatMap(({ theirs }) => [theirs, ...theirs.split("+")]);
}

/** The column with that header, whatever its case, spaces and punctuation. */
export function findColumn({ path, headers }: Sheet, name: string): number | undefined {
  const key = headerKey(name);
  const matches = headers.flatMap((header, column) =>
    header === name || (key && headerKey(header) === key) ? column : [],
  );
  if (matches.length > 1) throw doubledColumn(path, headers[matches[0]], headers[matches[1]]);
  return matches[0];
}

/** The column that a mapping names, or the two that it joins. */
export function findMapped(sheet: Sheet, { ours, theirs }: Mapping): number[] {
  const parts = theirs.split("+").map((part) => findColumn(sheet, part.trim()));
  if (parts.every((column) => column !== undefined)) return parts;
  const whole = findColumn(sheet, theirs);
  if (whole !== undefined) return [whole];
  throw missingColumn(sheet, quote(theirs), `correct --column ${ours}=${theirs}`);
}

export function missingColumn({ path, headers }: Sheet, name: string, cure?: string): UserError {
  cure ??= `pass --column ${name}=HEADER or, if the file has no header row, --header with the names of its columns`;
  return new UserError(
    `${path} has no column ${name} among its headers ${quoteAll(headers.filter(Boolean))}; ${cure}.`,
  );
}

export function doubledColumn(path: string, first: string, second: string): UserError {
  return new UserError(
    `${path} has the same column twice, as ${quote(first)} and ${quote(second)}; remove or rename one.`,
  );
}
