import { UserError } from "../../common/errors.js";
import { headerKey } from "../../files/columns.js";
import { cellText, type Cell, type Sheet } from "../../files/formats/sheet.js";
import { findColumn } from "../../files/match-headers.js";

const NAME_HEADERS = ["pid", "parameter", "sensor", "signal", "channel", "name"];
const UNIT_HEADERS = ["units", "unit"];
export const LONG_HEADERS = [...NAME_HEADERS, "value", ...UNIT_HEADERS];

const MOST_PARAMETERS = 2_000;

/** A log with one reading to a row gets a column for each parameter, such as "Vehicle speed (mph)". Others stay. */
export async function widen(sheet: Sheet): Promise<Sheet> {
  const find = (names: string[]): number | undefined =>
    names.map((name) => findColumn(sheet, name)).find((column) => column !== undefined);
  const [name, value, unit] = [find(NAME_HEADERS), find(["value"]), find(UNIT_HEADERS)];
  if (name === undefined || value === undefined) return sheet;
  const headerOf = (cells: Cell[]): string =>
    unit !== undefined && cells[unit] ? `${cellText(cells[name])} (${cells[unit]})` : cellText(cells[name]);

  const width = sheet.headers.length;
  const headers = [...sheet.headers];
  const [columns, byKey] = [new Map<string, number>(), new Map<string, number>()];
  const see = (header: string): void => {
    if (columns.has(header)) return;
    const key = headerKey(header);
    if (!byKey.has(key)) byKey.set(key, headers.push(header) - 1);
    columns.set(header, byKey.get(key)!);
  };
  for await (const rows of sheet.rows()) {
    for (const { cells, malformed } of rows) if (!malformed) see(headerOf(cells));
    if (columns.size > MOST_PARAMETERS)
      throw new UserError(`${sheet.path} names over ${MOST_PARAMETERS} parameters; check that it is an OBD log.`);
  }
  return {
    path: sheet.path,
    headers,
    presumesPoint: sheet.presumesPoint,
    isNumeric: (column) => sheet.isNumeric?.(column < width ? column : value) ?? false,
    async *rows() {
      for await (const rows of sheet.rows()) {
        yield rows.map((row) => {
          if (row.malformed) return row;
          const cells = row.cells.slice(0, width);
          cells[columns.get(headerOf(row.cells))!] = row.cells[value];
          return { ...row, cells };
        });
      }
    },
  };
}
