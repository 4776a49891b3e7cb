import { UserError } from "../../common/errors.js";
import { headerKey, type ReadOptions } from "../../files/columns.js";
import { openSheet } from "../../files/formats/open-sheet.js";
import { cellText, firstRows, type Cell, type RawRow, type Sheet } from "../../files/formats/sheet.js";
import { findColumn, findMapped, mappedHeaders, missingColumn, parseMappings } from "../../files/match-headers.js";
import { openRows, type RowSource } from "../../files/read-rows.js";
import { headersOf } from "../../files/rows/fields.js";
import type { IngestOptions } from "../kind.js";
import { APP_HEADERS, recognise } from "./app-headers.js";
import { OBD_COLUMNS, type ObdRow } from "./columns.js";
import { timingOf, type TimeSource, type Timing } from "./timing.js";
import { LONG_HEADERS, widen } from "./widen.js";

/** Our headers, and the columns of the file that hold them. */
type Sources = Map<string, number[]>;

const SAMPLE_ROWS = 500;
const TIME_UNITS_MS = { recorded_at: 1000, elapsed_s: 1000, elapsed_ms: 1 };
const OUR_HEADERS = [...new Set([...Object.values(OBD_COLUMNS).flatMap(headersOf), ...Object.keys(TIME_UNITS_MS)])];
/** What apps write for a reading that they could not get or work out. */
const NO_READING = /^(?:-?(?:∞|inf|infinity)|no ?data|-+)$/i;

/** Reads a log as an app wrote it, by way of a sheet with our own headers and whole times. */
export async function openLog(path: string, options: ReadOptions & IngestOptions): Promise<RowSource<ObdRow>> {
  const names = [...APP_HEADERS, ...LONG_HEADERS, "vehicle_id", ...mappedHeaders(parseMappings(options))];
  const sheet = await widen(await openSheet(path, names, options));
  const sources = locate(sheet, options);
  const time = takeTime(sources);
  const timing = timingOf(sheet, time, await firstRows(sheet, SAMPLE_ROWS), options);
  const regular = inOurTerms(sheet, sources, time, timing);
  const rows = await openRows(regular, OBD_COLUMNS, "vehicleId", { ...options, column: [], date: timing.date });
  if (timing.date === undefined) return rows;

  const undated = { path, mayReplace: options.correct ?? false };
  return {
    ...rows,
    // Threads would read the rows without their mark.
    sorted: undefined,
    async *batches() {
      for await (const batch of rows.batches() as AsyncIterable<ObdRow[]>) {
        for (const row of batch) row.undated = undated;
        yield batch;
      }
    },
  };
}

function locate(sheet: Sheet, options: ReadOptions): Sources {
  const sources: Sources = new Map();
  for (const mapping of parseMappings(options)) {
    const ours = OUR_HEADERS.find((header) => headerKey(header) === headerKey(mapping.ours));
    if (!ours)
      throw new UserError(
        `No such column is read from ${sheet.path}; begin --column with one of ${OUR_HEADERS.join(", ")}.`,
      );
    sources.set(ours, findMapped(sheet, mapping));
  }
  const taken = [...sources.values()].flat();
  const free = sheet.headers.map((header, column) => (taken.includes(column) ? "" : header));
  for (const [ours, column] of recognise(free, [...sources.keys()])) sources.set(ours, [column]);

  if (!headersOf(OBD_COLUMNS.speedKmh).some((header) => sources.has(header)))
    throw missingColumn(sheet, "of speeds", "pass --column speed_kmh=HEADER or --column speed_mph=HEADER");
  const vehicle = sources.get("vehicle_id")?.[0] ?? findColumn(sheet, "vehicle_id");
  if (vehicle !== undefined) sources.set("vehicle_id", [vehicle]);
  else if (!options.constants?.vehicle_id?.trim())
    throw new UserError(`${sheet.path} has no column vehicle_id; pass --vehicle with the id of the vehicle.`);
  return sources;
}

function takeTime(sources: Sources): TimeSource | undefined {
  for (const [header, unitMs] of Object.entries(TIME_UNITS_MS)) {
    const columns = sources.get(header);
    if (sources.delete(header)) return { columns: columns!, unitMs };
  }
  return undefined;
}

function inOurTerms(sheet: Sheet, sources: Sources, time: TimeSource | undefined, timing: Timing): Sheet {
  const columns = [...sources.values()].map(([column]) => column);
  const vehicle = sources.get("vehicle_id")?.[0];
  const valueOf = (cell: Cell = "", column: number): Cell =>
    column !== vehicle && typeof cell === "string" && NO_READING.test(cell) ? "" : cell;
  return {
    path: sheet.path,
    headers: [...sources.keys(), "recorded_at"],
    presumesPoint: sheet.presumesPoint,
    isNumeric: (column) => column < columns.length && (sheet.isNumeric?.(columns[column]) ?? false),
    async *rows() {
      const clocks = new Map<string, (row: RawRow) => string>();
      for await (const rows of sheet.rows()) {
        yield rows.map((row) => {
          if (time) refuseNewHeader(sheet, time.columns[0], row);
          const id = vehicle === undefined ? "" : cellText(row.cells[vehicle]);
          if (!clocks.has(id)) clocks.set(id, timing.follow());
          return {
            ...row,
            cells: [...columns.map((column) => valueOf(row.cells[column], column)), clocks.get(id)!(row)],
          };
        });
      }
    },
  };
}

/** Torque writes its header again when logging restarts. The same one is passed over, but it may have other columns. */
function refuseNewHeader({ path, headers }: Sheet, timeColumn: number, { cells, line }: RawRow): void {
  if (cells[timeColumn] !== headers[timeColumn]) return;
  throw new UserError(`The columns of ${path} change on line ${line}; save the rows from there on as another file.`);
}
