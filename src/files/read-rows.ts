import { setImmediate } from "node:timers/promises";
import type { Columns, RowOf } from "./columns.js";
import { openSheet } from "./formats/open-sheet.js";
import type { Sheet } from "./formats/sheet.js";
import { mappedHeaders, parseMappings } from "./match-headers.js";
import { type AnyRow, rowReader } from "./rows/build-rows.js";
import { headersOf, locateFields } from "./rows/fields.js";
import { type Job, loadRows, type SortedRows } from "./rows/load-rows.js";
import { takeScratch } from "./scratch-folder.js";
import { rowCountOf } from "./sort/plan-batches.js";

export interface RowSource<Row> {
  count: number;
  /** All rows, by vehicle and then by line, as often as asked. A batch ends with a vehicle, unless it is a huge one. */
  batches(): AsyncIterable<Row[]>;
  sorted?: SortedRows;
  close(): Promise<void>;
}

/** Files are opened in turn, since each takes much memory until it is sorted. */
let lastOpening: Promise<unknown> = Promise.resolve();

/**
 * Reads a file whole, from its path or as a sheet, and refuses it if anything about it is ambiguous or wrong as a whole.
 * `groupBy` is the vehicle's id, a required text column.
 */
export function openRows<C extends Columns>(
  file: string | Sheet,
  columns: C,
  groupBy: keyof C,
  options: Job["options"],
): Promise<RowSource<RowOf<C>>> {
  const opening = lastOpening.then(() => open(file, columns, groupBy as string, options));
  lastOpening = opening.catch(() => undefined);
  return opening as Promise<RowSource<RowOf<C>>>;
}

async function open(
  file: string | Sheet,
  columns: Columns,
  groupBy: string,
  options: Job["options"],
): Promise<RowSource<AnyRow>> {
  const scratch = takeScratch();
  try {
    const mappings = parseMappings(options);
    const names = [...Object.values(columns).flatMap(headersOf), ...mappedHeaders(mappings)];
    const sheet = typeof file === "string" ? await openSheet(file, names, options) : file;
    // From here on, the vehicle is the first field.
    const fields = locateFields(sheet, { [groupBy]: columns[groupBy], ...columns }, mappings, options.constants);
    const job = { sheet, fields, names: Object.keys(columns), options, sortPath: scratch.path };
    return sourceOf(await loadRows(job), scratch.release);
  } catch (error) {
    scratch.release();
    throw error;
  }
}

function sourceOf({ layout, plans }: SortedRows, release: () => void): RowSource<AnyRow> {
  const read = rowReader(layout);
  return {
    count: rowCountOf(plans),
    async *batches() {
      for (const plan of plans) {
        // A batch's many small reads are far cheaper when made at once, so other work gets its turn here.
        await setImmediate();
        yield read(plan);
      }
    },
    sorted: { layout, plans },
    close: () => Promise.resolve(release()),
  };
}
