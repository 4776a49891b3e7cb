import { resolve } from "node:path";
import { chunksOf, sumOf } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import { silently } from "../../common/progress.js";
import { counted } from "../../common/text.js";
import { openRows, type RowSource } from "../../files/read-rows.js";
import { TooManyRejected, type ImportOptions } from "../../ingest/import-files.js";
import { tally, type FileOutcome, type ImportReport } from "../../ingest/import-report.js";
import { Outcome } from "../../ingest/pipeline.js";
import type { Store } from "../../store/store.js";
import { COLUMNS, type SegmentRow } from "./columns.js";
import { screen } from "./screen.js";
import { amendSegments, type Amendment } from "./segment-table.js";

const DEFAULT_MAX_REJECTED = 0.05;
const ROWS_A_TRANSACTION = 2_000;

/** Checks every file whole, then commits some segments at a time. An import that is killed can be run again. */
export async function importSegments(
  store: Store,
  paths: readonly string[],
  options: ImportOptions = {},
): Promise<ImportReport> {
  const { progress = silently, maxRejected = DEFAULT_MAX_REJECTED, rejects, dryRun = false } = options;
  if (rejects && paths.some((path) => resolve(path) === resolve(rejects)))
    throw new UserError(`--rejects would overwrite ${rejects}, which is being imported; name another file.`);
  const sources: RowSource<SegmentRow>[] = [];

  async function* pass(
    stage: string,
    save?: (amendments: Amendment[]) => Promise<number>,
  ): AsyncGenerator<FileOutcome> {
    const total = sumOf(sources, ({ count }) => count);
    let done = 0;
    for (const [index, source] of sources.entries()) {
      for await (const rows of source.batches()) {
        const outcome = new Outcome(rows.length);
        const accepted = screen(rows, outcome);
        if (save) for (const some of chunksOf(accepted, ROWS_A_TRANSACTION)) outcome.stored += await save(some);
        progress(stage, (done += rows.length), total);
        yield { path: paths[index], outcome };
      }
    }
  }
  const save = (amendments: Amendment[]): Promise<number> =>
    store.transaction((transaction) => amendSegments(transaction, amendments, dryRun));

  try {
    for (const path of paths) {
      progress("Reading", sources.length, paths.length);
      sources.push(await openRows(path, COLUMNS, "road", options));
    }
    refuseIfTooMany(await tally(pass("Checking"), rejects), maxRejected);
    return await tally(pass(dryRun ? "Rehearsing" : "Storing", save), rejects);
  } finally {
    for (const source of sources) await source.close();
  }
}

function refuseIfTooMany(report: ImportReport, maxRejected: number): void {
  const file = report.files.find(({ read, rejected }) => rejected / read > maxRejected);
  if (!file) return;
  const { line, reason, message } = file.firstRejection!;
  throw new TooManyRejected(
    `Nothing was stored, as ${file.rejected.toLocaleString("en")} of the ${counted(file.read, "row")} of ${file.path} ` +
      `would be rejected (line ${line}, ${reason}: ${message.replace(/\.$/, "")}); ` +
      `list them with --rejects FILE, or allow more than ${+(maxRejected * 100).toFixed(4)}% with --max-rejected.`,
    { ...report, unchanged: 0 },
  );
}
